//! Problems that a naive search can confirm are too small to reach most of the search. These tunings take
//! them down its other paths.

use pegproof::Tuning;

/// Learns at once, chooses potentials for every stage, and shares out even the least work.
pub fn hasty() -> Tuning {
    let mut tuning = Tuning::default();
    let Tuning { schedule, sweeping, sharing, beaming, .. } = &mut tuning;
    (schedule.patience, schedule.free_effort) = (1, 6e6);
    (schedule.cold_ticks, schedule.first_ticks, schedule.tick_growth) = (20.0, 12.0, 0.0);
    (schedule.pool_positions, schedule.reserve_positions) = (3, 12);
    (sweeping.selection_positions, sweeping.shard_positions, sweeping.parallel_effort) = (20, 64, 2e3);
    (sweeping.stump_positions, sharing.trifle) = (3, 0.0);
    (sweeping.least_overrun, sweeping.overrun, sweeping.backward_bias) = ([10.0; 2], 2.0, 1.0);
    (sweeping.round_successors, sweeping.longest_trail, sharing.even_beams) = (3000.0, 30, 0.0);
    (sweeping.backward_pruning, sweeping.certified_potentials) = (f32::MAX, 40.0);
    (sharing.head_start, sharing.stretching_after, beaming.jump_width, beaming.move_width) = (0.0, 0.0, 1, 1);
    tuning
}

/// The same, but the backward end stays at the goals, so that the last move or the gains stand in for it,
/// and sweeps are their own certificates.
pub fn forward_only() -> Tuning {
    let mut tuning = hasty();
    (tuning.sweeping.backward_bias, tuning.sweeping.repeated_effort) = (f32::MAX, 0.0);
    tuning
}

/// The same, but the backward end does most of the growing, sweeps by jumps come first, and logs are shrunk.
pub fn backward_first() -> Tuning {
    let mut tuning = hasty();
    (tuning.sweeping.backward_bias, tuning.sweeping.shrinking, tuning.schedule.backward_share) =
        (0.2, 1e7, 2.0);
    (tuning.sharing.feasibility, tuning.sharing.feasibility_beams) = ([100.0; 2], 0.0);
    tuning
}
