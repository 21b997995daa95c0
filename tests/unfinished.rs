//! What a proof that meets a limit still gives. The limit is tied to the run's progress, not to a clock.

mod common;

use pegproof::{Attempt, Claim, Phase, Progress, Run, Solver, Stop, Unfinished, UpTo, Wanted};

/// French c1 to e1 takes 20 moves, and each phase of its proof is long enough for the guard to be asked.
fn stopped_when(is_over: impl Fn(Progress) -> bool + Send + Sync + 'static) -> Unfinished {
    let problem = common::single_vacancy("french", "c1", "e1");
    let run = Run::new().memory_guard(move |progress, _| !is_over(progress));
    match Solver::default().prove(&problem, Wanted::default(), None, &run).unwrap() {
        Attempt::Unfinished(part) => *part,
        Attempt::Proved(_) => panic!("the limit was not met"),
    }
}

#[test]
fn the_log_proves_the_whole_bound_that_the_search_reached() {
    for bound in [18, 19, 20] {
        let part =
            stopped_when(move |progress| progress.phase == Phase::Searching && progress.lower_bound >= bound);
        assert!(part.stopped.cause == Stop::Memory && part.stopped.lower_bound >= bound);
        assert_eq!(part.log.unwrap().proved.claim, Claim::AtLeast(part.stopped.lower_bound));
    }
}

#[test]
fn counts_that_cannot_be_checked_are_still_given() {
    let part = stopped_when(|progress| progress.phase == Phase::Checking);
    assert_eq!((part.counts[0], part.counts.len()), ((UpTo::Identity, 2_418_256), 4));
    assert_eq!(part.answer.unwrap().solved().unwrap().len(), 20);
    assert!(part.log.is_none_or(|log| !matches!(log.proved.claim, Claim::Counts(..))));
}
