//! Lists that are never built in memory, and walking through any list.

use std::{ops::RangeInclusive, sync::Arc};

use super::{List, Value, apply, list, multiply};
use crate::lang::{
    code::{
        error::{CodeError, Outcome},
        gauge::Gauge,
    },
    number::{Integer, Number},
    operator::Operator,
};

#[derive(Debug)]
pub(crate) enum Sequence {
    Range(RangeInclusive<i64>),
    Picks(Picks),
}

/// Each way to pick `count` of `items` by position, in the order of a dictionary.
#[derive(Clone, Debug)]
pub(crate) struct Picks {
    pub items: Arc<List>,
    pub count: usize,
    pub is_ordered: bool,
}

impl Sequence {
    pub(super) fn source(&self) -> Option<&List> {
        if let Self::Picks(picks) = self { Some(&picks.items) } else { None }
    }
}

/// A place in a list.
#[derive(Debug)]
pub(crate) enum Walk {
    Range(RangeInclusive<i64>),
    /// A range past the size of a machine word: its next number, and its last.
    LongRange(Box<[Integer; 2]>),
    List {
        list: Arc<List>,
        next: usize,
    },
    Characters {
        text: Arc<String>,
        next: usize,
    },
    /// The next pick is the first of `positions`, which are `None` after the last.
    Picks {
        picks: Picks,
        positions: Option<Vec<usize>>,
    },
    /// The last is walked first.
    Each(Vec<Self>),
}

impl Walk {
    /// A text gives its characters.
    pub fn over(value: &Value, operand: usize) -> Outcome<Self> {
        Ok(match value {
            Value::List(list) => Self::List { list: Arc::clone(list), next: 0 },
            Value::Text(text) => Self::Characters { text: Arc::clone(text), next: 0 },
            Value::Sequence(sequence) => match &**sequence {
                Sequence::Range(range) => Self::Range(range.clone()),
                Sequence::Picks(picks) => {
                    let all = picks.items.items.len();
                    let moving = if picks.is_ordered { all } else { picks.count };
                    let positions = (picks.count <= all).then(|| (0..moving).collect());
                    Self::Picks { picks: picks.clone(), positions }
                }
            },
            _ => return Err(value.is_not("a list", operand)),
        })
    }

    /// The whole numbers from `first` up to `last`, which need not be whole itself.
    pub fn range(first: &Value, last: &Value, gauge: &mut Gauge) -> Outcome<Self> {
        let first = first.to_integer(0, gauge)?;
        last.to_number(1)?;
        let last = apply(Operator::Floor, last, last, gauge)?.to_integer(1, gauge)?;
        Ok(match (i64::try_from(&first), i64::try_from(&last)) {
            (Ok(first), Ok(last)) => Self::Range(first..=last),
            _ => Self::LongRange(Box::new([first, last])),
        })
    }

    pub fn next(&mut self, gauge: &mut Gauge) -> Outcome<Option<Value>> {
        gauge.tick()?;
        match self {
            Self::Range(range) => Ok(range.next().map(Value::Whole)),
            Self::List { list, next } => {
                *next += 1;
                Ok(list.items.get(*next - 1).cloned())
            }
            Self::LongRange(ends) => {
                let [next, last] = &mut **ends;
                let item = (next <= last).then(|| Value::number(Number::rational(next.clone())));
                *next += 1;
                gauge.allocate(item.as_ref().map_or(0, Value::bytes))?;
                Ok(item)
            }
            Self::Characters { text, next } => {
                let character = text[*next..].chars().next();
                *next += character.map_or(0, char::len_utf8);
                character.map(|it| Value::new_text(it.into(), gauge)).transpose()
            }
            Self::Picks { picks, positions } => {
                let Some(current) = positions else { return Ok(None) };
                let items = picks.items.items();
                let pick = List::of(current[..picks.count].iter().map(|&at| items[at].clone()))?;
                gauge.work(size_of_val(&current[..]))?;
                if !picks.advance(current) {
                    *positions = None;
                }
                pick.finish(gauge).map(Some)
            }
            Self::Each(walks) => {
                while let Some(walk) = walks.last_mut() {
                    if let Some(item) = walk.next(gauge)? {
                        return Ok(Some(item));
                    }
                    walks.pop();
                }
                Ok(None)
            }
        }
    }

    pub(super) fn skip(&mut self, count: usize, gauge: &mut Gauge) -> Outcome<()> {
        match self {
            Self::Range(range) if count > 0 => _ = range.nth(count - 1),
            _ => (0..count).try_for_each(|_| self.next(gauge).map(drop))?,
        }
        Ok(())
    }

    /// The rest of the walk, in memory.
    pub fn into_list(mut self, gauge: &mut Gauge) -> Outcome<List> {
        let mut list = List::default();
        while let Some(item) = self.next(gauge)? {
            list.push(item)?;
        }
        Ok(list)
    }

    /// The rest of the walk, which stays a range if it is one.
    pub fn into_value(self, gauge: &mut Gauge) -> Outcome<Value> {
        match self {
            Self::Range(range) => Ok(Value::Sequence(Arc::new(Sequence::Range(range)))),
            walk => walk.into_list(gauge)?.finish(gauge),
        }
    }

    /// The values that it keeps alive.
    pub fn held(&self) -> Vec<Value> {
        match self {
            Self::List { list, .. } | Self::Picks { picks: Picks { items: list, .. }, .. } => {
                vec![Value::List(Arc::clone(list))]
            }
            Self::Characters { text, .. } => vec![Value::Text(Arc::clone(text))],
            Self::Each(walks) => walks.iter().flat_map(Self::held).collect(),
            Self::Range(_) | Self::LongRange(_) => Vec::new(),
        }
    }
}

impl Picks {
    /// Moves `positions` on to the next pick, and says whether there is one.
    fn advance(&self, positions: &mut [usize]) -> bool {
        if self.is_ordered {
            // Once the positions that are not picked fall, the next order has another pick.
            positions[self.count..].reverse();
            let Some(rise) = positions.windows(2).rposition(|pair| pair[0] < pair[1]) else {
                return false;
            };
            let larger = positions.iter().rposition(|&it| it > positions[rise]).unwrap_or(rise);
            positions.swap(rise, larger);
            positions[rise + 1..].reverse();
        } else {
            let room = self.items.items.len() - self.count;
            let Some(moved) = (0..self.count).rfind(|&at| positions[at] < room + at) else {
                return false;
            };
            let first = positions[moved] + 1;
            positions[moved..].iter_mut().zip(first..).for_each(|(old, new)| *old = new);
        }
        true
    }

    fn length(&self, gauge: &mut Gauge) -> Outcome<Integer> {
        if self.count > self.items.items.len() {
            return Ok(Integer::ZERO);
        }
        let [all, count] = [self.items.items.len(), self.count].map(|it| Value::Whole(it as i64));
        let mut ways = apply(Operator::Choose, &all, &count, gauge)?;
        if self.is_ordered {
            ways = multiply(&ways, &apply(Operator::Factorial, &count, &count, gauge)?, gauge)?;
        }
        ways.to_integer(0, gauge)
    }
}

impl Value {
    /// How many items, characters or fields it has.
    pub(in crate::lang::code) fn length(&self, gauge: &mut Gauge) -> Outcome<Integer> {
        Ok(match self {
            Self::List(list) => list.items.len().into(),
            Self::Record(record) => (record.items.len() / 2).into(),
            Self::Text(text) => gauge.work(text.len()).map(|()| text.chars().count())?.into(),
            Self::Sequence(sequence) => match &**sequence {
                Sequence::Range(range) if range.is_empty() => Integer::ZERO,
                Sequence::Range(range) => Integer::from(*range.end()) - *range.start() + 1,
                Sequence::Picks(picks) => picks.length(gauge)?,
            },
            _ => return Err(self.is_not("a list or a text", 0)),
        })
    }

    /// All its items in memory.
    pub fn to_list(&self, operand: usize, gauge: &mut Gauge) -> Outcome<Arc<List>> {
        match self {
            Self::List(list) => Ok(Arc::clone(list)),
            Self::Sequence(sequence) => {
                let item_bytes =
                    size_of::<Self>() + sequence.source().map_or(0, |_| size_of::<List>());
                if self.length(gauge)? > (list::MAX_BYTES / item_bytes).into() {
                    return Err(CodeError::ListTooLarge.into());
                }
                let list = Walk::over(self, operand)?.into_list(gauge)?;
                gauge.allocate(list.own_bytes())?;
                Ok(Arc::new(list))
            }
            _ => Err(self.is_not("a list", operand)),
        }
    }
}
