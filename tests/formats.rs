//! The frozen samples of each format.

mod common;

use pegproof::board::Lattice;
use pegproof::{Board, Claim, Counts, Goal, Proved, Run};

fn check(path: &str) -> Proved {
    pegproof::check(&std::fs::read(path).unwrap(), &Run::new()).unwrap_or_else(|why| panic!("{path}: {why}"))
}

/// Users keep logs, so these files must never change, and must verify in every release.
#[test]
fn format_1_verifies_for_ever() {
    let sample = |name: &str| check(&format!("tests/format-1/{name}.proof"));
    let counts = |all, up_to_symmetry, up_to_order, up_to_route| Counts {
        all,
        up_to_symmetry,
        up_to_order,
        up_to_route,
    };
    for (name, (board, vacate, finish), claim) in [
        ("counts", ("triangle21", "a1", "a1"), Claim::Counts(10, counts(2028, 1014, 234, 87))),
        ("minimum", ("english", "d4", "d4"), Claim::Minimum(18)),
        ("impossible-by-class", ("french", "d4", "d4"), Claim::Impossible),
        ("impossible-by-search", ("triangle15", "a1", "b3"), Claim::Impossible),
    ] {
        let proved = sample(name);
        assert_eq!((proved.problem, proved.claim), (common::single_vacancy(board, vacate, finish), claim));
    }

    let walks = sample("at-least-by-walks");
    assert_eq!(walks.problem.board(), &Board::named("english").unwrap().with_lattice(Lattice::Diagonal));
    assert_eq!(walks.claim, Claim::AtLeast(13));
    let fewest = sample("fewest-pegs");
    assert_eq!(
        (fewest.problem.goal(), fewest.claim, fewest.fewest_pegs),
        (Goal::Pegs(2), Claim::Minimum(18), true)
    );
}

/// The same for format 2. Each sample has what it is named for.
#[test]
fn format_2_verifies_for_ever() {
    let sample = |name: &str, has: &str| {
        let path = format!("tests/format-2/{name}.proof");
        assert!(std::fs::read_to_string(&path).unwrap().contains(has), "{name}");
        check(&path)
    };
    let counts = Counts { all: 7488, up_to_symmetry: 936, up_to_order: 4, up_to_route: 2 };
    for (name, has, (board, vacate, finish), claim) in [
        ("counts", "backward", ("english", "d4", "d4"), Claim::Counts(18, counts)),
        ("last-move", "last_move", ("triangle45", "a2", "i9"), Claim::AtLeast(15)),
        ("impossible-by-class", "parity_sets", ("french", "d4", "d4"), Claim::Impossible),
        ("impossible-by-jumps", r#""jump""#, ("diamond41", "e1", "e6"), Claim::Impossible),
        ("mirror", "mirror", ("triangle15", "b3", "b3"), Claim::Impossible),
        ("over-64-holes", "tables", ("square81", "e5", "e5"), Claim::AtLeast(21)),
    ] {
        let proved = sample(name, has);
        assert_eq!((proved.problem, proved.claim), (common::single_vacancy(board, vacate, finish), claim));
    }

    let both = sample("both-bounds", "at_least");
    assert_eq!((both.claim, both.solutions[0].0.len()), (Claim::AtLeast(17), 19));
    let moving = sample("moving-peg", "moving");
    assert_eq!(
        (moving.problem.moving_peg(), moving.claim),
        (moving.problem.board().hole("g3"), Claim::Minimum(10))
    );
    let record = sample("every-vacancy", "vacancies");
    assert_eq!(
        (record.every_vacancy, record.problem.goal(), record.claim),
        (true, Goal::Pegs(1), Claim::Minimum(12))
    );
    let classes = sample("vacancies-of-several-classes", "vacancies");
    assert_eq!((classes.every_vacancy, classes.claim), (true, Claim::Minimum(8)));
    let gains = sample("gains", "gains");
    assert_eq!((gains.problem.goal(), gains.claim), (Goal::Pegs(5), Claim::Minimum(13)));
    let fewest = sample("fewest-pegs", "fewer_pegs");
    assert_eq!(
        (fewest.problem.goal(), fewest.claim, fewest.fewest_pegs),
        (Goal::Pegs(2), Claim::Minimum(18), true)
    );
}
