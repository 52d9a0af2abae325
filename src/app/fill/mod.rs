//! `fill`: the ways to fill the holes of a line.

#[cfg(any(test, feature = "web"))]
pub(super) mod page;
mod response;

use response::{Ended, Ways};

use crate::{
    app::{
        command::{Command, Context, ExpressionWords, Within},
        output::{Failure, Format},
    },
    lang::{
        diagnostic::Diagnostic,
        rules::{Order, Stock},
    },
    solve::fill::{self, Extreme, FillPuzzle, Rounds, Template, Way, WayCount, parse_operators},
};

/// List the ways to fill the holes of a line
///
/// A `?` stands for an operator, and a `_` for one of the --digits (123456789) or --tiles, each at
/// most once unless --use says otherwise. Holes and digits that touch are one number. Both sides of
/// an `=` may have holes. The rule set plays no part.
#[derive(Debug, clap::Args)]
#[command(
    mut_arg("words", |words| words.value_name("TEMPLATE").help("Infix with holes; quote it in a shell")),
    after_help = "Examples:
  fours fill '4 ? 4 ? 4 ? 4 = 7'
  fours fill '1?2?3?4?5?6?7?8?9 = 100' --join --operators '+ -'
  fours fill '2 + 3 * 4 - 1 = 15' --brackets 2
  fours fill '___ * __' --max"
)]
pub(crate) struct Fill {
    #[command(flatten)]
    template: ExpressionWords,
    /// What a ? may be, such as '+ - ^'
    #[arg(long, value_name = "LIST", default_value = "+ - * /")]
    operators: String,
    /// Let a ? also join the digits beside it
    #[arg(long)]
    join: bool,
    /// Add up to N pairs of brackets, each of which changes the value
    #[arg(long, value_name = "N", default_value = "0")]
    brackets: Within<0, 100>,
    /// List only the ways with the greatest value
    #[arg(long, conflicts_with = "min")]
    max: bool,
    /// List only the ways with the least value
    #[arg(long)]
    min: bool,
    /// Count the ways, and list none
    #[arg(long)]
    count: bool,
    /// Stop after N ways
    #[arg(long, value_name = "N", conflicts_with = "count")]
    limit: Option<Within<1, 1_000_000_000>>,
}

impl Command for Fill {
    type Response = Ended;

    const NUMBERS: &'static [&'static str] = &["value", "approx"];

    fn run(self, context: &mut Context<'_>) -> Result<Ended, Failure> {
        let (template, options) = self.read(context)?;
        let budget = context.budget.clone();
        let puzzle = FillPuzzle::new(&template, &options, &budget)?;
        let (is_count, extreme) = (self.count, options.extreme);
        if is_count {
            context.require_text_or_json()?;
            let tally = context.parallel(|_| Rounds::counting(&puzzle).finish())?;
            return Ok(Ended { tally, is_count, extreme, table: None });
        }
        // A table is laid out whole, and the other formats go out as the ways are found.
        let format = context.settings.appearance.format;
        let mut table = (!matches!(format, Format::Text | Format::Json)).then(Vec::new);
        let limit = self.limit.map_or(usize::MAX, |limit| limit.0);
        let tally = list(&puzzle, limit, context, &mut |ways, context| match &mut table {
            Some(rows) => {
                rows.extend(ways);
                Ok(())
            }
            None => context.show(&Ways(ways)),
        })?;
        Ok(Ended { tally, is_count, extreme, table })
    }

    fn gives_list(&self, _was_given_list: bool) -> bool {
        !self.count
    }
}

impl Fill {
    fn read(&self, context: &Context<'_>) -> Result<(Template, fill::Options), Diagnostic> {
        let text = self.template.text();
        let template = text.parse().map_err(|error: Diagnostic| error.in_argument(&text))?;
        // Only this command's own options count, and not those that `:set` has made last.
        let (given, usual) = (context.options, fill::Options::default());
        let has_stock = given.digits.is_some() || given.tiles.is_some() || given.fours.is_some();
        let stock = if has_stock { context.rules().stock.clone() } else { usual.stock };
        if stock == Stock::Target {
            return Err(Diagnostic::usage("a template has no target to take its digits from"));
        }
        if !given.allow.is_empty() || !given.forbid.is_empty() {
            return Err(Diagnostic::usage("the rules play no part in a template")
                .with_help("say what a ? may be, as in --operators '+ - *'"));
        }
        if given.order == Some(Order::Kept) {
            return Err(Diagnostic::usage(
                "the blanks of a template take their digits in any order",
            )
            .with_help("to keep the order, write the digits in: `1?2?3?4`, with --join"));
        }
        let extreme = self.max.then_some(Extreme::Greatest).or(self.min.then_some(Extreme::Least));
        let options = fill::Options {
            operators: parse_operators(&self.operators)?,
            join: self.join,
            stock,
            usage: given.usage.unwrap_or(usual.usage),
            brackets: self.brackets.0,
            extreme,
            max_steps: if context.has_own_time_limit() { u64::MAX } else { usual.max_steps },
        };
        Ok((template, options))
    }
}

type Take<'a> = &'a mut dyn FnMut(Vec<Way>, &mut Context<'_>) -> Result<(), Failure>;

/// Passes on the first `limit` ways, a round at a time.
fn list(
    puzzle: &FillPuzzle<'_>,
    limit: usize,
    context: &mut Context<'_>,
    take: Take<'_>,
) -> Result<WayCount, Failure> {
    let (mut rounds, mut room) = (Rounds::listing(puzzle), limit);
    while let Some(mut ways) = context.parallel(|_| rounds.find(|ways| !ways.is_empty()))? {
        let has_more = ways.len() > room;
        ways.truncate(room);
        room -= ways.len();
        take(ways, context)?;
        if has_more || room == 0 && !rounds.is_finished() {
            return Ok(rounds.tally().cut_at(limit as u64));
        }
    }
    Ok(rounds.tally())
}
