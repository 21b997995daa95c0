//! Counts the solutions of every length, on the frontiers of a complete sweep by jumps.
//!
//! A jump begins a new move unless its peg has just landed. So each position carries its ways by number of moves,
//! once in all and once for each peg that may have just landed and can jump on. Symmetric positions have equal counts.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::num::Wrapping;
use std::ops::{AddAssign, SubAssign};
use std::sync::Arc;

use rayon::prelude::*;

use super::frontier::Frontier;
use super::space::Space;
use super::sweep::Meeting;
use super::trace::one_move_before;
use crate::answer::AnyLength;
use crate::board::{Hole, Holes, Jump, Symmetry, Word};
use crate::bound::End;
use crate::hash::Map;
use crate::run::{Run, Stop};

/// Positions whose look-ups are made together.
const TOGETHER: usize = 32;
/// Few positions have more rows. Room for them spares copying a piece as it grows.
const USUAL_ROWS: usize = 4;
/// A map has fewer slots than this for each entry.
const MAP_SPACING: usize = 3;

pub(super) fn tally<W: Word>(meeting: Meeting<W>, space: &Space<W>, run: &Run) -> Result<AnyLength, Stop> {
    let Meeting { earlier: [mut forward, backward], shared } = meeting;
    // The forward frontiers are cut down to the winning positions. The backward ones all lead to a goal.
    let mut winning = vec![Frontier::from(shared)];
    while let Some(frontier) = forward.pop() {
        let before = one_move_before(&frontier, &winning[winning.len() - 1], usize::MAX, space, run)?;
        winning.push(before.expect("there is no budget to pass"));
    }
    let later: Vec<Arc<Frontier<W>>> = if space.problem.is_complement() {
        let mirrored = winning[winning.len() - backward.len()..].iter();
        mirrored.map(|earlier| space.complements(earlier, run).map(Arc::new)).collect::<Result<_, _>>()?
    } else {
        backward.into_iter().rev().collect()
    };
    let after_each_jump: Vec<&Frontier<W>> =
        winning.iter().rev().chain(later.iter().map(|later| &**later)).skip(1).collect();
    // Narrow numbers take half the memory traffic, and nearly always do.
    match count::<W, u64>(&after_each_jump, space, run) {
        Err(Stop::Overflow) => count::<W, u128>(&after_each_jump, space, run),
        counted => counted,
    }
}

trait Count: Copy + Default + Send + Sync + PartialEq + From<u8> + Into<u128> + TryFrom<u128> {}

impl Count for u64 {}
impl Count for u128 {}

fn count<W: Word, C: Count>(
    after_each_jump: &[&Frontier<W>],
    space: &Space<W>,
    run: &Run,
) -> Result<AnyLength, Stop>
where
    Wrapping<C>: AddAssign + SubAssign,
{
    let (mut layer, mut winning_positions) = (Layer::<W, C>::start(space, run)?, vec![1]);
    for candidates in after_each_jump {
        layer = layer.next(candidates, space, run)?;
        winning_positions.push(layer.rows.len() as u64);
    }
    let (mut by_moves, mut total) = (BTreeMap::new(), 0u128);
    for (position, rows) in layer.entries() {
        let mut images: Vec<W> = space.images(position).collect();
        images.sort_unstable();
        images.dedup();
        for (moves, ways) in
            (layer.fewest_moves..).zip(layer.row(rows, 0)).filter(|(_, ways)| ways.0 != C::default())
        {
            let ways = ways.0.into().checked_mul(images.len() as u128).ok_or(Stop::Overflow)?;
            total = total.checked_add(ways).ok_or(Stop::Overflow)?;
            *by_moves.entry(moves).or_default() += ways;
        }
    }
    Ok(AnyLength { by_moves, total, winning_positions })
}

/// Where a position's counts are. First comes the sum of its ways, which no other count passes, so that only it
/// needs checking for overflow. Then come the row of all ways, and one for each peg of `landed`.
#[derive(Clone, Copy)]
struct Rows<W> {
    landed: W,
    piece: u32,
    first: u32,
}

/// A position in a map, whose own hash would see little but the first holes.
#[derive(PartialEq, Eq)]
struct Key<W>(W);

impl<W: Word> Hash for Key<W> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.mixed());
    }
}

struct Piece<W, C> {
    entries: Vec<(W, Rows<W>)>,
    counts: Vec<Wrapping<C>>,
}

/// The winning positions after some number of jumps.
struct Layer<W, C> {
    pieces: Vec<Piece<W, C>>,
    rows: Map<Key<W>, Rows<W>>,
    /// A row has this many counts, the first for `fewest_moves`.
    width: usize,
    fewest_moves: u32,
}

impl<W: Word, C: Count> Layer<W, C>
where
    Wrapping<C>: AddAssign + SubAssign,
{
    fn start(space: &Space<W>, run: &Run) -> Result<Layer<W, C>, Stop> {
        let landed = W::from_holes(space.problem.moving_peg().into_iter().collect());
        let entries = vec![(W::from_holes(space.problem.start()), Rows { landed, piece: 0, first: 0 })];
        Layer::new(vec![Piece { entries, counts: vec![Wrapping(1.into()); 3] }], 1, 0, run)
    }

    fn new(
        pieces: Vec<Piece<W, C>>,
        width: usize,
        fewest_moves: u32,
        run: &Run,
    ) -> Result<Layer<W, C>, Stop> {
        let len = pieces.iter().map(|piece| piece.entries.len()).sum();
        run.reserve(MAP_SPACING * len * size_of::<(W, Rows<W>)>())?;
        let mut rows = Map::with_capacity_and_hasher(len, Default::default());
        for piece in &pieces {
            run.check()?;
            rows.extend(piece.entries.iter().map(|&(position, own)| (Key(position), own)));
        }
        Ok(Layer { pieces, rows, width, fewest_moves })
    }

    fn entries(&self) -> impl Iterator<Item = (W, Rows<W>)> + '_ {
        self.pieces.iter().flat_map(|piece| &piece.entries).copied()
    }

    fn total(&self, rows: Rows<W>) -> C {
        self.pieces[rows.piece as usize].counts[rows.first as usize].0
    }

    fn row(&self, rows: Rows<W>, place: usize) -> &[Wrapping<C>] {
        &self.pieces[rows.piece as usize].counts[rows.first as usize + 1 + place * self.width..][..self.width]
    }

    /// Those of `candidates` that a jump from this layer reaches.
    fn next(&self, candidates: &Frontier<W>, space: &Space<W>, run: &Run) -> Result<Layer<W, C>, Stop> {
        let is_unused =
            |column: usize| self.entries().all(|(_, rows)| self.row(rows, 0)[column].0 == C::default());
        let advance = Advance {
            before: self,
            unused: (0..self.width).take_while(|&column| is_unused(column)).count(),
            space,
            symmetries: space.problem.symmetries(),
        };
        let pull = |(number, positions): (usize, &[W])| {
            let counts = Vec::with_capacity(positions.len() * USUAL_ROWS * advance.width());
            let mut piece = Piece { entries: Vec::with_capacity(positions.len()), counts };
            let mut arrivals = Vec::new();
            for some in positions.chunks(TOGETHER) {
                advance.find_arrivals(some, &mut arrivals);
                for alike in arrivals.chunk_by(|a, b| a.position == b.position) {
                    advance.pull(alike, (number as u32, &mut piece))?;
                }
            }
            run.check().map(|()| piece)
        };
        let effort = space.tuning.costs.successor * space.problem.board().holes().len() as f32;
        // In order, neighbours come from neighbours, whose rows are then in the cache.
        let mut sorted: Vec<W> = candidates.iter().collect();
        sorted.par_sort_unstable();
        let pieces = Frontier::from(sorted)
            .pieces(effort, &space.tuning.sweeping)
            .enumerate()
            .map(pull)
            .collect::<Result<_, _>>()?;
        Layer::new(pieces, advance.width(), self.fewest_moves + advance.unused as u32, run)
    }
}

/// One jump, from a layer to the next.
struct Advance<'a, W, C> {
    before: &'a Layer<W, C>,
    /// The leading columns that are zero throughout the layer before.
    unused: usize,
    space: &'a Space<W>,
    symmetries: Vec<Symmetry>,
}

/// A jump into a position.
#[derive(Clone, Copy)]
struct Arrival<W, C> {
    position: W,
    landing: Hole,
    /// Those of the representative of the position that it is from, their total, and where the peg stands there.
    source: Rows<W>,
    total: C,
    origin: Hole,
}

impl<W: Word, C: Count> Advance<'_, W, C>
where
    Wrapping<C>: AddAssign + SubAssign,
{
    fn width(&self) -> usize {
        self.before.width - self.unused + 1
    }

    /// Lists the jumps from the layer before into `positions`, in order of those and then of their landings. Each
    /// look-up misses the cache, so they are made in loops of their own, where they overlap.
    fn find_arrivals(&self, positions: &[W], arrivals: &mut Vec<Arrival<W, C>>) {
        let (jumps, mut undone) = (self.space.problem.board().jumps(), Vec::new());
        for &position in positions {
            self.space.each_reduced_jump(End::Backward, position, |jump, source, symmetry| {
                let Jump { from: landing, to: origin, .. } = jumps[jump];
                undone.push((position, landing, source, self.symmetries[symmetry].hole(origin)));
            });
        }
        arrivals.clear();
        arrivals.extend(undone.into_iter().filter_map(|(position, landing, source, origin)| {
            let source = *self.before.rows.get(&Key(source))?;
            Some(Arrival { position, landing, origin, source, total: C::default() })
        }));
        arrivals.iter_mut().for_each(|arrival| arrival.total = self.before.total(arrival.source));
    }

    /// Adds to `piece` the position that all of `arrivals` are into.
    fn pull(&self, arrivals: &[Arrival<W, C>], (number, piece): (u32, &mut Piece<W, C>)) -> Result<(), Stop> {
        let (position, jumps) = (arrivals[0].position, self.space.problem.board().jumps());
        let total = arrivals.iter().try_fold(0u128, |total, arrival| total.checked_add(arrival.total.into()));
        let total = total.and_then(|total| C::try_from(total).ok()).ok_or(Stop::Overflow)?;
        let place = piece.counts.len() as u32;
        piece.counts.push(Wrapping(total));
        let (width, first) = (self.width(), piece.counts.len());
        let (mut movers, mut landed) = (Holes::EMPTY, Holes::EMPTY);
        self.space.generator(End::Forward).each_jump(position, |jump, _| movers |= jumps[jump].from);
        piece.counts.resize(first + width, Wrapping(C::default()));
        for arrival in arrivals {
            self.add_ways(arrival, &mut piece.counts[first..][..width]);
            if movers.contains(arrival.landing) {
                landed |= arrival.landing;
                let row = first + landed.len() as usize * width;
                piece.counts.resize(row + width, Wrapping(C::default()));
                self.add_ways(arrival, &mut piece.counts[row..]);
            }
        }
        piece.entries.push((position, Rows { landed: W::from_holes(landed), piece: number, first: place }));
        Ok(())
    }

    /// Adds to `row` the ways that end with `arrival`.
    #[inline]
    fn add_ways(&self, arrival: &Arrival<W, C>, row: &mut [Wrapping<C>]) {
        let (Arrival { source, origin, .. }, landed) = (*arrival, arrival.source.landed.holes());
        let row_of = |place: usize| &self.before.row(source, place)[self.unused..];
        row[1..].iter_mut().zip(row_of(0)).for_each(|(sum, &ways)| *sum += ways);
        if landed.contains(origin) {
            let earlier_rows = landed.iter().take_while(|&hole| hole < origin).count();
            // These ways go on with their last move, and so have one fewer than was just assumed.
            for (column, &ways) in row_of(1 + earlier_rows).iter().enumerate() {
                row[column] += ways;
                row[column + 1] -= ways;
            }
        }
    }
}
