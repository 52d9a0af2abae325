//! `coverage`: the targets solved as the allowed length grows.

mod bars;
#[cfg(any(test, feature = "web"))]
pub(super) mod page;
mod response;
mod scale;
mod svg;

use std::path::PathBuf;

use response::Charts;

use crate::{
    app::{
        command::{Command, Context, Force, Within, chosen_targets},
        output::Failure,
    },
    school::teach::coverage::Curve,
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
    #[arg(long, value_name = "N", default_value = "13")]
    max_length: Within<1, 64>,
    /// Such as 0..1000 [default: those of the rules]
    #[arg(long, value_name = "LIST")]
    targets: Option<String>,
    /// Also draw the charts in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Command for Coverage {
    type Response = Charts;

    fn run(self, context: &mut Context<'_>) -> Result<Charts, Failure> {
        let charts = Charts { curves: self.measure(context)? };
        if let Some(path) = self.svg.filter(|_| !charts.is_empty()) {
            context.write_file(&path, &svg::draw(&charts.curves)?, self.force)?;
        }
        Ok(charts)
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
            let longest = self.max_length.0;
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
