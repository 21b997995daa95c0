//! Every number that steers the search. They change its speed and its logs, never its answers.

/// Work, counted rather than timed so that runs repeat. One unit is roughly a nanosecond of one core.
pub type Effort = f32;

/// How the search spends its time. The defaults were tuned by benchmark; the fields may change in any release.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// Estimates of what things cost.
    pub costs: Costs,
    /// When to learn potentials.
    pub schedule: Schedule,
    /// How to learn them.
    pub learning: Learning,
    /// How a sweep chooses its stages.
    pub sweeping: Sweeping,
    /// How time is shared between the lower bound, the upper bound and the question of any solution at all.
    pub sharing: Sharing,
    /// How beams look for solutions.
    pub beaming: Beaming,
}

impl Tuning {
    /// Spends seconds, not milliseconds, to make proof logs with few positions and few potentials.
    pub fn compact() -> Tuning {
        let mut tuning = Tuning::default();
        let Tuning { schedule, sweeping, sharing, .. } = &mut tuning;
        (schedule.cold_ticks, schedule.first_ticks, schedule.tick_growth) = (300.0, 500.0, 0.0);
        (schedule.patience, schedule.free_effort) = (2, 2e10);
        (sweeping.backward_bias, sweeping.outlook, sweeping.backward_pruning) = (1.0, 0.0, f32::MAX);
        (sweeping.certified_potentials, sweeping.shrinking) = (f32::MAX, 3e9);
        (sharing.improving, sharing.last_sweep, sharing.at_limit) = ([0.0; 2], 0.0, 0.0);
        tuning
    }
}

/// Declares a group of tunables, each beside its default.
macro_rules! tunables {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty = $default:expr,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$doc])* pub $field: $kind,)*
        }

        impl Default for $name {
            fn default() -> $name {
                $name { $($field: $default,)* }
            }
        }
    };
}

tunables! {
    /// The [`Effort`] of each kind of work.
    Costs {
        /// Generating a successor, and removing it if it is a duplicate.
        successor: Effort = 25.0,
        /// Finding one of its mirror images.
        image: Effort = 3.0,
        /// The successors generated for each last move, which can have many routes.
        routes: f32 = 30.0,
        /// Adding one table row of 32 potentials.
        row: Effort = 2.5,
        /// The share of a filter's rows that are added: most positions are duplicates, or are dropped early.
        sifted_share: f32 = 0.25,
        /// Setting up a sweep, however small.
        setting_up: Effort = 2e6,
        /// One sum of a circuit, in one tick of the learner.
        sum: Effort = 7.0,
        /// One window's samples and entries, in one tick of the learner.
        window: Effort = 1200.0,
    }
}

tunables! {
    /// When a lesson is due, and how long it is.
    Schedule {
        /// Learning for the forward end may take this share of the effort of searching.
        forward_share: f32 = 1.0,
        /// The same for the backward end.
        backward_share: f32 = 0.1,
        /// The search counts as having begun with this much effort, since the first lessons gain most.
        advance: Effort = 8e6,
        /// What is learned from a frontier also thins the next ones, so its growth counts this many times.
        horizon: f32 = 3.0,
        /// A lesson is given only if that much growth would take this many times its effort.
        payback: f32 = 0.6,
        /// However small a frontier is, lessons go on until this many in a row have dropped nothing.
        patience: usize = 0,
        /// Those lessons end for good when an end has spent this much.
        free_effort: Effort = 0.0,
        /// Ticks in a lesson that starts from nothing.
        cold_ticks: f32 = 120.0,
        /// The share of a frontier that a lesson is expected to drop is what the last did, times this for each growth since.
        recovery: f32 = 1.5,
        /// Ticks in the first lesson that does not.
        first_ticks: f32 = 100.0,
        /// Ticks grow as this power of the batches learned, since a longer search makes precision worth more.
        tick_growth: f32 = 0.33,
        /// As potentials get better, what they spare is nearer their limits, and coarse steps lose more than they gain.
        /// So a batch's steps shrink as one of these powers, in turn, of the lessons so far. Some stay coarse, to explore.
        refinements: [f32; 2] = [0.0, 0.7],
        /// Those lessons are counted in units of this many batches.
        refinement_batches: f32 = 4.0,
        /// Noise adds up along a move, so steps shrink too with a rule of more sums than this.
        coarse_sums: f32 = 5000.0,
        /// They do so as this power of its size.
        size_refinement: f32 = 0.17,
        /// Ticks take at least this share of the effort of a lesson's passes over the frontiers.
        ticks_share: f32 = 0.2,
        /// Early batches build on one another, so this many come for each that is learned side by side.
        batches_per_thread: usize = 4,
        /// One lesson that drops nothing may be bad luck, so the next is expected to drop at least this share.
        least_promise: f32 = 0.02,
        /// That hope is multiplied by this with each further such lesson on the same frontier.
        fading: f32 = 0.6,
        /// A circuit that proved too large is tried again once this many times the sums are affordable.
        retry_growth: usize = 2,
        /// Samples for each tick of a lesson.
        samples_per_tick: usize = 6,
        /// A lesson begins against this many positions of the opposite frontier, and may take in as many again.
        pool_positions: usize = 1500,
        /// Those come from this many. It must be more.
        reserve_positions: usize = 30_000,
        /// They are looked for this many times.
        pool_refills: usize = 3,
        /// The share of the lesson that is over by the last time.
        last_refill: f32 = 0.8,
        /// The potentials kept for the next problem on the same board, for each end.
        kept_potentials: usize = 64,
    }
}

tunables! {
    /// Gradient ascent on a batch of potentials.
    Learning {
        /// For lanes that start from nothing.
        cold: Annealing = Annealing { rates: [0.032, 0.0008], temperatures: [0.05, 0.002], delay: 6.0 },
        /// For lanes that start from a known potential.
        warm: Annealing = Annealing { rates: [0.01, 0.0008], temperatures: [0.03, 0.0025], delay: 6.0 },
        /// The share of the ticks in which lanes keep to their seeds.
        seeded_share: f32 = 0.4,
        /// How fast a sample's weight falls with each hole in which it differs from the seed.
        nearness: f32 = 0.75,
        /// In moves, how gradually a sample goes from spared to dropped.
        blur: f32 = 0.17,
        /// In moves, the margin at which a sample counts as half dropped.
        margin: f32 = 0.03,
        /// Fresh samples at each tick.
        minibatch: usize = 96,
        /// Adam's decay rate for the gradient's mean.
        momentum: f32 = 0.86,
        /// The same for its square.
        square_momentum: f32 = 0.85,
        /// Added to that square, so that an entry which hardly matters hardly moves.
        least_square: f32 = 5e-6,
        /// Adam's first steps move every entry by the full rate, which would undo a good start.
        warm_up_ticks: f32 = 4.0,
        /// How much sharper the target's maximum is than the step's.
        target_sharpness: f32 = 2.0,
        /// A gate passes its weight back only once it has gathered this much.
        least_weight: f32 = 0.02,
    }
}

impl Learning {
    /// The same with smaller steps, which start at `grain` times these. They polish a potential more than they change it.
    pub(crate) fn finer(self, grain: f32) -> Learning {
        let (root, Annealing { rates, temperatures, delay }) = (grain.sqrt(), self.warm);
        let finer = |[first, last]: [f32; 2]| [first * grain, last * root];
        Learning {
            warm: Annealing { rates: finer(rates), temperatures: finer(temperatures), delay: delay * root },
            seeded_share: self.seeded_share * root,
            blur: self.blur * root,
            ..self
        }
    }
}

/// How the learner cools: it stays warm for long, and then cools quickly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Annealing {
    /// Adam's rate, at the start and at the end.
    pub rates: [f32; 2],
    /// In moves, how soft a maximum is, at the start and at the end.
    pub temperatures: [f32; 2],
    /// Cooling follows this power of the progress.
    pub delay: f32,
}

impl Annealing {
    /// The last values are for a lesson of this many ticks. A longer one ends finer.
    const USUAL_TICKS: f32 = 100.0;

    /// The rate and the temperature.
    pub(crate) fn at(self, tick: usize, ticks: usize) -> (f32, f32) {
        let cooled = (tick as f32 / ticks as f32).powf(self.delay);
        let fineness = (Annealing::USUAL_TICKS / ticks as f32).sqrt();
        let between = |[first, last]: [f32; 2]| first * (last * fineness / first).powf(cooled);
        (between(self.rates), between(self.temperatures))
    }
}

tunables! {
    /// The choices within a sweep.
    Sweeping {
        /// A sweep by moves grows backward only if that is this many times cheaper than growing forward.
        backward_bias: f32 = 8.0,
        /// It may also do so for this share of the effort of the sweep before, so as to do it early.
        outlook: f32 = 0.25,
        /// The backward frontier is pruned between its growths if that takes this share of a forward growth.
        backward_pruning: f32 = 0.07,
        /// With more last moves than this it stays at the goals: their circuit teaches better than a pool of them would.
        most_last_moves: f32 = 2e5,
        /// Later sweeps start from the first one's last forward frontier that had no more positions than this.
        stump_positions: usize = 30_000,
        /// A growth is given up and reconsidered when it has this many times the successors expected.
        overrun: f32 = 6.0,
        /// It is never given up below this many, forward and backward.
        least_overrun: [f32; 2] = [50_000.0, 10_000.0],
        /// Last moves can be past counting, so listing them is given up at this multiple of what the backward end may take.
        last_move_overrun: f32 = 1.0,
        /// A growth with more successors than this is made in rounds, each freed of its duplicates before the next.
        round_successors: f32 = 5e8,
        /// Most vast sweeps refute, so one frees its earlier frontiers once they have this many positions. If its ends
        /// do meet, it is repeated.
        longest_trail: usize = 1 << 27,
        /// Choosing among the potentials pays for at least this many positions.
        selection_positions: usize = 15_000,
        /// The choice is made on one position in this many.
        sampling: usize = 16,
        /// The fewest and the most samples that it is made on.
        selection_samples: [usize; 2] = [1 << 10, 1 << 15],
        /// Positions that are checked for duplicates together, in a table that fits the second-level cache.
        shard_positions: usize = 1 << 13,
        /// In tracing, undoing moves is given up at this many positions for each that it might rule out.
        undoing: usize = 8,
        /// Less effort than this is not shared among threads.
        parallel_effort: Effort = 1e5,
        /// A certificate has at most this many times the fourth root of the positions expanded in potentials.
        certified_potentials: f32 = 6.0,
        /// A sweep that took more effort than this is its own certificate, and is not repeated to make a shorter one.
        repeated_effort: Effort = 2e10,
        /// Unless that certificate would have more table entries than this, times the root of its effort over that one.
        certified_entries: usize = 1 << 20,
        /// The effort of trying a certificate without each of its potentials in turn.
        shrinking: Effort = 0.0,
    }
}

tunables! {
    /// Each task's effort, as a multiple of that on the lower bound.
    Sharing {
        /// Only the lower bound is worked on until it has had this much, which settles small problems.
        head_start: Effort = 1e6,
        /// It also goes first while its next stage takes under this share of its effort so far, since that may settle the problem.
        trifle: f32 = 0.05,
        /// A share grows from its first value to its last, by the first again for each of this much effort.
        ramp: Effort = 1e8,
        /// Deciding by jumps whether there is any solution, until one is known. Beams soon solve most solvable
        /// problems, so one that lasts is probably impossible.
        feasibility: [f32; 2] = [1.0, 20.0],
        /// Of that, the share for beams rather than for the complete sweep.
        feasibility_beams: f32 = 0.12,
        /// Up to this effort they have as much as the complete sweep, since they may spare it its first lessons.
        even_beams: Effort = 6e7,
        /// Looking for a shorter solution, where one minimal solution is all that is wanted.
        improving: [f32; 2] = [0.4, 2.0],
        /// The same when the bounds are one apart. The complete sweep then settles it either way, and a beam only
        /// if there is a shorter solution.
        last_sweep: f32 = 0.4,
        /// The same in the last sweep under a limit on moves, which is mostly set so as to be refuted.
        at_limit: f32 = 0.1,
        /// Stretches of the best solution are solved again once beams have had this much effort.
        stretching_after: Effort = 5e8,
        /// They then get this multiple of the beams' effort.
        stretching: f32 = 0.25,
    }
}

tunables! {
    /// Beams: how wide they are, and what they prefer.
    Beaming {
        /// The narrowest beam by jumps.
        jump_width: usize = 24,
        /// The narrowest beam by moves.
        move_width: usize = 100,
        /// Each beam is this many times as wide as the one before.
        widening: f32 = 3.5,
        /// A beam's potentials let through this many successors for each of its places.
        oversampling: f32 = 25.0,
        /// It ranks by a soft maximum over the potentials, with this many powers of e to a move.
        ranking_sharpness: f32 = 1.3,
        /// In moves, what each peg counts against a position.
        peg: f32 = 0.22,
        /// The same for each peg's squared distance from the middle, or from the goal: by moves, and by jumps.
        spreads: [f32; 2] = [0.02, 0.06],
        /// For each empty hole beside a peg.
        halo: f32 = 0.17,
        /// For each peg with no other beside it.
        isolation: f32 = 0.16,
        /// What counts for it: each peg that is where the goal has one, times the share of the pegs that are to stay.
        placed: f32 = 2.0,
        /// Each empty hole where two links meet. A link is a peg between two empty holes, ready to be jumped.
        joint: f32 = 0.13,
        /// Each hole of the largest web of links.
        web: f32 = 0.16,
        /// Each legal jump to the end of a link.
        opening: f32 = 0.045,
        /// A stretch has at least this share of the solution's moves.
        shortest_stretch: f32 = 0.3,
        /// And at most this share.
        longest_stretch: f32 = 0.7,
        /// A stretch's beam has this share of the width of a whole one.
        stretch_width: f32 = 0.03,
    }
}
