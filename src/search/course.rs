//! A sweep in progress, with what has been found out about how it goes.

use super::sweep::Sweep;
use crate::board::Word;
use crate::bound::{End, Unit};
use crate::tuning::Effort;

#[derive(Clone)]
pub(super) struct Course<W> {
    pub sweep: Sweep<W>,
    /// For each end, the successors expected of a position.
    pub branching: [f32; 2],
    /// The effort of the sweep at the threshold before.
    pub precedent: Effort,
    /// Its own so far, lessons included.
    pub effort: Effort,
    /// Whether a forward growth had far more successors than expected.
    pub has_overrun: bool,
    pub beam: Option<Beam>,
}

#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub width: usize,
    /// The moves left that the potentials allow the forward frontier's positions: fewer than the threshold does.
    pub left: f32,
}

impl<W: Word> Course<W> {
    pub fn new(sweep: Sweep<W>) -> Course<W> {
        Course { sweep, branching: [1.0; 2], precedent: 0.0, effort: 0.0, has_overrun: false, beam: None }
    }

    pub fn with_threshold(&self, threshold: u32, lower_bound: u32) -> Course<W> {
        Course { sweep: self.sweep.with_threshold(threshold, lower_bound), effort: 0.0, ..*self }
    }

    /// The same, keeping only the `width` most promising positions of each forward frontier.
    pub fn narrowed(self, width: usize) -> Course<W> {
        Course { beam: Some(Beam { width, left: self.sweep.left() as f32 }), ..self }
    }

    /// A beam by jumps finds its way without potentials.
    pub fn may_learn(&self) -> bool {
        self.beam.is_none() || self.sweep.unit == Unit::Move
    }

    pub fn successors(&self, end: End) -> f32 {
        let size = self.sweep.frontier(end).len();
        let kept = self.beam.filter(|_| end == End::Forward).map_or(size, |beam| size.min(beam.width));
        kept as f32 * self.branching[end as usize]
    }
}
