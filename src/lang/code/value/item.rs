//! The items of lists and texts, and the fields of records.

use super::{List, Value, ValueKind, Walk};
use crate::lang::code::{
    error::{CodeError, Outcome},
    gauge::Gauge,
};

impl Value {
    /// The name and value of each field, if it is a record.
    pub fn fields(&self) -> Option<impl Iterator<Item = (&str, &Self)> + Clone> {
        let Self::Record(record) = self else { return None };
        let (pairs, _) = record.items.as_chunks();
        Some(pairs.iter().map(|[name, value]| (name.as_text().unwrap_or_default(), value)))
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        self.fields()?.find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// `self[index]`, and also `self.name`. A list of indices, such as `2..4`, gives a list.
    pub(in crate::lang::code) fn item(&self, index: &Self, gauge: &mut Gauge) -> Outcome<Self> {
        if let Self::Record(record) = self {
            return Ok(record.items[self.field_position(index, gauge)?].clone());
        } else if index.kind() == ValueKind::Text {
            return Err(self.is_not("a record", 0));
        } else if let (Self::List(list), ValueKind::Number) = (self, index.kind()) {
            return Ok(list.items[self.position(index, gauge)?].clone());
        } else if index.kind() == ValueKind::List {
            let (mut walk, mut picked) = (Walk::over(index, 1)?, List::default());
            while let Some(index) = walk.next(gauge)? {
                picked.push(self.item(&index, gauge)?)?;
            }
            let picked = picked.finish(gauge)?;
            return if self.kind() == ValueKind::Text {
                picked.joined("", gauge)
            } else {
                Ok(picked)
            };
        }
        let mut walk = Walk::over(self, 0)?;
        walk.skip(self.position(index, gauge)?, gauge)?;
        Ok(walk.next(gauge)?.unwrap_or(Self::None))
    }

    /// The position, from 0, of the item that `index` counts from 1.
    fn position(&self, index: &Self, gauge: &mut Gauge) -> Outcome<usize> {
        let length = usize::try_from(self.length(gauge)?).unwrap_or(usize::MAX);
        let place = usize::try_from(index.to_integer(1, gauge)?).ok();
        let found = place.filter(|place| (1..=length).contains(place)).map(|place| place - 1);
        found.ok_or_else(|| CodeError::NoSuchItem { index: index.brief(), length }.into())
    }

    /// Where the value of the field `name` stands among a record's items.
    fn field_position(&self, name: &Self, gauge: &mut Gauge) -> Outcome<usize> {
        let name = name.to_text(gauge)?;
        let names = self.fields().into_iter().flatten().map(|(own, _)| own);
        let found = names.clone().position(|own| own == name).map(|field| 2 * field + 1);
        found.ok_or_else(|| {
            CodeError::NoSuchField { name, fields: names.map(str::to_owned).collect() }.into()
        })
    }

    /// `self[i][j] := new`, for the `indices` i and j.
    pub(in crate::lang::code) fn set_item(
        &mut self,
        indices: &[Self],
        new: Self,
        gauge: &mut Gauge,
    ) -> Outcome<()> {
        let Some((index, inner)) = indices.split_first() else {
            *self = new;
            return Ok(());
        };
        let position = if self.kind() == ValueKind::Record {
            self.field_position(index, gauge)?
        } else {
            *self = Self::List(self.to_list(0, gauge)?);
            self.position(index, gauge)?
        };
        let (Self::List(list) | Self::Record(list)) = self else { return Ok(()) };
        let list = List::unshared(list, gauge)?;
        list.check_room(new.bytes(), new.depth() + inner.len())?;
        let item = &mut list.items[position];
        let bytes_before = item.bytes();
        let outcome = item.set_item(inner, new, gauge);
        list.bytes = list.bytes - bytes_before + item.bytes();
        list.depth = list.depth.max(item.depth());
        outcome
    }
}
