//! The logs in `proofs/`.

mod common;

use std::fs;
use std::time::Duration;

use pegproof::board::Lattice;
use pegproof::{Board, Claim, Goal, Problem, Proved, Run, UpTo, text};

/// Logs are checked for this long, by the times in the index.
const CHECKING_SECONDS: f64 = 240.0;

fn check(path: &str) -> Proved {
    pegproof::check(&fs::read(path).unwrap(), &Run::new()).unwrap_or_else(|why| panic!("{path}: {why}"))
}

/// The rows of the index, quickest first: the log, its moves, four counts, its size and its time.
fn index() -> Vec<Vec<String>> {
    let index = fs::read_to_string("proofs/README.md").unwrap();
    let cells = |row: &str| row.split('|').map(|cell| cell.trim().to_owned()).collect::<Vec<_>>();
    let mut rows: Vec<_> = index.lines().filter_map(|line| line.strip_prefix("| [")).map(cells).collect();
    rows.iter_mut().for_each(|row| row[0] = row[0].split(']').next().unwrap().to_owned());
    rows.sort_by_key(|row| Duration::from_secs_f64(row[7].parse().unwrap()));
    rows
}

/// A log must be about the problem that it is named for, and prove what the index says.
fn check_row(row: &[String]) {
    let proved = check(&format!("proofs/{}", row[0]));
    let name: Vec<&str> = row[0].split(['/', '-', '.']).collect();
    let (vacate, finish, board) = (
        name[1],
        name[2],
        match name[0].strip_suffix("_diagonal") {
            Some(name) => Board::named(name).unwrap().with_lattice(Lattice::Diagonal),
            None => Board::named(name[0]).unwrap(),
        },
    );
    let goal =
        if finish == "any" { Goal::Pegs(1) } else { Goal::Exactly(board.hole(finish).unwrap().into()) };
    let start =
        if vacate == "any" { proved.problem.start() } else { board.holes() - board.hole(vacate).unwrap() };
    assert_eq!(
        (&proved.problem, proved.every_vacancy),
        (&Problem::new(board, start, goal).unwrap(), vacate == "any")
    );
    let said = match proved.claim {
        Claim::AtLeast(moves) => match proved.solutions.first() {
            Some((best, _)) => format!("{moves} to {}", best.len()),
            None => format!("at least {moves}"),
        },
        Claim::Minimum(moves) => moves.to_string(),
        Claim::Impossible => "impossible".to_owned(),
        Claim::Counts(moves, c) => {
            format!("{moves} {} {} {} {}", c.all, c.up_to_symmetry, c.up_to_order, c.up_to_route)
        }
    };
    assert_eq!(said, row[1..6].join(" ").trim(), "{}", row[0]);
}

#[test]
fn the_english_logs_verify() {
    let english: Vec<_> = index().into_iter().filter(|row| row[0].starts_with("english/")).collect();
    assert_eq!(english.len(), 21);
    english.iter().for_each(|row| check_row(row));
    assert!(fs::metadata("proofs/english/d4-d4.proof").unwrap().len() < 50_000);
}

#[test]
#[ignore = "takes minutes"]
fn the_quicker_logs_verify() {
    let (rows, mut seconds) = (index(), 0.0);
    let in_time = rows.iter().take_while(|row| {
        seconds += row[7].parse::<f64>().unwrap();
        seconds <= CHECKING_SECONDS
    });
    println!("checked {} of {} logs", in_time.map(|row| check_row(row)).count(), rows.len());
}

#[test]
fn the_index_has_every_log_and_they_stay_under_40_megabytes() {
    let folders =
        fs::read_dir("proofs").unwrap().filter_map(|entry| fs::read_dir(entry.unwrap().path()).ok());
    let files: Vec<_> = folders.flatten().map(|file| file.unwrap().path()).collect();
    assert_eq!(
        files.iter().filter(|path| path.extension().is_some_and(|end| end == "proof")).count(),
        index().len()
    );
    assert!(files.iter().map(|path| fs::metadata(path).unwrap().len()).sum::<u64>() < 40_000_000);
}

#[test]
fn the_list_of_the_central_games_solutions_is_up_to_date() {
    let (problem, run) = (common::single_vacancy("english", "d4", "d4"), Run::new());
    let solutions = pegproof::enumerate(&problem, &run).unwrap().solved().unwrap();
    let found = solutions
        .list(UpTo::Symmetry, &run)
        .unwrap()
        .map(|one| text::Notation::Algebraic.solution(problem.board(), &one));
    assert!(
        found.eq(include_str!("../proofs/english/d4-d4.solutions.txt")
            .lines()
            .filter(|line| line.contains('-')))
    );
}
