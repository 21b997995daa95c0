//! A set of positions by open addressing.

use crate::board::Word;

/// Slots for each position that the set may hold, at least.
const SPACING: usize = 3;

/// No position is empty, so an empty slot is one. It never grows: it is given its room at the start.
#[derive(Default)]
pub(super) struct PositionSet<W>(Vec<W>);

impl<W: Word> PositionSet<W> {
    /// The most memory that a set with this much room takes.
    pub fn bytes(room: usize) -> usize {
        2 * SPACING * room * size_of::<W>()
    }

    pub fn reset(&mut self, room: usize) {
        self.0.clear();
        self.0.resize((SPACING * room).next_power_of_two().max(2), W::EMPTY);
    }

    /// The slot that has `position`, or else the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, position: W) -> usize {
        let slots = &self.0[..];
        let mut slot = (position.mixed() >> (u64::BITS - slots.len().trailing_zeros())) as usize;
        // One predictable test for "taken by another": whether it is a duplicate is a coin toss.
        while slots[slot].min(slots[slot] ^ position) != W::EMPTY {
            slot = (slot + 1) & (slots.len() - 1);
        }
        slot
    }

    pub fn contains(&self, position: W) -> bool {
        self.0[self.slot(position)] != W::EMPTY
    }

    pub fn extend(&mut self, positions: &[W]) {
        for &position in positions {
            let slot = self.slot(position);
            self.0[slot] = position;
        }
    }

    /// Adds `positions`, and appends to `fresh` those that were not there.
    pub fn add(&mut self, positions: &[W], fresh: &mut Vec<W>) {
        let mut len = fresh.len();
        fresh.resize(len + positions.len(), W::EMPTY);
        for &position in positions {
            let slot = self.slot(position);
            fresh[len] = position;
            len += usize::from(self.0[slot] == W::EMPTY);
            self.0[slot] = position;
        }
        fresh.truncate(len);
    }
}
