//! A game in progress: a reply in, events out.

use super::{Effort, FULL_MARKS, Round};
use crate::{
    lang::{
        answer::Working,
        budget::Budget,
        diagnostic::Diagnostic,
        rules::Best,
        syntax::{Notation, Reader},
    },
    school::{
        marking::Verdict,
        teach::{
            dialogue::{Activity, Attempt, Awaiting, Event, Goal, Praise, Record, Reply, Solution},
            hint,
        },
    },
};

#[derive(Debug)]
pub(crate) struct ScoredGame {
    rounds: Vec<Round>,
    /// The points of each round that is over.
    scores: Vec<usize>,
    effort: Effort,
    /// The true steps of this round.
    working: Working,
    /// RPN is out of sight until the player writes some.
    uses_rpn: bool,
    is_over: bool,
}

impl Activity for ScoredGame {
    fn awaiting(&self) -> Option<Awaiting> {
        (!self.is_over).then_some(Awaiting::Answer)
    }

    fn reply(
        &mut self,
        line: &str,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Result<Vec<Event>, Diagnostic> {
        let round = self.rounds.get(self.scores.len()).filter(|_| !self.is_over);
        let Some(round) = round.cloned() else { return Ok(Vec::new()) };
        self.uses_rpn |= reader.notation == Notation::Rpn;
        Ok(match Reply::read(line, Some(&round.rules)) {
            Reply::Aside(event) => vec![event],
            Reply::Quit => self.stop(),
            Reply::Hint => vec![self.hint(&round, budget)],
            Reply::Skip => self.skip(&round),
            Reply::Answer(text) => self.answer(text, &round, reader, budget)?,
        })
    }

    fn stop(&mut self) -> Vec<Event> {
        vec![self.end()]
    }
}

impl ScoredGame {
    /// The game, and its events up to the first reply. `is_dealt` if each round has its own pieces.
    pub fn start(rounds: Vec<Round>, is_dealt: bool) -> (Self, Vec<Event>) {
        let begun = rounds.first().map(|first| Event::GameBegun {
            rounds: rounds.len(),
            rules: Box::new(first.rules.clone()),
            is_dealt,
            scoring: Effort::in_words().into(),
        });
        let (scores, effort, working) = Default::default();
        let mut game = Self { rounds, scores, effort, working, uses_rpn: false, is_over: false };
        let events = begun.into_iter().chain([Event::Choices, game.next_round()]).collect();
        (game, events)
    }

    /// Ends the game, with the points of the rounds that were finished.
    fn end(&mut self) -> Event {
        self.is_over = true;
        let rounds = self.scores.len();
        Event::GameEnded {
            total: self.total(),
            most: rounds * FULL_MARKS,
            rounds,
            is_complete: rounds == self.rounds.len(),
        }
    }

    fn total(&self) -> usize {
        self.scores.iter().sum()
    }

    fn next_round(&mut self) -> Event {
        (self.effort, self.working) = Default::default();
        let Some(round) = self.rounds.get(self.scores.len()) else { return self.end() };
        let (number, of) = (self.scores.len() + 1, self.rounds.len());
        Event::RoundBegun { number, of, task: Goal::new(&round.target, &round.rules) }
    }

    fn end_round(&mut self, points: usize) -> [Event; 2] {
        self.scores.push(points);
        [Event::RoundEnded { points, total: self.total() }, self.next_round()]
    }

    fn hint(&mut self, round: &Round, budget: &Budget) -> Event {
        let clues = hint::clues(&round.model, &[], &round.rules, budget);
        let Some(clue) = clues.into_iter().nth(self.effort.hints) else {
            return Event::NoMoreHints;
        };
        self.effort.hints += 1;
        Event::Hint(clue)
    }

    fn skip(&mut self, round: &Round) -> Vec<Event> {
        let Round { rules, target, model, .. } = round;
        let rpn = self.uses_rpn.then(|| model.rpn(rules.dialect()));
        let mut events = vec![
            Event::Solution(Solution::OfRound { target: target.clone(), expr: model.clone(), rpn }),
            Event::Record(Record::Shown(Goal::new(target, &round.own_rules()), model.clone())),
        ];
        events.extend(self.end_round(self.effort.points(None, round)));
        events
    }

    fn answer(
        &mut self,
        text: &str,
        round: &Round,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Result<Vec<Event>, Diagnostic> {
        let goal = Goal::new(&round.target, &round.own_rules());
        let attempt = self.attempt(text, &goal, reader, budget);
        let mark = &attempt.mark;
        let mut events = Vec::new();
        if let Some(answer) = mark.expr().filter(|_| mark.verdict() == Verdict::Correct) {
            let praise = match round.rules.best {
                _ if round.is_matched_by(answer) => Praise::AsGoodAsMine,
                Best::Plainest => Praise::CouldBePlainer,
                _ => Praise::CouldBeBetter,
            };
            events.push(Event::Right(praise));
            events.extend(attempt.remarks());
            events.push(Event::Record(Record::Answer(goal, answer.clone())));
            events.extend(self.end_round(self.effort.points(Some(answer), round)));
            return Ok(events);
        }
        events.extend(attempt.feedback(&goal.rules, budget)?);
        if let Some((value, _)) = mark.valid_miss() {
            self.effort.miss(value, round);
            let points = self.effort.points(None, round);
            events.extend((points > 0).then_some(Event::PointsOffered(points)));
        }
        Ok(events)
    }

    /// A player who has written no RPN is told what is wrong with the reply as infix.
    fn attempt(
        &mut self,
        text: &str,
        goal: &Goal,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Attempt {
        let attempt = Attempt::new(text, &mut self.working, goal, reader, budget);
        // `8.` is RPN for .8, but more likely has a full stop.
        let has_operator = attempt.mark.expr().is_some_and(|expr| expr.root() > 0);
        self.uses_rpn |= has_operator && attempt.mark.notation() == Some(Notation::Rpn);
        if attempt.mark.verdict() != Verdict::Unreadable || self.uses_rpn {
            return attempt;
        }
        Attempt::new(
            text,
            &mut self.working,
            goal,
            &Reader { notation: Notation::Infix, ..*reader },
            budget,
        )
    }
}
