//! Windows merged into groups, so that a position needs fewer table rows than it has windows.

use fearless_simd::{prelude::*, u8x16};

use super::windows::Windows;
use crate::board::{Board, ByteMap, Holes, Word};

/// Groups whose states fill one vector.
pub(super) const GROUPS_PER_STRIP: usize = 16;
/// So that the pegs in a group fit a byte.
const MOST_HOLES: u32 = 8;

/// The pegs of a position in each group of a strip.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct States(pub [u8; GROUPS_PER_STRIP]);

/// Up to [`GROUPS_PER_STRIP`] groups.
pub(super) struct Strip(ByteMap<States>);

impl Strip {
    #[inline(always)]
    pub fn states<S: Simd, W: Word, const N: usize>(
        &self,
        simd: S,
        positions: [W; N],
        states: &mut [States; N],
    ) {
        let all = self.0.fold_each(
            positions,
            u8x16::splat(simd, 0),
            #[inline(always)]
            |all, part| all | u8x16::load_array_ref(simd, &part.0),
        );
        for (states, all) in states.iter_mut().zip(all) {
            states.0 = all.to_array();
        }
    }
}

pub(super) struct Group {
    pub windows: usize,
    /// For each way to fill the group's holes, the entry of each of its windows.
    pub entries: Vec<u16>,
}

pub(crate) struct Groups {
    pub(super) entries: usize,
    pub(super) groups: Vec<Group>,
    pub(super) strips: Vec<Strip>,
}

impl Groups {
    pub fn new(board: &Board, windows: &Windows) -> Groups {
        let (merged, mut strips) = (merge(windows), Vec::new());
        for some in merged.chunks(GROUPS_PER_STRIP) {
            let mut bits = vec![States::default(); board.cells().len()];
            for (group, (holes, _)) in some.iter().enumerate() {
                holes.iter().enumerate().for_each(|(bit, hole)| bits[hole.index()].0[group] = 1 << bit);
            }
            let states = ByteMap::new(board, States::default(), |states, hole, peg| match peg {
                true => States(std::array::from_fn(|group| states.0[group] | bits[hole.index()].0[group])),
                false => states,
            });
            strips.push(Strip(states));
        }
        let group = |(holes, members): &(Holes, Vec<usize>)| {
            let row = |pegs| members.iter().map(move |&window| windows.entry(window, pegs) as u16);
            Group { windows: members.len(), entries: holes.subsets().flat_map(row).collect() }
        };
        Groups { entries: windows.entries(), groups: merged.iter().map(group).collect(), strips }
    }

    /// The table rows that make up one sum.
    pub fn len(&self) -> usize {
        self.groups.len()
    }
}

/// Greedily merges windows into groups: the holes of each, and its windows.
fn merge(windows: &Windows) -> Vec<(Holes, Vec<usize>)> {
    let mut rest: Vec<(usize, Holes)> = windows.holes().iter().copied().enumerate().collect();
    let mut groups = Vec::new();
    while !rest.is_empty() {
        let (first, mut holes) = rest.remove(0);
        let mut members = vec![first];
        let cost = |holes: Holes, more: Holes| ((holes | more).len(), std::cmp::Reverse(more.len()));
        while let Some(nearest) = (0..rest.len()).min_by_key(|&i| cost(holes, rest[i].1))
            && (holes | rest[nearest].1).len() <= MOST_HOLES
        {
            let (window, more) = rest.remove(nearest);
            holes |= more;
            members.push(window);
        }
        groups.push((holes, members));
    }
    groups
}
