//! `coverage`.

use std::path::PathBuf;

use super::{Context, Flow, Perform, Status, words::chosen_targets};
use crate::{
    app::{
        output::{Failure, Output},
        render,
        storage::write_whole,
    },
    lang::budget::Stop,
    school::teach::coverage::Curve,
    solve::search::Halt,
};

/// Chart the targets solved as the allowed length grows, and the time taken
///
/// A length counts characters of compact RPN. Each is searched afresh, and timed by the clock.
/// Beside the time stands the number of strings of that length, which a search that tried every
/// one would face.
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours coverage
  fours coverage blog-original blog-revised --svg coverage.svg
  fours coverage --targets 0..1000 --max-length 16 --format csv")]
pub(crate) struct Coverage {
    /// Rule sets to share the chart [default: the one in force]
    #[arg(value_name = "RULES", value_delimiter = ',')]
    names: Vec<String>,
    /// The longest answer to allow
    #[arg(long, value_name = "N", default_value_t = 13,
          value_parser = clap::value_parser!(u8).range(1..=64))]
    max_length: u8,
    /// Such as 0..1000 [default: those of the rules]
    #[arg(long, value_name = "LIST")]
    targets: Option<String>,
    /// Also draw the charts in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Perform for Coverage {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let curves = self.measure(context)?;
        if curves.iter().any(|curve| !curve.points.is_empty()) {
            context.show(Output::Coverage(&curves))?;
            if let Some(path) = &self.svg {
                write_whole(context.host, path, &render::coverage::picture(&curves)?)?;
            }
        }
        let Some(halt) = curves.last().and_then(|curve| curve.stopped) else {
            return Ok(Flow::DONE);
        };
        context.note(&format!("{halt}, so only lengths that were searched in full are shown"))?;
        Ok(Flow::Ended(match halt {
            Halt::Stopped(Stop::Interrupted) => Status::Interrupted,
            _ => Status::Wrong,
        }))
    }
}

impl Coverage {
    /// A curve for each rule set, up to the first that is cut short.
    fn measure(&self, context: &mut Context<'_>) -> Result<Vec<Curve>, Failure> {
        let mut puzzles = Vec::new();
        let in_force = self.names.is_empty().then(|| context.options.rules.clone());
        for name in self.names.iter().cloned().map(Some).chain(in_force) {
            let mut options = context.options.clone();
            options.rules = name;
            let rules = context.settings_with(&options)?.rules;
            puzzles.push((chosen_targets(self.targets.as_deref(), &rules)?, rules));
        }
        let mut curves = Vec::new();
        for (targets, rules) in &puzzles {
            let longest = self.max_length.into();
            let curve =
                context.parallel(|budget| Curve::measure(rules, targets, longest, budget))??;
            let is_cut_short = curve.stopped.is_some();
            curves.push(curve);
            if is_cut_short {
                break;
            }
        }
        Ok(curves)
    }
}
