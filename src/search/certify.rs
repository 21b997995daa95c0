//! Makes a certificate of a sweep that the search has settled, mostly by repeating it with few potentials.

use std::sync::Arc;

use super::certificate::{Certificate, Stage};
use super::course::Course;
use super::guide::Guide;
use super::space::Space;
use super::store::{Library, Store};
use super::sweep::{Sweep, Yield};
use crate::board::Word;
use crate::bound::End;
use crate::hash::{Map, Set};
use crate::run::{Run, Stop};
use crate::tuning::Effort;

/// For each end. On any board, a log has room for twice as many.
const MOST_POTENTIALS: usize = 3500;

/// A complete sweep that the search has finished.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub threshold: u32,
    pub stages: Vec<Stage>,
    pub effort: Effort,
    /// What steered it: see [`Course::precedent`].
    pub precedent: Effort,
}

impl Record {
    pub fn of<W: Word>(course: &Course<W>) -> Record {
        let stages = course.sweep.stages().iter().filter(|stage| stage.matters).cloned().collect();
        Record {
            threshold: course.sweep.threshold(),
            stages,
            effort: course.effort,
            precedent: course.precedent,
        }
    }
}

/// A certificate for `threshold`, from what `guide` has learned. `records` are its sweeps, from the lowest.
pub(super) fn certify<W: Word>(
    space: &Arc<Space<W>>,
    guide: &Guide<W>,
    records: &[Record],
    threshold: u32,
    run: &Run,
) -> Result<Certificate, Stop> {
    let (library, tuning) = (&guide.bounds.library, &space.tuning.sweeping);
    let record = records.iter().find(|record| record.threshold >= threshold).cloned().unwrap_or_default();
    let precedent = record.precedent;
    if record.threshold == threshold && record.effort > tuning.repeated_effort {
        let entries = tuning.certified_entries as f32 * (record.effort / tuning.repeated_effort).sqrt();
        let original = Draft { record, library: library.clone(), expanded: guide.expanded };
        if original.used().len() <= (entries as usize / library.windows.entries()).min(2 * MOST_POTENTIALS) {
            return Ok(original.into_certificate());
        }
    }
    // The potentials that dropped least would take most of the file, and save the checker little.
    let most = (tuning.certified_potentials * (guide.expanded as f32).powf(0.25)) as usize;
    let repeat = |stores: [Store; 2]| {
        let mut guide = Guide::frugal(space, guide.bounds.frozen(Library { stores, ..library.clone() }));
        let mut course = Course::new(Sweep::new(space, library.unit, Yield::Verdict, threshold, run)?);
        course.precedent = precedent;
        guide.finish(&mut course, run)?;
        Ok(Draft { record: Record::of(&course), expanded: guide.expanded, library: guide.bounds.library })
    };
    let mut best = repeat(library.stores.each_ref().map(|store| store.best(most.min(MOST_POTENTIALS))))?;

    let (mut allowance, mut spared) = (tuning.shrinking, 0);
    while allowance > best.record.effort {
        let mut used = best.used();
        if spared >= used.len() {
            break;
        }
        // The least useful is tried first.
        used.sort_by(|&a, &b| best.credit(a).total_cmp(&best.credit(b)));
        used.remove(spared);
        let places =
            |end| used.iter().rev().filter(|used| used.0 == end).map(|used| used.1).collect::<Vec<_>>();
        let draft = repeat(End::BOTH.map(|end| best.library.store(end).only(&places(end))))?;
        allowance -= draft.record.effort + space.tuning.costs.setting_up;
        if draft.size() < best.size() {
            (best, spared) = (draft, 0);
        } else {
            spared += 1;
        }
    }
    Ok(best.into_certificate())
}

/// A potential, by its store and its place there.
type Used = (End, usize);

/// A sweep that could be the certificate.
struct Draft {
    record: Record,
    library: Library,
    expanded: usize,
}

impl Draft {
    /// In order of first use.
    fn used(&self) -> Vec<Used> {
        let mut seen = Set::default();
        let all = self
            .record
            .stages
            .iter()
            .flat_map(|stage| stage.potentials.iter().map(|&place| (stage.end, place)));
        all.filter(|&used| seen.insert(used)).collect()
    }

    fn credit(&self, (end, place): Used) -> f32 {
        self.library.store(end).credit_of(place)
    }

    /// A potential is worth leaving out if that adds, in proportion, under half as many positions.
    fn size(&self) -> f32 {
        (self.expanded as f32).powi(2) * (self.used().len() + 1) as f32
    }

    fn into_certificate(mut self) -> Certificate {
        let used = self.used();
        let numbers: Map<Used, usize> = used.iter().copied().zip(0..).collect();
        for stage in &mut self.record.stages {
            stage.potentials.iter_mut().for_each(|place| *place = numbers[&(stage.end, *place)]);
        }
        let Library { unit, windows, .. } = &self.library;
        let potential = |&(end, place): &Used| {
            let potential = &self.library.store(end).potentials()[place];
            if end == End::Forward { potential.clone() } else { potential.reversed(windows) }
        };
        Certificate {
            unit: *unit,
            windows: if used.is_empty() { Vec::new() } else { windows.holes().to_vec() },
            stages: self.record.stages,
            potentials: used.iter().map(potential).collect(),
        }
    }
}
