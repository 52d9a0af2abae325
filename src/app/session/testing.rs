//! A session with no terminal and no disk, for tests.

use super::{Request, Session, Standing};
use crate::app::{host::MemoryHost, render::Transcript, state::Options, storage::Line};

pub(crate) struct InMemory {
    pub host: MemoryHost,
    pub session: Session,
    /// To the last request.
    pub response: Option<Standing>,
}

impl InMemory {
    /// At the prompt, in the year 2027, with these files.
    pub fn with_files(files: &[(&str, &[u8])]) -> Self {
        let host = MemoryHost::new(2027);
        host.files
            .borrow_mut()
            .extend(files.iter().map(|&(name, bytes)| (name.into(), bytes.into())));
        Self::on(host)
    }

    /// A new session on the files that another left.
    pub fn on(host: MemoryHost) -> Self {
        let session = Session::start(&Options::default(), &host, &mut Transcript::default());
        Self { session: session.expect("a sound configuration"), host, response: None }
    }

    /// All that is printed for `request`, on both streams.
    pub fn send(&mut self, request: Request) -> String {
        let mut transcript = Transcript::default();
        let response = self.session.handle(request, &self.host, &mut transcript);
        self.response = Some(response.expect("memory can be written"));
        transcript.entries.into_iter().map(|(_, lines)| lines + "\n").collect()
    }

    pub fn enter(&mut self, line: &str) -> String {
        self.send(Request::Line(Line::typed(line)))
    }
}
