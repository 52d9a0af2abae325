//! `practice`: questions without end, in which the pupil chooses each step.

#[cfg(any(test, feature = "web"))]
pub(crate) mod page;

use crate::{
    app::{
        command::{Command, Context, Within, reset::Resetting},
        dialogue::{Conversation, Opening},
        output::{Cell, Failure, Table},
    },
    school::teach::{practice::Mastery, skill::Skill},
};

/// Practise the order of operations, one step at a time
///
/// Reply with the value, the next line of working, or one step such as 4*2=8. The steps may come in
/// any valid order. The questions follow what you know, and old mistakes come back on a later day.
#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("action").conflicts_with("skill"), after_help = "Examples:
  fours practice
  fours practice brackets --rounds 5
  fours practice --list")]
pub(crate) struct Practice {
    /// The skill to practise [default: the first that is not secure]
    skill: Option<Skill>,
    /// How many questions to ask [default: until you quit]
    #[arg(long, value_name = "N")]
    rounds: Option<Within<1, 10_000>>,
    /// The same seed gives the same questions, whatever you know
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// List the skills, and how far you are with each
    #[arg(long, group = "action")]
    list: bool,
    #[command(flatten)]
    resetting: Resetting,
}

impl Command for Practice {
    type Response = Opening;

    fn run(self, context: &mut Context<'_>) -> Result<Opening, Failure> {
        let store = context.player()?.mastery();
        if self.resetting.is_asked() {
            return self.resetting.run(&store, context).map(|()| Opening::Nothing);
        }
        if self.list {
            return Ok(Opening::Table(listing(&store.load()?)));
        }
        context.require_text_or_json()?;
        let rounds = self.rounds.map(|rounds| rounds.0);
        Ok(Opening::Activity(Box::new(Conversation::practice(
            self.skill, rounds, self.seed, context,
        )?)))
    }
}

fn listing(mastery: &Mastery) -> Table {
    let mut table =
        Table::new("Skills", ["skill", "state", "questions", "wrong_choices", "arithmetic_slips"]);
    for skill in Skill::ALL {
        let record = mastery.of(skill);
        let counts = [record.questions, record.wrong_choices, record.arithmetic_slips];
        let [questions, choices, slips] = counts.map(|count| Cell::Count(count as usize));
        table.push([
            Cell::Text(skill.key().into()),
            Cell::Text(record.state().key().into()),
            questions,
            choices,
            slips,
        ]);
    }
    table
}
