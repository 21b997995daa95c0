//! Move generation, for many positions at a time.
//!
//! Whether a chain goes on cannot be predicted, so chains grow breadth first: the verdicts on many are gathered as
//! bits, with no branch, and then the legal continuations are played.

use crate::board::{Board, Hole, Holes, Jump, Pattern, Patterns, Word, ones};
use crate::bound::End;

/// Chains are extended this many at a time, which bounds the memory that a position with millions of moves takes.
const MOST_CHAINS: usize = 1 << 14;
/// With fewer, twins are too rare to look for.
const MANY_CHAINS: usize = 1 << 10;
/// Parents whose first jumps are listed together.
pub(super) const PARENTS: usize = 128;
/// A shorter chain has no loop, and so no other route to the same position.
const SHORTEST_WITH_TWIN: u32 = 4;

/// The ways to go on from a jump are padded to the least of these that has room: those of a square, a triangular
/// and a diagonal lattice.
const WIDTHS: [usize; 3] = [3, 5, 7];
/// Chains whose verdicts share a word.
const TESTED: usize = u64::BITS as usize;

/// A jump, ready to be tested and played. Backward, it puts the captured peg back.
#[derive(Clone, Copy)]
struct Hop<W> {
    flips: W,
    /// The pegs that there must be among `flips`.
    needs: W,
    index: u16,
    landing: Hole,
}

/// Generates the positions that are one move away.
pub(super) struct Generator<W> {
    hops: Vec<Hop<W>>,
    /// What each jump needs.
    legal: Patterns,
    /// For each jump, `width` ways for the same peg to go on.
    next: Vec<Hop<W>>,
    width: usize,
}

/// Moves in progress that all have the same number of jumps.
#[derive(Default)]
pub(super) struct Chains<W> {
    positions: Vec<W>,
    last_jumps: Vec<u16>,
    /// The lists only grow; this much of them is in use.
    len: usize,
}

impl<W: Word> Chains<W> {
    fn make_room(&mut self, room: usize) {
        if self.positions.len() < room {
            self.positions.resize(room, W::EMPTY);
            self.last_jumps.resize(room, 0);
        }
    }

    /// Different routes can capture the same pegs, and on open boards their number explodes. A table with
    /// one chain to a slot finds most of them.
    fn drop_twins(&mut self, hops: &[Hop<W>]) {
        let (mut slots, mut len) = (vec![u32::MAX; (2 * self.len).next_power_of_two()], 0);
        for chain in 0..self.len {
            let (position, last) = (self.positions[chain], self.last_jumps[chain]);
            let (landing, mask) = (hops[usize::from(last)].landing, slots.len() - 1);
            let slot = &mut slots[(position.mixed() as usize + landing.index()) & mask];
            let is_twin = |other: usize| {
                self.positions[other] == position
                    && hops[usize::from(self.last_jumps[other])].landing == landing
            };
            if *slot == u32::MAX || !is_twin(*slot as usize) {
                (*slot, self.positions[len], self.last_jumps[len]) = (len as u32, position, last);
                len += 1;
            }
        }
        self.len = len;
    }
}

/// Is given a number of jumps, and some positions that a move of that many reaches.
pub(super) trait Visit<W, E>: FnMut(u32, &[W]) -> Result<(), E> {}

impl<W, E, F: FnMut(u32, &[W]) -> Result<(), E>> Visit<W, E> for F {}

impl<W: Word> Generator<W> {
    /// Undoing a jump is a jump that needs its middle hole empty.
    pub fn new(board: &Board, end: End) -> Generator<W> {
        let needs = |jump: Jump| if end == End::Forward { jump.pegs() } else { jump.from.into() };
        let hop = |(index, &jump): (u16, &Jump)| Hop {
            flips: W::from_holes(jump.holes()),
            needs: W::from_holes(needs(jump)),
            index,
            landing: jump.to,
        };
        let (jumps, hops) = (board.jumps(), (0..).zip(board.jumps()).map(hop).collect::<Vec<_>>());
        let after = |last: &Jump| {
            let (hops, over) = (&hops, last.over);
            leaving(board, last.to).filter(move |&i| jumps[i].over != over).map(move |i| hops[i])
        };
        let most_ways = jumps.iter().map(|last| after(last).count()).max().unwrap_or(0);
        let width = WIDTHS.into_iter().find(|&width| width >= most_ways).expect("no lattice has more");
        // Fills the table to one width. No position has what it needs.
        let never = Hop { flips: W::EMPTY, needs: W::from_holes(Holes(1)), index: 0, landing: Hole(0) };
        let next =
            jumps.iter().flat_map(|last| after(last).chain(std::iter::repeat(never)).take(width)).collect();
        let pattern = |&jump: &Jump| Pattern { holes: jump.holes(), pegs: needs(jump) };
        Generator { legal: Patterns::new(board, jumps.iter().map(pattern)), hops, next, width }
    }

    /// Visits the result of every move of up to `most_jumps` jumps from `parents`.
    pub fn each_move<E>(
        &self,
        parents: &[W],
        most_jumps: u32,
        scratch: &mut Vec<Chains<W>>,
        visit: &mut impl Visit<W, E>,
    ) -> Result<(), E> {
        parents.chunks(PARENTS).try_for_each(|parents| {
            self.each_chain(most_jumps, scratch, visit, |first| self.first_jumps(parents, first))
        })
    }

    /// The same for the moves of the peg in `hole`.
    pub fn each_move_from<E>(
        &self,
        board: &Board,
        (position, hole): (W, Hole),
        most_jumps: u32,
        visit: &mut impl Visit<W, E>,
    ) -> Result<(), E> {
        self.each_chain(most_jumps, &mut Vec::new(), visit, |first| {
            let legal =
                self.hops[leaving(board, hole)].iter().filter(|hop| position & hop.flips == hop.needs);
            (first.positions, first.last_jumps) = legal.map(|hop| (position ^ hop.flips, hop.index)).unzip();
            first.len = first.positions.len();
        })
    }

    fn each_chain<E>(
        &self,
        most_jumps: u32,
        scratch: &mut Vec<Chains<W>>,
        visit: &mut impl Visit<W, E>,
        begin: impl FnOnce(&mut Chains<W>),
    ) -> Result<(), E> {
        scratch.resize_with(scratch.len().max(most_jumps as usize), Chains::default);
        let Some((first, longer)) = scratch[..most_jumps as usize].split_first_mut() else { return Ok(()) };
        begin(first);
        self.follow(first, 1, longer, visit)
    }

    /// Visits each legal jump's place among the board's, and its result. Backward, that is the jump from the
    /// peg's hole to where it came from.
    #[inline(always)]
    pub fn each_jump(&self, position: W, mut visit: impl FnMut(usize, W)) {
        self.legal.each_in(position, |jump| visit(jump, position ^ self.hops[jump].flips));
    }

    fn first_jumps(&self, parents: &[W], first: &mut Chains<W>) {
        first.make_room(parents.len() * self.hops.len());
        let mut len = 0;
        for &parent in parents {
            self.each_jump(parent, |jump, result| {
                (first.positions[len], first.last_jumps[len]) = (result, jump as u16);
                len += 1;
            });
        }
        first.len = len;
    }

    fn follow<E>(
        &self,
        chains: &mut Chains<W>,
        jumps: u32,
        longer: &mut [Chains<W>],
        visit: &mut impl Visit<W, E>,
    ) -> Result<(), E> {
        if chains.len > MANY_CHAINS && jumps >= SHORTEST_WITH_TWIN {
            chains.drop_twins(&self.hops);
        }
        for (positions, last_jumps) in
            chains.positions[..chains.len].chunks(MOST_CHAINS).zip(chains.last_jumps.chunks(MOST_CHAINS))
        {
            // First, so that a visitor with a budget can give up before the longer chains are made.
            visit(jumps, positions)?;
            if let Some((next, longer)) = longer.split_first_mut() {
                self.extend(positions, last_jumps, next);
                self.follow(next, jumps + 1, longer, visit)?;
            }
        }
        Ok(())
    }

    /// Makes `next` the chains that are one jump longer than these.
    fn extend(&self, positions: &[W], last_jumps: &[u16], next: &mut Chains<W>) {
        next.make_room(positions.len() * self.width);
        match WIDTHS.iter().position(|&width| width == self.width) {
            Some(0) => self.extend_by::<{ WIDTHS[0] }>(positions, last_jumps, next),
            Some(1) => self.extend_by::<{ WIDTHS[1] }>(positions, last_jumps, next),
            _ => self.extend_by::<{ WIDTHS[2] }>(positions, last_jumps, next),
        }
    }

    fn extend_by<const WIDTH: usize>(&self, positions: &[W], last_jumps: &[u16], next: &mut Chains<W>) {
        let ways = self.next.as_chunks::<WIDTH>().0;
        let (new_positions, new_jumps, mut len) = (&mut next.positions[..], &mut next.last_jumps[..], 0);
        for (positions, last_jumps) in positions.chunks(TESTED).zip(last_jumps.chunks(TESTED)) {
            // For each way to go on, a bit for each chain that can.
            let mut legal = [0u64; WIDTH];
            for (&position, &last) in positions.iter().zip(last_jumps).rev() {
                for (chains, hop) in legal.iter_mut().zip(&ways[usize::from(last)]) {
                    *chains = 2 * *chains + u64::from(position & hop.flips == hop.needs);
                }
            }
            for (way, chains) in legal.into_iter().enumerate() {
                for chain in ones(chains) {
                    let hop = &ways[usize::from(last_jumps[chain])][way];
                    (new_positions[len], new_jumps[len]) = (positions[chain] ^ hop.flips, hop.index);
                    len += 1;
                }
            }
        }
        next.len = len;
    }
}

/// The places among the board's jumps of those that start at `hole`.
fn leaving(board: &Board, hole: Hole) -> std::ops::Range<usize> {
    let first = board.jumps().partition_point(|jump| jump.from < hole);
    first..first + board.jumps_from(hole).len()
}
