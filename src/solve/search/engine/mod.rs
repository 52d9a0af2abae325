//! Tables of what small bags of pieces make, and the searches that meet them from the targets.
//!
//! A *bag* is the digits or tiles that a part of an answer spends, and its *table* holds each value that it makes, with the
//! cheapest way to make it. To make 24 from 1, 3, 4 and 6:
//!
//! 1. **Forward**, the search builds a table for each bag of one or two tiles. That of {3, 4} holds 7, 1, -1, 12, 3/4 and 4/3.
//! 2. **Backward**, it undoes the last operator. If one operand is the 6, then {1, 3, 4} must make 18, 30, -18, 4, 144 or 1/4.
//!    These are that bag's *goals*.
//! 3. The two directions **meet**. For the goal 1/4 and the tile 1, the table of {3, 4} has 3/4, which gives `6/(1-3/4)`. No table
//!    of three or four tiles was ever built.
//!
//! Tables grow up and goals grow down, whichever is less work, so one target and 500,000 take the same path. Pairs are looked up
//! by their remainders modulo a large prime, and exact arithmetic confirms each hit.
//!
//! Each module uses only those that come before it here:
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
