//! The search, the counts, the lists and the proofs, against an exhaustive search on seeded random problems.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::naive::{Naive, Route};
use common::{random, tunings};
use pegproof::board::{Cell, Hole, Holes, Jump, Lattice};
use pegproof::{
    Answer, Attempt, Board, Claim, Goal, Outlook, Problem, Proof, Run, Solution, Solutions, Solver, Tuning,
    UpTo, Wanted,
};

fn routes(solution: &Solution) -> Vec<Route> {
    solution.moves().iter().map(|step| step.route().map(|hole| hole.index()).collect()).collect()
}

/// The kinds of case that a run of random problems has to meet to be worth anything.
#[derive(Debug, Default)]
struct Met {
    solved: u32,
    impossible: u32,
    own_mirror_image: u32,
    loop_through_start: u32,
    start_is_goal: u32,
    continued: u32,
    over_64_holes: u32,
    /// Logs with potentials in each kind of stage, by its unit, its end and what it is against.
    stages: BTreeMap<String, u32>,
}

impl Met {
    fn note_stages(&mut self, proof: &Proof) {
        let log: serde_json::Value = serde_json::from_str(&proof.log.text).unwrap();
        let (unit, stages) = (&log["argument"]["unit"], log["argument"]["stages"].as_array().unwrap());
        let pruning = stages.iter().filter(|stage| stage["potentials"].get(0).is_some());
        let kind = |stage: &serde_json::Value| {
            format!("{unit} {} {}", stage["end"], stage["against"]).replace('"', "")
        };
        pruning
            .map(kind)
            .collect::<BTreeSet<_>>()
            .into_iter()
            .for_each(|kind| *self.stages.entry(kind).or_default() += 1);
    }
}

fn prove(problem: &Problem, tuning: Tuning, wanted: Wanted, run: &Run) -> Proof {
    match Solver::with_tuning(tuning).prove(problem, wanted, None, run) {
        Ok(Attempt::Proved(proof)) => *proof,
        failure => panic!("{failure:?} for {problem:?}"),
    }
}

fn compare(problem: &Problem, tuning: Tuning, met: &mut Met) {
    let (mut naive, run, mut solver) = (Naive::new(problem), Run::new(), Solver::with_tuning(tuning));
    let minimum = naive.minimum();
    assert_eq!(solver.any_solution(problem, &run).unwrap().is_some(), minimum.is_some(), "{problem:?}");
    let one = solver.solve(problem, &run).unwrap().solved();
    assert_eq!(one.as_ref().map(|one| problem.moves_in(one)), minimum, "{problem:?}");

    // The checker replays the solution, so this also shows that it is legal.
    let short = prove(problem, tuning, Wanted { minimum_only: true, ..Wanted::default() }, &run);
    assert_eq!(short.log.proved.claim, minimum.map_or(Claim::Impossible, Claim::Minimum));
    met.note_stages(&short);
    let Some(minimum) = minimum else { return met.impossible += 1 };
    if let Some(fewer) = minimum.checked_sub(1) {
        let proof = prove(problem, tuning, Wanted::default(), &Run::new().max_moves(fewer));
        assert_eq!(
            (proof.answer, proof.log.proved.claim),
            (Answer::AtLeast(minimum), Claim::AtLeast(minimum))
        );
    }

    let Some(all) = naive.solutions(3000) else { return };
    let proof = prove(problem, tuning, Wanted::default(), &run);
    met.note_stages(&proof);
    let Claim::Counts(moves, counts) = proof.log.proved.claim else { panic!("{problem:?}") };
    let expected = naive.counts(&all);
    assert_eq!(
        (moves, [counts.all, counts.up_to_symmetry, counts.up_to_order, counts.up_to_route]),
        (minimum, expected),
        "{problem:?}"
    );
    assert!(all.contains(&routes(&one.unwrap())));
    compare_lists(&naive, &all, &proof.solutions.unwrap());

    met.solved += 1;
    met.own_mirror_image +=
        u32::from(minimum > 0 && expected[0] != expected[1] * naive.symmetries().len() as u128);
    met.loop_through_start += u32::from(all.iter().flatten().any(|route| route[1..].contains(&route[0])));
    met.start_is_goal += u32::from(minimum == 0);
    met.continued += u32::from(all.iter().any(|line| line.len() > minimum as usize));
    met.over_64_holes += u32::from(problem.board().holes().len() > 64 && minimum > 0);
}

fn compare_lists(naive: &Naive, all: &[Vec<Route>], solutions: &Solutions) {
    let (names, run) = (naive.class_names(all), Run::new());
    let longest = |moves: &mut dyn Iterator<Item = &Route>| {
        moves.map(|route| route.len() as u32 - 1).max().unwrap_or(0)
    };
    assert_eq!(solutions.longest_sweep(), longest(&mut all.iter().flatten()));
    assert_eq!(solutions.longest_finishing_sweep(), longest(&mut all.iter().filter_map(|line| line.last())));
    for (kind, up_to) in UpTo::ALL.into_iter().enumerate() {
        let listed: Vec<_> = solutions.list(up_to, &run).unwrap().map(|solution| routes(&solution)).collect();
        let mut classes: Vec<_> =
            naive.class_names(&listed).into_iter().map(|names| names[kind].clone()).collect();
        classes.sort();
        assert!(
            classes.iter().eq(names.iter().map(|names| &names[kind]).collect::<BTreeSet<_>>()),
            "{up_to:?}"
        );
    }
    let mut members: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for [_, by_symmetry, _, by_route] in &names {
        members.entry(by_route).or_default().insert(by_symmetry);
    }
    for (place, class) in solutions.classes(&run).unwrap().enumerate() {
        assert_eq!(class.size, members[&naive.class_names(&[routes(&class.solution)])[0][3]].len() as u128);
        assert_eq!(solutions.class_of(&class.solution, &run), Ok(Some(place)));
    }
}

#[test]
fn small_problems() {
    let mut met = Met::default();
    (0..900).for_each(|seed| compare(&random::problem(seed, 9), Tuning::default(), &mut met));
    let kinds = [
        met.solved,
        met.impossible,
        met.own_mirror_image,
        met.loop_through_start,
        met.start_is_goal,
        met.continued,
        met.over_64_holes,
    ];
    assert!(kinds.iter().all(|&count| count >= 5), "{met:?}");
}

/// Runs each seed under one of the tunings, which between them must prune in every kind of stage.
fn compare_with_learning(seeds: std::ops::Range<u64>, most_pegs: usize) {
    let (mut met, tunings) =
        (Met::default(), [tunings::hasty(), tunings::forward_only(), tunings::backward_first()]);
    // The seed's own remainder chooses the lattice.
    seeds.for_each(|seed| {
        compare(&random::problem(seed, most_pegs), tunings[seed as usize / 3 % 3], &mut met)
    });
    let kinds = [
        "jump backward frontier",
        "jump forward frontier",
        "move backward frontier",
        "move forward frontier",
        "move forward gains",
        "move forward last_move",
    ];
    assert!(kinds.iter().all(|&kind| met.stages.contains_key(kind)), "{met:?}");
}

#[test]
fn problems_with_learning() {
    compare_with_learning(1000..1150, 12);
}

#[test]
#[ignore = "takes a minute"]
fn many_more_problems() {
    compare_with_learning(2000..2500, 14);
    (3000..3150).for_each(|seed| compare(&random::problem(seed, 16), Tuning::default(), &mut Met::default()));
}

#[test]
fn the_last_holes_of_the_largest_boards_of_each_word() {
    for lattice in [Lattice::Square, Lattice::Diagonal, Lattice::Triangular] {
        for (holes, columns) in [(64, 8), (64, 64), (64, 1), (65, 8), (128, 8), (128, 128), (128, 1)] {
            let cells = (0..holes).map(|i| Cell { row: i / columns, column: i % columns });
            let board = Board::new(lattice, cells).unwrap();
            let from_the_end =
                |hole: &Hole| [17, 11, 10, 9, 4, 2, 1].contains(&(holes - hole.index() as i32));
            let start: Holes = board.holes().iter().filter(from_the_end).collect();
            for pegs in 1..=7 {
                let problem = Problem::new(board.clone(), start, Goal::Pegs(pegs)).unwrap();
                compare(&problem, Tuning::default(), &mut Met::default());
            }
        }
    }
}

#[test]
fn the_fewest_pegs() {
    for seed in 0..150 {
        let (problem, run) = (random::problem(seed, 11), Run::new());
        let fewest = Solver::default().fewest_pegs(&problem, &run).unwrap();
        let pegs = Naive::new(&problem).fewest_pegs();
        assert_eq!(fewest.goal(), Goal::Pegs(pegs), "{problem:?}");
        let proof = pegproof::prove(&fewest, Wanted { minimum_only: true, fewest_pegs: true }, &run).unwrap();
        assert_eq!(proof.log.proved.fewest_pegs, pegs > 1);
    }
}

#[test]
fn hints_and_the_solutions_of_every_length() {
    let (mut lost, mut with_choices) = (0, 0);
    for seed in 0..240 {
        let (problem, run) = (random::problem(seed, 11), Run::new());
        let (mut naive, mut solver) = (
            Naive::new(&problem),
            Solver::with_tuning(if seed % 8 == 0 { tunings::hasty() } else { Tuning::default() }),
        );
        let counted = solver.count_any_length(&problem, &run).unwrap();
        assert_eq!(counted.total, counted.by_moves.values().sum(), "{problem:?}");
        assert_eq!((counted.by_moves, counted.winning_positions), naive.any_length(), "{problem:?}");

        let (hint, expected) = (solver.hint(&problem, &run), naive.hints());
        let ends = |jump: &Jump| (jump.from.index(), jump.to.index());
        let outlook = |moves: Option<u32>| moves.map_or(Outlook::Loses, Outlook::Wins);
        let found: Vec<_> = hint.jumps.iter().map(|(jump, outlook)| (ends(jump), *outlook)).collect();
        assert_eq!(
            found,
            Vec::from_iter(expected.iter().map(|(&ends, &moves)| (ends, outlook(moves)))),
            "{problem:?}"
        );
        let winning = expected.iter().filter_map(|(&ends, moves)| moves.and(Some(ends)));
        assert!(solver.winning_jumps(&problem, &run).unwrap().iter().map(ends).eq(winning));
        let pegs_left = hint.consolation.as_ref().map(|game| problem.after(game).start().len());
        assert_eq!(pegs_left, naive.minimum().is_none().then(|| naive.fewest_pegs()), "{problem:?}");
        assert!(hint.best().iter().all(|jump| expected[&ends(jump)] == naive.minimum()));
        lost += u32::from(pegs_left.is_some());
        with_choices += u32::from((1..hint.jumps.len()).contains(&hint.best().len()));
    }
    assert!(lost >= 20 && with_choices >= 20, "{lost} lost, {with_choices} with choices");
}

#[test]
fn complement_problems_take_half_a_sweep_by_jumps() {
    let (mut solvable, mut mirrored) = (0, 0);
    for board in random::small_boards() {
        for problem in pegproof::each_vacancy(&board, None).unwrap() {
            let (mut solver, run) = (Solver::with_tuning(tunings::hasty()), Run::new());
            let counted = solver.count_any_length(&problem, &run).unwrap();
            let is_solvable = counted.total > 0;
            assert_eq!(
                (counted.by_moves, counted.winning_positions),
                Naive::new(&problem).any_length(),
                "{problem:?}"
            );
            let log = prove(&problem, tunings::backward_first(), Wanted::default(), &run).log;
            assert_eq!(log.proved.claim != Claim::Impossible, is_solvable, "{problem:?}");
            solvable += u32::from(is_solvable);
            mirrored += u32::from(log.text.contains("mirror"));
        }
    }
    assert!(solvable >= 5 && mirrored >= 5, "{solvable} solvable, {mirrored} mirrored");
}

#[test]
fn every_vacancy_at_once() {
    let mut tunings =
        [Tuning::default(), tunings::hasty(), tunings::forward_only(), tunings::backward_first()]
            .into_iter()
            .cycle();
    for board in random::small_boards() {
        let (second, full) = (board.holes().iter().nth(1).unwrap(), board.holes());
        let at_once = [Goal::Exactly(full - second), Goal::Pegs(full.len())];
        for goal in [Goal::Pegs(1), Goal::Pegs(3), Goal::Exactly(second.into())].into_iter().chain(at_once) {
            let from = |hole| Problem::new(board.clone(), full - hole, goal).unwrap();
            let best = full.iter().filter_map(|hole| Naive::new(&from(hole)).minimum()).min();
            let mut solver = Solver::with_tuning(tunings.next().unwrap());
            let Ok(Attempt::Proved(proof)) = solver.prove_every_vacancy(&from(second), None, &Run::new())
            else {
                panic!("no proof for {:?}", from(second))
            };
            let proved = proof.log.proved;
            assert_eq!(
                (proved.claim, proved.every_vacancy),
                (best.map_or(Claim::Impossible, Claim::Minimum), true)
            );
            assert!(pegproof::each_vacancy(&board, Some(goal)).unwrap().contains(&proved.problem));
        }
    }
}

#[test]
fn the_first_losing_move() {
    for seed in 0..150 {
        let problem = random::problem(seed, 10);
        let (mut game, mut position) = (Solution::default(), problem.start());
        while let Some(&jump) = problem.board().jumps().iter().find(|jump| jump.is_legal(position)) {
            game.push(jump);
            position ^= jump.holes();
        }
        let mut naive = Naive::new(&problem);
        let lost = game
            .positions(problem.start())
            .position(|position| naive.distance(common::naive::bits(position)).is_none());
        let found = Solver::default().first_losing_move(&problem, &game, &Run::new()).unwrap();
        assert_eq!(found, lost.map(|moves| moves as u32), "{problem:?}");
    }
}
