//! Forgeries of a claim about every single vacancy.

use fastrand::Rng;
use pegproof::Rejection::*;
use pegproof::board::{Hole, Holes};
use pegproof::{Goal, Problem};
use serde_json::{Value, json};

use crate::common::naive::{Naive, bits};
use crate::common::random::small_boards;
use crate::game::Game;
use crate::logs::*;
use crate::random;

fn from_vacancies(mut log: Value, vacancies: &str) -> Value {
    log["vacancies"] = vacancies.into();
    log
}

#[test]
fn it_needs_one_empty_hole_and_a_claim_about_bounds() {
    let row = |start, goal| from_vacancies(draft(2, &[start], json!({"pegs": goal}), at_least(1)), "a1 b1");
    assert!(check(&repaired(row("xx.x", 1))).unwrap().every_vacancy);
    let needs_one = || malformed("`vacancies` needs a start with one empty hole and no moving peg");
    rejects(&row("xx..", 1), needs_one());
    rejects(&row("xxxx", 1), needs_one());
    let mut moving = row("xx.x", 1);
    moving["moving"] = "a1".into();
    rejects(&moving, needs_one());

    let needs_one_start = || malformed("`vacancies` does not go with counts or with `fewer_pegs`");
    rejects(&from_vacancies(example(2), "a1 b1 c1 d1"), needs_one_start());
    rejects(&with_fewer_pegs(row("xx.x", 2)), needs_one_start());
    rejects(&from_vacancies(example(1), "c1"), malformed("format 1 has no `vacancies`"));
    rejects(&with(&row("xx.x", 1), "/vacancies", "a1 a1"), malformed("a hole is unknown or repeated: `a1`"));
}

#[test]
fn whatever_is_accepted_holds_from_every_vacancy() {
    let (random, mut accepted, mut unswept, mut refuted) = (&mut Rng::with_seed(1), 0, 0, 0);
    on_one_thread(|| {
        for board in small_boards() {
            let holes: Vec<Hole> = board.holes().iter().collect();
            let finish = Goal::Exactly((*random.choice(&holes).unwrap()).into());
            for goal in [Goal::Pegs(1), Goal::Pegs(3), finish] {
                let from = |&hole: &Hole| Problem::new(board.clone(), board.holes() - hole, goal).unwrap();
                let best = holes.iter().filter_map(|hole| Naive::new(&from(hole)).minimum()).min();
                for _ in 0..4 {
                    let game = Game::new(&from(random.choice(&holes).unwrap()));
                    let bound = best.unwrap_or(3) + random.u32(0..=1);
                    let some = random.usize(1..=holes.len());
                    let vacancies: Holes =
                        random.choose_multiple(holes.iter().copied(), some).into_iter().collect();
                    let mut log =
                        from_vacancies(game.draft(2, at_least(bound)), &game.hole_list(bits(vacancies)));
                    let sets = random::parity_sets(&game, random);
                    log["argument"]["parity_sets"] = sets.iter().map(|&set| game.hole_list(set)).collect();
                    let shorter = best.filter(|&best| best < bound);
                    match repair(&mut log) {
                        Ok(proved) if proved.every_vacancy && shorter.is_none() => accepted += 1,
                        Err(ShorterSolution(moves)) if shorter == Some(moves) => refuted += 1,
                        Err(UnsweptVacancy) if vacancies != board.holes() => unswept += 1,
                        verdict => panic!("{verdict:?}, where the best is {best:?}: {log}"),
                    }
                }
            }
        }
    });
    assert!([accepted, unswept, refuted].iter().all(|&count| count >= 15), "{accepted} {unswept} {refuted}");
}
