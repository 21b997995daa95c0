//! Many positions, held in blocks that threads can share out.

use rayon::prelude::*;

use super::set::PositionSet;
use crate::board::Word;
use crate::run::{Run, Stop};
use crate::tuning::Sweeping;

const MOST_SHARDS: usize = 1 << 12;
/// Pieces of work for each thread, so that none waits long for another.
const PIECES_PER_THREAD: usize = 8;
/// The most positions in a piece. Limits are looked at between pieces.
const LARGEST_PIECE: usize = 1 << 14;
/// The positions that one block should give each shard, for gathering them to be worth a cache miss.
const SHARD_RUN: usize = 64;

/// Positions in no special order. Memory comes and goes a block at a time, so a limit is never passed by much.
#[derive(Clone, Default)]
pub(super) struct Frontier<W> {
    blocks: Vec<Vec<W>>,
    len: usize,
}

impl<W: Word> FromIterator<Vec<W>> for Frontier<W> {
    fn from_iter<I: IntoIterator<Item = Vec<W>>>(blocks: I) -> Frontier<W> {
        let blocks: Vec<Vec<W>> = blocks.into_iter().filter(|block| !block.is_empty()).collect();
        Frontier { len: blocks.iter().map(Vec::len).sum(), blocks }
    }
}

impl<W: Word> From<Vec<W>> for Frontier<W> {
    fn from(positions: Vec<W>) -> Frontier<W> {
        Frontier::from_iter([positions])
    }
}

impl<W: Word> Frontier<W> {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn blocks(&self) -> impl Iterator<Item = &[W]> {
        self.blocks.iter().map(|block| &block[..])
    }

    pub fn iter(&self) -> impl Iterator<Item = W> + '_ {
        self.blocks.iter().flatten().copied()
    }

    pub fn append(&mut self, other: Frontier<W>) {
        self.len += other.len;
        self.blocks.extend(other.blocks);
    }

    pub fn to_set(&self, run: &Run) -> Result<PositionSet<W>, Stop> {
        run.reserve(PositionSet::<W>::bytes(self.len))?;
        let mut set = PositionSet::default();
        set.reset(self.len);
        self.blocks().try_for_each(|block| run.check().map(|()| set.extend(block)))?;
        Ok(set)
    }

    /// Up to `most` positions spread evenly over the frontier, in a random order.
    pub fn sample(&self, most: usize, random: &mut fastrand::Rng) -> Vec<W> {
        let stride = self.len.div_ceil(most.max(1)).max(1);
        let (mut next, mut sample) = (random.usize(..stride), Vec::new());
        for block in &self.blocks {
            while let Some(&position) = block.get(next) {
                sample.push(position);
                next += stride;
            }
            next -= block.len();
        }
        random.shuffle(&mut sample);
        sample
    }

    /// The frontier cut into pieces of work, which takes `effort` for each position.
    pub fn pieces(&self, effort: f32, tuning: &Sweeping) -> impl IndexedParallelIterator<Item = &[W]> {
        let least = (tuning.parallel_effort / effort / 2.0) as usize;
        let even = self.len / (PIECES_PER_THREAD * rayon::current_num_threads());
        let size = even.max(least).clamp(1, LARGEST_PIECE);
        let pieces: Vec<&[W]> = self.blocks.iter().flat_map(|block| block.chunks(size)).collect();
        pieces.into_par_iter().with_min_len(if self.len / 2 < least { usize::MAX } else { 1 })
    }

    /// The positions that `keep` appends to its second argument, given some in its first.
    pub fn filtered(
        &self,
        effort: f32,
        tuning: &Sweeping,
        run: &Run,
        keep: impl Fn(&[W], &mut Vec<W>) + Sync,
    ) -> Result<Frontier<W>, Stop> {
        let filter = |piece: &[W]| run.check().map(|()| kept(piece, &keep));
        Ok(self.pieces(effort, tuning).map(filter).collect::<Result<Vec<_>, _>>()?.into_iter().collect())
    }

    /// Each position once, unless one of `known` has it or `keep` does not pass it on.
    pub fn distinct(
        self,
        known: &[&Frontier<W>],
        tuning: &Sweeping,
        run: &Run,
        keep: impl Fn(&[W], &mut Vec<W>) + Sync,
    ) -> Result<Frontier<W>, Stop> {
        self.by_shards(known, tuning, run, |ours, known, seen, fresh| {
            seen.reset(ours.iter().chain(known).map(|some| some.len()).sum());
            known.iter().for_each(|some| seen.extend(some));
            ours.iter().for_each(|some| seen.add(some, fresh));
            kept(fresh, &keep)
        })
    }

    /// The positions of `other` that are here too.
    pub fn common(self, other: &Frontier<W>, tuning: &Sweeping, run: &Run) -> Result<Frontier<W>, Stop> {
        self.by_shards(&[other], tuning, run, |ours, theirs, seen, _| {
            seen.reset(ours.iter().map(|some| some.len()).sum());
            ours.iter().for_each(|some| seen.extend(some));
            theirs.iter().copied().flatten().copied().filter(|&position| seen.contains(position)).collect()
        })
    }

    /// Splits both by hash into shards that fit the cache, and gives `settle` each shard of ours and of `others`,
    /// with a set and an empty list to work in.
    fn by_shards(
        self,
        others: &[&Frontier<W>],
        tuning: &Sweeping,
        run: &Run,
        settle: impl Fn(&[&[W]], &[&[W]], &mut PositionSet<W>, &mut Vec<W>) -> Vec<W> + Sync,
    ) -> Result<Frontier<W>, Stop> {
        let theirs: Vec<&[W]> = others.iter().flat_map(|other| other.blocks()).collect();
        let len = self.len + theirs.iter().map(|block| block.len()).sum::<usize>();
        let least = if len < tuning.shard_positions / 4 { 1 } else { 2 * rayon::current_num_threads() };
        let shards = (len / tuning.shard_positions).max(least).next_power_of_two().min(MOST_SHARDS);
        let both = [shard(self.blocks, shards, run)?, shard(theirs, shards, run)?];
        let one = |(set, list): &mut (PositionSet<W>, Vec<W>), shard: usize| {
            let [ours, theirs] = both
                .each_ref()
                .map(|blocks| blocks.iter().map(|block| block.shard(shard)).collect::<Vec<_>>());
            list.clear();
            run.check().map(|()| settle(&ours, &theirs, set, list))
        };
        let blocks: Result<Vec<_>, Stop> =
            (0..shards).into_par_iter().map_init(Default::default, one).collect();
        Ok(blocks?.into_iter().collect())
    }
}

fn kept<W: Word>(positions: &[W], keep: impl Fn(&[W], &mut Vec<W>)) -> Vec<W> {
    let mut kept = Vec::new();
    keep(positions, &mut kept);
    kept.shrink_to_fit();
    kept
}

/// Positions in order of their shards.
struct Sharded<W> {
    positions: Vec<W>,
    /// Shard `i` is `starts[i]..starts[i + 1]`.
    starts: Vec<usize>,
}

impl<W: Word> Sharded<W> {
    /// A counting sort.
    fn new(blocks: &[impl AsRef<[W]>], shards: usize) -> Sharded<W> {
        let shard = |position: W| position.mixed() as usize & (shards - 1);
        let all = || blocks.iter().flat_map(|block| block.as_ref());
        let mut starts = vec![0; shards + 1];
        all().for_each(|&position| starts[shard(position)] += 1);
        (1..=shards).for_each(|i| starts[i] += starts[i - 1]);
        let mut positions = vec![W::EMPTY; starts[shards]];
        all().for_each(|&position| {
            let start = &mut starts[shard(position)];
            *start -= 1;
            positions[*start] = position;
        });
        Sharded { positions, starts }
    }

    fn shard(&self, shard: usize) -> &[W] {
        &self.positions[self.starts[shard]..self.starts[shard + 1]]
    }
}

/// Small blocks are sharded together, or a shard would be gathered a position or two at a time.
fn shard<W: Word, B: AsRef<[W]> + Send>(
    blocks: Vec<B>,
    shards: usize,
    run: &Run,
) -> Result<Vec<Sharded<W>>, Stop> {
    let (mut groups, mut room): (Vec<Vec<B>>, usize) = (Vec::new(), 0);
    for block in blocks {
        if room == 0 {
            groups.push(Vec::new());
            room = (SHARD_RUN * shards).max(LARGEST_PIECE / 4);
        }
        room = room.saturating_sub(block.as_ref().len());
        groups.last_mut().expect("one was just added").push(block);
    }
    groups.into_par_iter().map(|group| run.check().map(|()| Sharded::new(&group, shards))).collect()
}
