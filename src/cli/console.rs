//! Standard output and standard error.

use std::{
    cell::RefCell,
    env,
    io::{self, BufWriter, IsTerminal, Read, Write},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use super::{
    interrupt,
    watch::{ProgressLine, Watch},
};
use crate::app::{
    host::Budget,
    render::{Stream, Streams, TermStyle},
};

/// Every clone writes to the same buffer.
#[derive(Clone)]
pub(super) struct Console {
    results: Rc<RefCell<BufWriter<Box<dyn Write>>>>,
    out: Device,
    error: Device,
    progress: Arc<ProgressLine>,
}

impl Console {
    pub fn new() -> Self {
        let (out, error) = (Device::detect(&io::stdout()), Device::detect(&io::stderr()));
        // On a terminal this stream also makes an old Windows console understand colours.
        let results: Box<dyn Write> = if out.is_terminal {
            Box::new(anstream::AutoStream::always(io::stdout()))
        } else {
            Box::new(io::stdout())
        };
        let results = Rc::new(RefCell::new(BufWriter::with_capacity(64 << 10, results)));
        Self { results, out, error, progress: Arc::default() }
    }

    /// A budget that obeys Ctrl-C and `timeout`, from now, and shows progress on a terminal.
    pub fn budget(&self, timeout: Option<Duration>) -> Budget {
        Budget::watched_by(Arc::new(Watch::start(timeout, Arc::clone(&self.progress))))
    }

    pub fn flush(&self) -> io::Result<()> {
        self.progress.clear();
        self.results.borrow_mut().flush()
    }

    /// Writes to standard error. With that closed, the results are still worth having.
    pub fn write_message(&self, lines: &str) {
        let _ =
            anstream::AutoStream::always(io::stderr()).write_all(format!("{lines}\n").as_bytes());
    }

    /// Wraps a pipe or a terminal. Before each read the results so far are shown, since the writer
    /// may be waiting for them; and during it, Ctrl-C ends the process.
    pub fn waiting_on(&self, source: impl Read + 'static) -> Box<dyn Read> {
        Box::new(Waiting { source, console: self.clone() })
    }
}

impl Streams for Console {
    fn style(&self, stream: Stream) -> TermStyle {
        match stream {
            Stream::Results => self.out.style(),
            Stream::Messages => self.error.style(),
        }
    }

    fn write(&mut self, stream: Stream, lines: &str) -> io::Result<()> {
        if stream == Stream::Messages {
            return self.flush().map(|()| self.write_message(lines));
        }
        self.progress.clear();
        let mut results = self.results.borrow_mut();
        results.write_all(lines.as_bytes())?;
        results.write_all(b"\n")?;
        if self.out.is_terminal { results.flush() } else { Ok(()) }
    }
}

struct Waiting<R> {
    source: R,
    console: Console,
}

impl<R: Read> Read for Waiting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // What cannot be written stays in the buffer, and a later write reports it.
        let _ = self.console.flush();
        interrupt::while_waiting(|| self.source.read(buffer))
    }
}

/// What is behind a stream.
#[derive(Clone, Copy)]
struct Device {
    is_terminal: bool,
    color: bool,
    unicode: bool,
}

impl Device {
    fn detect(stream: &impl IsTerminal) -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let is_terminal = stream.is_terminal();
        let is_dumb = is_terminal && variable("TERM").is_some_and(|kind| kind == "dumb");
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        Self {
            is_terminal,
            color: is_terminal && !is_dumb && variable("NO_COLOR").is_none(),
            unicode: !is_dumb && locale.is_none_or(|locale| locale.to_lowercase().contains("utf")),
        }
    }

    /// The width is read each time, since a window can be resized.
    fn style(self) -> TermStyle {
        let size = self.is_terminal.then(terminal_size::terminal_size).flatten();
        let width =
            size.map_or(TermStyle::PLAIN.width, |(columns, _)| usize::from(columns.0).max(40));
        TermStyle { color: self.color, unicode: self.unicode, width }
    }
}
