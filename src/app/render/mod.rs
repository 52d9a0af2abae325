//! What every response is written with: styles, tables, HTML and reports of errors.
//!
//! Nothing here does any input or output.

pub(crate) mod escape;
pub(crate) mod html;
mod json;
pub(crate) mod remedy;
mod renderer;
pub(crate) mod report;
mod style;
pub(crate) mod table;
pub(crate) mod text;
mod transcript;

pub(crate) use renderer::{Renderer, Stream, Streams};
pub(crate) use style::{TermStyle, Tone};
pub(crate) use transcript::Transcript;

use crate::app::output::{Failure, Output, Scope, Sink};

/// Whatever takes lines of text can take a session's output.
impl<S: Streams> Sink for S {
    fn show(&mut self, output: Output<'_>, scope: Scope<'_>) -> Result<(), Failure> {
        let out = &mut Renderer::new(self, scope);
        match output {
            Output::Response(response) => response.show(out),
            Output::Error(error) => out.report(error),
            Output::Note(words) => out.note(words),
        }
    }
}
