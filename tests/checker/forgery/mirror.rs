//! Forgeries of the stage that makes the backward frontier the forward one's complement.

use fastrand::Rng;
use pegproof::Rejection::*;
use pegproof::{Claim, Problem};
use serde_json::{Value, json};

use crate::common::random::small_boards;
use crate::game::Game;
use crate::logs::*;
use crate::random;

const GROW: &str = "grow forward frontier";
const MIRROR: &str = "mirror backward frontier";

fn by_jumps(log: Value, stages: &[&str], potentials: &[usize]) -> Value {
    let stages: Vec<Value> = stages.iter().map(|words| stage(words, 1, potentials)).collect();
    with(&with(&log, "/argument/unit", "jump"), "/argument/stages", stages)
}

#[test]
fn a_mirror_is_allowed_only_where_the_backward_end_is_one() {
    let complement = draft(2, &["xx.xxx"], json!({"holes": "c1"}), impossible());
    let why = "mirrors, but is not a backward stage one jump behind the forward end";
    for stages in
        [&[MIRROR][..], &[GROW, GROW, MIRROR], &[GROW, MIRROR, MIRROR], &[GROW, "mirror forward frontier"]]
    {
        rejects(&by_jumps(complement.clone(), stages, &[]), Stage { number: stages.len(), why });
    }
    let log = by_jumps(complement, &[GROW, MIRROR], &[]);
    rejects(
        &with(&log, "/argument/unit", "move"),
        Stage { number: 2, why: "mirrors, in an argument by moves" },
    );
    let why = "mirrors, but the goal is not the start's complement";
    for goal in [json!({"holes": "d1"}), json!({"holes": "c1 d1"}), json!({"pegs": 1})] {
        rejects(&with(&log, "/goal", goal), Stage { number: 2, why });
    }
    let mut every_vacancy = log;
    every_vacancy["vacancies"] = "a1 b1 c1 d1 e1 f1".into();
    rejects(&every_vacancy, Stage { number: 2, why });
    let one_jump = draft(2, &["xx."], json!({"holes": "c1"}), impossible());
    rejects(&by_jumps(one_jump, &[GROW, MIRROR], &[]), Stage { number: 2, why: PAST_THE_THRESHOLD });
}

#[test]
fn a_mirrored_sweep_finds_a_solution_exactly_if_there_is_one() {
    let (random, mut verdicts) = (&mut Rng::with_seed(1), [0; 2]);
    on_one_thread(|| {
        for board in small_boards() {
            for hole in board.holes() {
                let problem = Problem::single_vacancy(board.clone(), hole, hole).unwrap();
                let (mut game, jumps) = (Game::new(&problem), problem.jumps());
                let stages: Vec<&str> = [GROW, MIRROR].into_iter().cycle().take(jumps as usize).collect();
                let mut log = by_jumps(game.draft(2, impossible()), &stages, &[0]);
                let windows = random::windows(&game, random);
                log["argument"]["windows"] =
                    windows.iter().map(|window| game.names(window.clone(), " ")).collect();
                log["argument"]["potentials"] =
                    json!([potential(0, &random::entries(&game, &windows, 0, random))]);
                let is_solvable = game.naive.minimum().is_some();
                let expected = if is_solvable { Err(ShorterSolution(jumps)) } else { Ok(Claim::Impossible) };
                assert_eq!(repair(&mut log).map(|proved| proved.claim), expected, "{log}");
                verdicts[usize::from(is_solvable)] += 1;
            }
        }
    });
    assert!(verdicts.iter().all(|&count| count >= 20), "{verdicts:?}");
}
