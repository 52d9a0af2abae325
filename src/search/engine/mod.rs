//! Tables of what small bags of pieces make, and the searches that meet them from the targets.

mod bag;
mod draft;
mod entry;
mod every;
mod literals;
mod meeting;
mod moves;
mod pairing;
mod pool;
mod price;
mod round;
mod sieve;
mod space;
mod table;
mod wanted;
mod work;
mod write;

pub(super) use moves::Scope;
pub(super) use price::Price;
pub(super) use space::Space;
pub(super) use wanted::Want;
pub(super) use work::{Memory, Work};
