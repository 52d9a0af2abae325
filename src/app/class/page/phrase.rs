//! A worksheet's words and mathematics, as data.

use serde::Serialize;
use ts_rs::TS;

use crate::{
    app::{
        page::Formula,
        worksheet::document::{equation, rpn},
    },
    lang::{diagnostic::Message, syntax::Markup},
    school::teach::worksheet::Fragment,
};

#[derive(Serialize, TS)]
pub(super) struct PhraseView(Vec<PhrasePart>);

#[derive(Serialize, TS)]
#[serde(tag = "type", rename_all = "lowercase")]
enum PhrasePart {
    Words { text: String },
    Code { text: String },
    Maths { formula: Formula },
}

impl PhraseView {
    pub fn new(phrase: &[Fragment]) -> Self {
        let part = |fragment: &Fragment| match fragment {
            Fragment::Words(text) => PhrasePart::Words { text: Message::from(text).to_unicode() },
            Fragment::Code(text) => PhrasePart::Code { text: text.clone() },
            Fragment::Rpn(expr) => PhrasePart::Code { text: rpn(expr, Markup::Unicode) },
            Fragment::Maths(sides) => {
                let text = equation(sides, Markup::Unicode);
                PhrasePart::Maths {
                    formula: Formula::line(&text, Some(&equation(sides, Markup::MathMl))),
                }
            }
        };
        Self(phrase.iter().map(part).collect())
    }
}
