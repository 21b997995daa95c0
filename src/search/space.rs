//! A problem's positions up to symmetry, and the moves between them.

use std::hint::select_unpredictable;

use super::frontier::Frontier;
use super::generator::{Chains, Generator, PARENTS, Visit};
use crate::board::{ByteMap, Holes, Jump, Problem, Symmetry, Word};
use crate::bound::End;
use crate::run::{Run, Stop};
use crate::tuning::Tuning;

/// A hexagon has this many.
const MOST_SYMMETRIES: usize = 12;

/// What every part of one search shares, and none changes.
pub(super) struct Space<W> {
    pub problem: Problem,
    pub tuning: Tuning,
    generators: [Generator<W>; 2],
    /// Every symmetry but the identity.
    symmetries: Vec<ByteMap<W>>,
    /// For each jump, the holes that its image flips under each symmetry, from the identity.
    jump_images: Vec<W>,
}

/// Room for [`Space::each_reduced_move`] to work in.
#[derive(Default)]
pub(super) struct Scratch<W> {
    chains: Vec<Chains<W>>,
    reduced: Vec<W>,
}

impl<W: Word> Space<W> {
    pub fn new(problem: &Problem, tuning: &Tuning) -> Space<W> {
        let board = problem.board();
        let table = |symmetry: &Symmetry| {
            ByteMap::new(board, W::EMPTY, |image, hole, peg| match peg {
                true => image | W::from_holes(Holes::from(symmetry.hole(hole))),
                false => image,
            })
        };
        let symmetries = problem.symmetries();
        let images =
            |&jump: &Jump| symmetries.iter().map(move |symmetry| W::from_holes(symmetry.holes(jump.holes())));
        Space {
            problem: problem.clone(),
            tuning: *tuning,
            generators: End::BOTH.map(|end| Generator::new(board, end)),
            symmetries: symmetries[1..].iter().map(table).collect(),
            jump_images: board.jumps().iter().flat_map(images).collect(),
        }
    }

    pub fn generator(&self, end: End) -> &Generator<W> {
        &self.generators[end as usize]
    }

    pub fn symmetries(&self) -> usize {
        1 + self.symmetries.len()
    }

    /// `position` and its images, not all different.
    #[inline]
    pub fn images(&self, position: W) -> impl Iterator<Item = W> + '_ {
        let images =
            self.symmetries.iter().map(move |table| table.fold(position, W::EMPTY, |all, &part| all | part));
        std::iter::once(position).chain(images)
    }

    pub fn all_images(&self, positions: &[W]) -> Vec<W> {
        let mut images = Vec::with_capacity(positions.len() * self.symmetries());
        positions.iter().for_each(|&position| images.extend(self.images(position)));
        images
    }

    /// The least of a position's images.
    #[inline]
    pub fn representative(&self, position: W) -> W {
        self.images(position).fold(position, W::min)
    }

    /// The representatives of the positions with pegs and holes exchanged.
    pub fn complements(&self, frontier: &Frontier<W>, run: &Run) -> Result<Frontier<W>, Stop> {
        let holes = W::from_holes(self.problem.board().holes());
        frontier.filtered(self.tuning.costs.successor, &self.tuning.sweeping, run, |some, complements| {
            complements.extend(some.iter().map(|&position| self.representative(position ^ holes)));
        })
    }

    /// Replaces each position by its representative.
    pub fn reduce(&self, positions: &mut [W]) {
        positions.iter_mut().for_each(|position| *position = self.representative(*position));
    }

    /// Visits each legal jump's place among the board's, the representative of its result, and the place of the
    /// symmetry that makes it that. Playing the jump's images on the position's spares mapping each result.
    #[inline(always)]
    pub fn each_reduced_jump(&self, end: End, position: W, mut visit: impl FnMut(usize, W, usize)) {
        let (mut images, symmetries) = ([W::EMPTY; MOST_SYMMETRIES], self.symmetries());
        images.iter_mut().zip(self.images(position)).for_each(|(slot, image)| *slot = image);
        self.generator(end).each_jump(position, |jump, result| {
            let flips = &self.jump_images[jump * symmetries..][..symmetries];
            let results = images.iter().zip(flips).map(|(&image, &flips)| image ^ flips).enumerate();
            let lesser = |a: (usize, W), b: (usize, W)| select_unpredictable(b.1 < a.1, b, a);
            let (symmetry, representative) = results.skip(1).fold((0, result), lesser);
            visit(jump, representative, symmetry);
        });
    }

    /// Like [`Generator::each_move`], with each result's representative.
    pub fn each_reduced_move<E>(
        &self,
        (end, parents): (End, &[W]),
        most_jumps: u32,
        Scratch { chains, reduced }: &mut Scratch<W>,
        visit: &mut impl Visit<W, E>,
    ) -> Result<(), E> {
        let generator = self.generator(end);
        if self.symmetries.is_empty() || most_jumps == 0 {
            return generator.each_move(parents, most_jumps, chains, visit);
        }
        parents.chunks(PARENTS).try_for_each(|parents| {
            reduced.clear();
            for &parent in parents {
                self.each_reduced_jump(end, parent, |_, result, _| reduced.push(result));
            }
            visit(1, reduced)?;
            if most_jumps == 1 {
                return Ok(());
            }
            generator.each_move(parents, most_jumps, chains, &mut |jumps, results| {
                if jumps == 1 {
                    return Ok(());
                }
                reduced.clear();
                reduced.extend(results.iter().map(|&result| self.representative(result)));
                visit(jumps, reduced)
            })
        })
    }
}
