//! The false logs in `tests/forged`. Each is named for the fault that would let a checker accept it.

use std::collections::BTreeSet;
use std::fs;

use pegproof::Rejection::{self, *};

use crate::logs::{AFTER_THE_END, bad_solution, check_bytes};

/// Stage `number` is said to leave no position.
fn not_empty(number: usize, found: u64) -> Rejection {
    StageSize { number, declared: 0, found }
}

#[test]
fn each_is_rejected_for_its_own_reason() {
    let grown = "must be against the frontier, since the backward end has grown";
    let reasons = [
        ("backward-drop-at-the-limit", not_empty(1, 1)),
        ("backward-frontier-without-mirror-images", StageSize { number: 6, declared: 100, found: 110 }),
        ("diagonal-jump-ignored", not_empty(1, 1)),
        ("drop-at-the-limit", not_empty(1, 1)),
        ("dropped-continuation", not_empty(1, 1)),
        ("empty-list-of-stages", Unfinished),
        ("entries-past-16-bits", Limit("a potential's largest entries total more than 65,535")),
        ("false-parity-set", ParitySet(1)),
        ("false-upper-bound", bad_solution("does not end at the goal")),
        ("first-move-free-without-a-moving-peg", bad_solution("has 2 moves, not 1")),
        ("forward-frontier-without-mirror-images", StageSize { number: 6, declared: 26, found: 29 }),
        ("free-move-by-another-peg", bad_solution("has 2 moves, not 0")),
        ("frontiers-meet", ShorterSolution(2)),
        ("goal-whose-images-have-other-starts", Unfinished),
        ("hole-127", not_empty(1, 1)),
        ("hole-64", not_empty(1, 1)),
        ("illegal-solution", bad_solution("is illegal at move 1")),
        ("jump-potential-as-move-potential", Step { potential: 0, step: 1, fall: 2 }),
        ("jumps-for-a-claim-on-moves", ByJumps),
        ("last-move-after-backward-growth", Stage { number: 2, why: grown }),
        (
            "last-move-at-the-backward-end",
            Stage { number: 1, why: "is backward, so it must be against the frontier" },
        ),
        ("last-move-without-the-move", not_empty(1, 1)),
        (
            "mirror-of-another-goal",
            Stage { number: 2, why: "mirrors, but the goal is not the start's complement" },
        ),
        ("missing-potential", Stage { number: 1, why: "names a potential that is not there" }),
        ("misstated-size", not_empty(2, 1)),
        ("one-move-written-as-two", ShorterSolution(1)),
        ("solution-slips-between-frontiers", Stage { number: 3, why: AFTER_THE_END }),
        ("start-is-the-goal", Stage { number: 1, why: AFTER_THE_END }),
        ("step-misses-a-loop", Step { potential: 0, step: 3, fall: 4 }),
        ("unfinished-sweep", Unfinished),
        ("vacancy-left-out", UnsweptVacancy),
        ("vacancy-whose-image-has-another-goal", UnsweptVacancy),
    ];
    let files =
        fs::read_dir("tests/forged").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let named: BTreeSet<String> = reasons.iter().map(|(name, _)| format!("{name}.proof")).collect();
    assert_eq!(files.collect::<BTreeSet<_>>(), named);
    for (name, why) in reasons {
        assert_eq!(check_bytes(fs::read(format!("tests/forged/{name}.proof")).unwrap()), Err(why), "{name}");
    }
}
