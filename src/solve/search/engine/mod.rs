//! Tables of what small bags of pieces make, and the searches that meet them from the targets.
//!
//! docs/search.md works an example. Each module uses only those that come before it here:
//!
//! 1. `price`, `work`, `omissions`, `scope`, `bag` and `step` are the vocabulary.
//! 2. An `entry` is a value with the best way to make it, and `moves` says what may be done to one.
//! 3. `literals` and `builder` fill a `pool`, which becomes a `table` with an `index`.
//! 4. `pairing` and `other_operators` combine two tables, and `forward` builds full tables that way.
//! 5. `goals` are values that would be of use, and `backward` derives more of them.
//! 6. `meeting` finds the pairs that reach goals, and `search` directs all this to give a `round`.
//! 7. `write` reads the best answer out of a round, and `enumerate` all of them.

mod backward;
mod bag;
mod builder;
mod entry;
mod enumerate;
mod forward;
mod goals;
mod index;
mod literals;
mod meeting;
mod moves;
mod omissions;
mod other_operators;
mod pairing;
mod pool;
mod price;
mod round;
mod scope;
mod search;
mod step;
mod table;
mod work;
mod write;

pub(super) use forward::ForwardTables;
pub(super) use goals::Goal;
pub(super) use moves::check_capacity;
pub(super) use price::{Price, Ranking};
pub(super) use round::Round;
pub(super) use scope::{Scope, Tier};
pub(super) use work::{Memory, Work};
