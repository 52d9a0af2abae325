//! A list in memory, which keeps count of its size so that it can be limited.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Value;
use crate::lang::code::{
    error::{CodeError, Outcome},
    gauge::Gauge,
};

pub(super) const MAX_BYTES: usize = 128 << 20;
/// It bounds the recursion of comparing, printing and dropping a value.
const MAX_DEPTH: usize = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub(super) items: SmallVec<[Value; 4]>,
    /// Of the items, with all that they hold. What is shared counts each time, since printing and
    /// comparing take that long.
    pub(super) bytes: usize,
    /// How deep the lists inside it go.
    pub(super) depth: usize,
}

impl List {
    #[inline]
    pub fn of(items: impl IntoIterator<Item = Value>) -> Outcome<Self> {
        let items = items.into_iter();
        let mut list =
            Self { items: SmallVec::with_capacity(items.size_hint().0), ..Self::default() };
        for item in items {
            list.push(item)?;
        }
        Ok(list)
    }

    pub fn items(&self) -> &[Value] {
        &self.items
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub fn push(&mut self, item: Value) -> Outcome<()> {
        match item {
            Value::Whole(whole) => {
                self.push_whole(whole).ok_or_else(|| CodeError::ListTooLarge.into())
            }
            other => self.push_other(other),
        }
    }

    fn push_other(&mut self, item: Value) -> Outcome<()> {
        let (bytes, depth) = (size_of::<Value>() + item.bytes(), item.depth());
        self.check_room(bytes, depth)?;
        (self.bytes, self.depth) = (self.bytes + bytes, self.depth.max(depth));
        self.items.push(item);
        Ok(())
    }

    /// `None` if there is no room.
    #[inline]
    pub fn push_whole(&mut self, whole: i64) -> Option<()> {
        self.bytes = Some(self.bytes + size_of::<Value>()).filter(|&bytes| bytes <= MAX_BYTES)?;
        self.items.push(Value::Whole(whole));
        Some(())
    }

    pub(super) fn append(&mut self, more: &Self) -> Outcome<()> {
        self.check_room(more.bytes, more.depth)?;
        (self.bytes, self.depth) = (self.bytes + more.bytes, self.depth.max(more.depth));
        self.items.extend(more.items.iter().cloned());
        Ok(())
    }

    #[inline]
    pub(super) fn check_room(&self, bytes: usize, depth: usize) -> Outcome<()> {
        if self.bytes + bytes > MAX_BYTES {
            return Err(CodeError::ListTooLarge.into());
        } else if depth >= MAX_DEPTH {
            return Err(CodeError::ListsTooDeep(MAX_DEPTH).into());
        }
        Ok(())
    }

    /// The bytes of its own, without what its items hold.
    pub fn own_bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(self.items())
    }

    /// The list inside `shared`, which is copied first if anything else has it.
    pub(super) fn unshared<'a>(
        shared: &'a mut Arc<Self>,
        gauge: &mut Gauge,
    ) -> Outcome<&'a mut Self> {
        if Arc::strong_count(shared) > 1 {
            gauge.allocate(shared.own_bytes())?;
        }
        Ok(Arc::make_mut(shared))
    }

    #[inline]
    pub(in crate::lang::code) fn finish(self, gauge: &mut Gauge) -> Outcome<Value> {
        gauge.allocate(self.own_bytes())?;
        Ok(Value::List(Arc::new(self)))
    }
}
