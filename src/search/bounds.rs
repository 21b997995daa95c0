//! The bounds of one problem: its potentials, aimed and chosen for each stage of a sweep.

use std::sync::Arc;

use super::aim::{Aim, Ceilings, Mark};
use super::certificate::Against;
use super::frontier::Frontier;
use super::space::Space;
use super::store::{Deferred, Library};
use super::sweep::{Filter, Sweep};
use super::tutor::Tutor;
use crate::board::Word;
use crate::bound::{End, Gauge, Rule, Target, Unit, select};
use crate::run::{Run, Stop};
use crate::tuning::Effort;

pub(super) struct Bounds<W> {
    space: Arc<Space<W>>,
    pub library: Library,
    /// Stands in for the backward frontier before it has grown: the last move, or the gains.
    stand_in: Deferred<Target>,
    last_moves: Option<f32>,
    ceilings: [Ceilings<W>; 2],
    /// `None` where nothing more is to be learned.
    tutors: Option<[Tutor; 2]>,
    /// The effort of aiming.
    aiming: Effort,
}

impl<W: Word> Bounds<W> {
    pub fn new(space: &Arc<Space<W>>, library: Library) -> Bounds<W> {
        Bounds {
            space: Arc::clone(space),
            stand_in: Deferred::default(),
            last_moves: None,
            ceilings: Default::default(),
            tutors: Some(End::BOTH.map(|end| Tutor::new(end, &library, &space.tuning))),
            library,
            aiming: 0.0,
        }
    }

    /// The same problem's bounds with only the potentials of `library`, which learn no more.
    pub fn frozen(&self, library: Library) -> Bounds<W> {
        Bounds {
            stand_in: self.stand_in.clone(),
            last_moves: self.last_moves,
            tutors: None,
            ..Bounds::new(&self.space, library)
        }
    }

    pub fn aiming_effort(&self) -> Effort {
        self.aiming
    }

    pub fn learning_effort(&self) -> Effort {
        self.tutors.iter().flatten().map(Tutor::spent).sum()
    }

    /// The last lesson dropped this share of its frontier.
    pub fn note_lesson(&mut self, end: End, dropped: f32) {
        self.tutors
            .iter_mut()
            .for_each(|tutors| tutors[end as usize].note_lesson(dropped, &self.space.tuning));
    }

    pub fn note_growth(&mut self) {
        self.tutors.iter_mut().flatten().for_each(|tutor| tutor.note_growth(&self.space.tuning));
    }

    pub fn potentials(&self, end: End) -> usize {
        self.library.store(end).potentials().len()
    }

    /// The effort of every potential of `end` on one position.
    pub fn effort_per_position(&self, end: End) -> Effort {
        self.space.tuning.costs.row * self.library.store(end).tables().rows_per_position() as f32
    }

    /// The positions one move before the goals, if the circuit for them has been built.
    pub fn last_moves(&self) -> Option<f32> {
        self.last_moves
    }

    /// What the potentials of `end` are measured against.
    fn mark(&mut self, sweep: &Sweep<W>, end: End) -> Result<Mark<W>, Stop> {
        let (problem, windows) = (&self.space.problem, &self.library.windows);
        if !sweep.has_listed_goals() {
            let gains = || Ok(Some(Target::gains(problem.board(), windows, problem.goal().pegs())));
            self.stand_in.attempt(1, &self.space.tuning, gains)?;
            return Ok(Mark::Circuit(
                Against::Gains,
                Arc::clone(self.stand_in.get().expect("it was just built")),
            ));
        }
        Ok(match self.stand_in.get() {
            Some(last_move) if self.may_use_last_move(sweep, end) => {
                Mark::Circuit(Against::LastMove, Arc::clone(last_move))
            }
            _ => Mark::Frontier(Arc::clone(sweep.frontier(end.opposite()))),
        })
    }

    fn may_use_last_move(&self, sweep: &Sweep<W>, end: End) -> bool {
        let is_at_goals = end == End::Forward && sweep.depth(End::Backward) == 0;
        is_at_goals && self.library.unit == Unit::Move && self.space.problem.has_few_goals()
    }

    /// Calls `job` with the potentials of `end`, aimed at the other end.
    fn aimed<T>(
        &mut self,
        sweep: &Sweep<W>,
        end: End,
        run: &Run,
        job: impl FnOnce(&Aim<W>) -> T,
    ) -> Result<T, Stop> {
        let mark = self.mark(sweep, end)?;
        let (ceilings, store) = (&mut self.ceilings[end as usize], self.library.store(end));
        self.aiming += self.space.tuning.costs.row * ceilings.rows_to_aim(store, &mark, &self.space);
        Ok(job(&ceilings.aim(store, &mark, &self.space, run)?))
    }

    /// A filter that drops nothing.
    pub fn no_filter(&self, sweep: &Sweep<W>) -> Filter {
        let against = if sweep.has_listed_goals() { Against::Frontier } else { Against::Gains };
        let sieve = crate::bound::Sieve::new(self.library.store(End::Forward).tables_of(&[]), []);
        Filter { sieve, potentials: Vec::new(), against }
    }

    /// Every potential from place `first` on.
    pub fn filter_from(
        &mut self,
        sweep: &Sweep<W>,
        end: End,
        first: usize,
        left: f32,
        run: &Run,
    ) -> Result<Filter, Stop> {
        if self.potentials(end) == 0 {
            return Ok(self.no_filter(sweep));
        }
        self.aimed(sweep, end, run, |aim| aim.filter_from(first, left))
    }

    /// Up to `most` potentials that between them drop most of `samples`, which stand for `positions`.
    pub fn choose(
        &mut self,
        sweep: &Sweep<W>,
        (end, left): (End, f32),
        (samples, positions): (&[W], f32),
        most: usize,
        run: &Run,
    ) -> Result<Filter, Stop> {
        let (chosen, filter) = self.aimed(sweep, end, run, |aim| {
            let chosen = select(&aim.filter_from(0, left).sieve, samples, most);
            let filter = aim.filter(chosen.iter().map(|&(place, _)| place).collect(), left);
            (chosen, filter)
        })?;
        for (place, dropped) in chosen {
            self.library.stores[end as usize]
                .credit(place, dropped as f32 * positions / samples.len() as f32);
        }
        Ok(filter)
    }

    /// The forward end's potentials from place `first` on.
    pub fn gauge_from(
        &mut self,
        sweep: &Sweep<W>,
        first: usize,
        left: f32,
        run: &Run,
    ) -> Result<Gauge, Stop> {
        self.aimed(sweep, End::Forward, run, |aim| aim.gauge_from(first, left))
    }

    /// Whether a lesson is worth its cost, after `searched` has gone into the search and with a frontier whose
    /// growth would take `growth`. It builds the circuits for one if they have become affordable.
    pub fn is_lesson_due(
        &mut self,
        sweep: &Sweep<W>,
        end: End,
        searched: Effort,
        growth: Effort,
        run: &Run,
    ) -> Result<bool, Stop> {
        let Some(tutors) = &self.tutors else { return Ok(false) };
        let (problem, tuning) = (&self.space.problem, &self.space.tuning);
        let images = sweep.frontier(end.opposite()).len() * self.space.symmetries();
        let passes = Tutor::effort_of_passes(sweep.frontier(end).len(), images, &self.library, tuning);
        let most_sums =
            tutors[end as usize].affordable_sums((searched, growth), passes, &self.library, tuning);
        let Library { unit, windows, rule, .. } = &mut self.library;
        rule.attempt(most_sums, tuning, || Rule::new(problem.board(), windows, *unit, most_sums, run))?;
        let Some(spare_sums) = rule.get().and_then(|rule| most_sums.checked_sub(rule.sums())) else {
            return Ok(false);
        };
        if self.may_use_last_move(sweep, end) {
            let last_move = || {
                let goals = problem.listed_goals().expect("there are few");
                Target::last_move(problem.board(), &self.library.windows, &goals, most_sums, run)
            };
            self.stand_in.attempt(most_sums, tuning, last_move)?;
            self.last_moves =
                self.last_moves.or_else(|| self.stand_in.get().map(|target| target.positions()));
        }
        Ok(Tutor::target_sums(&self.mark(sweep, end)?, &self.space) <= spare_sums)
    }

    /// Learns potentials that drop positions of `frontier`, which has `left` moves left.
    pub fn learn(
        &mut self,
        sweep: &Sweep<W>,
        end: End,
        (frontier, left): (&Frontier<W>, f32),
        random: &mut fastrand::Rng,
        run: &Run,
    ) -> Result<(), Stop> {
        let mark = self.mark(sweep, end)?;
        let aim = self.ceilings[end as usize].aim(self.library.store(end), &mark, &self.space, run)?;
        let tutor = &mut self.tutors.as_mut().expect("a lesson was due")[end as usize];
        let learned = tutor.teach((&self.library, &aim), (frontier, left), &self.space, random, run)?;
        run.report().potentials += learned.len();
        self.library.stores[end as usize].add(learned);
        // Aiming these is part of the lesson's effort, not the search's.
        self.ceilings[end as usize].aim(self.library.store(end), &mark, &self.space, run)?;
        Ok(())
    }
}
