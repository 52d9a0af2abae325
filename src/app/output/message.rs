//! The TypeScript type of a message, which the page shows with `Prose`.

use std::path::PathBuf;

use ts_rs::{Config, TS, TypeVisitor};

use crate::lang::diagnostic::Message;

/// A piece of mathematics among the words of a message.
#[derive(serde::Serialize, TS)]
pub(crate) struct Typesetting {
    pub mathml: String,
    /// For a screen reader.
    pub text: String,
}

impl TS for Message {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &Config) -> String {
        "Message".into()
    }

    fn inline(_: &Config) -> String {
        "string | (string | Typesetting)[]".into()
    }

    fn decl(config: &Config) -> String {
        format!("type Message = {};", Self::inline(config))
    }

    fn visit_dependencies(visitor: &mut impl TypeVisitor) {
        visitor.visit::<Typesetting>();
    }

    fn output_path() -> Option<PathBuf> {
        Some("Message.ts".into())
    }
}
