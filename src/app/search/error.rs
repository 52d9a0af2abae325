//! The ways in which a request for a search cannot be met.

use crate::{app::output::InputMode, lang::diagnostic::Diagnostic};

pub(super) enum SearchMisuse<'a> {
    /// Neither the command nor the rules of this name give any.
    NoTargets(&'a str, InputMode),
    NothingToGetCloseTo(InputMode),
    /// As in `--tiles 1 2 3 4`, where all but the first would be taken for targets.
    TilesWithSpaces,
    /// Code asked for all the answers, and there are more than these.
    MoreThan(usize),
    TooLongForDocument {
        rows: usize,
        max: usize,
    },
}

impl From<SearchMisuse<'_>> for Diagnostic {
    fn from(refusal: SearchMisuse<'_>) -> Self {
        match refusal {
            SearchMisuse::NoTargets(rules, mode) => {
                Self::usage(format!("the `{rules}` rules name no targets"))
                    .with_help(format!("give some, as in `{}`", mode.typed("search 0..100")))
            }
            SearchMisuse::NothingToGetCloseTo(mode) => {
                let example = mode.typed("search pi --closest");
                Self::usage("--closest needs a number to get close to")
                    .with_help(format!("give pi, e or any expression, as in `{example}`"))
            }
            SearchMisuse::TilesWithSpaces => Self::usage("--tiles has been given only one tile")
                .with_help("put commas between the tiles, and no spaces: --tiles 1,2,3,4"),
            SearchMisuse::MoreThan(limit) => {
                Self::limit(format!("there are more than {limit} answers"))
                    .with_help("ask for more with `limit: 1000`, or use `count: true`")
            }
            SearchMisuse::TooLongForDocument { rows, max } => Self::limit(format!(
                "a document has at most {max} rows, and this would have {rows}"
            ))
            .with_help("use --summary, or --format csv or json"),
        }
    }
}
