//! Whether a log answers a question, and which of two logs proves more.

use std::cmp::Ordering;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::verify::{CheckError, Proved, check};
use crate::board::{Board, Cell, Goal, Holes, Lattice, Problem};
use crate::check::{Claim, Rejection};
use crate::run::{Run, Stop};

/// What someone wants a log to be about.
#[derive(Clone, Copy, Debug)]
pub struct Question<'a> {
    /// The problem.
    pub problem: &'a Problem,
    /// Whether the goal is as few pegs as can be left, in place of the problem's own.
    pub fewest_pegs: bool,
    /// Whether the start is whichever single vacancy is best, in place of the problem's own.
    pub every_vacancy: bool,
    /// If given, a lower bound answers only when it rules out this many moves.
    pub max_moves: Option<u32>,
}

/// How a sound log fails to answer a [`Question`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Mismatch {
    #[error("it is about another board")]
    Board,
    #[error("it is about another start")]
    Start,
    #[error("it differs in which peg, if any, is in mid-move")]
    MovingPeg,
    #[error("it is about another goal")]
    Goal,
    #[error("it stops short of the number of moves that was asked about")]
    StopsShort,
}

/// How much a log tells of its problem. Of two about one problem, the greater tells all that the lesser does.
/// Neither is greater if each tells something that the other does not, such as a better bound on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength {
    lower_bound: Moves,
    /// The moves in a listed solution.
    upper_bound: Moves,
    counts: bool,
    fewest_pegs: bool,
    every_vacancy: bool,
}

/// A problem with no solution has an infinite minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Moves {
    Finite(u32),
    Infinite,
}

impl Strength {
    fn tells_all_of(&self, other: &Strength) -> bool {
        self.lower_bound >= other.lower_bound
            && self.upper_bound <= other.upper_bound
            && (self.counts || !other.counts)
            && (self.fewest_pegs || !other.fewest_pegs)
            && (self.every_vacancy || !other.every_vacancy)
    }
}

impl PartialOrd for Strength {
    fn partial_cmp(&self, other: &Strength) -> Option<Ordering> {
        match (self.tells_all_of(other), other.tells_all_of(self)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        }
    }
}

impl Proved {
    /// How much was proved.
    pub fn strength(&self) -> Strength {
        let lower_bound = match self.claim {
            Claim::AtLeast(moves) | Claim::Minimum(moves) | Claim::Counts(moves, _) => Moves::Finite(moves),
            Claim::Impossible => Moves::Infinite,
        };
        let shortest = self.solutions.iter().map(|(solution, _)| self.problem.moves_in(solution)).min();
        Strength {
            lower_bound,
            upper_bound: shortest.map_or(Moves::Infinite, Moves::Finite),
            counts: matches!(self.claim, Claim::Counts(..)),
            fewest_pegs: self.fewest_pegs,
            every_vacancy: self.every_vacancy,
        }
    }

    /// Whether this is about `problem`, or it and another log both about every vacancy of its board and goal.
    fn is_about(&self, problem: &Problem, every_vacancy: bool) -> bool {
        let every_vacancy = every_vacancy && self.every_vacancy;
        self.answers(Question { problem, fewest_pegs: false, every_vacancy, max_moves: None }).is_ok()
    }

    /// Confirms that what was proved is about the problem in `question`.
    ///
    /// # Errors
    ///
    /// The first way in which it is not.
    pub fn answers(&self, question: Question) -> Result<(), Mismatch> {
        let (asked, found) = (question.problem, &self.problem);
        let same_goal = if question.fewest_pegs {
            let leaves_one_peg = found.goal() == Goal::Pegs(1) && !self.solutions.is_empty();
            self.fewest_pegs || leaves_one_peg
        } else {
            asked.goal() == found.goal()
        };
        let same_start =
            if question.every_vacancy { self.every_vacancy } else { asked.start() == found.start() };
        let stops_short =
            matches!((self.claim, question.max_moves), (Claim::AtLeast(moves), Some(most)) if moves <= most);
        let tests = [
            (asked.board() == found.board(), Mismatch::Board),
            (same_start, Mismatch::Start),
            (asked.moving_peg() == found.moving_peg(), Mismatch::MovingPeg),
            (same_goal, Mismatch::Goal),
            (!stops_short, Mismatch::StopsShort),
        ];
        tests.into_iter().try_for_each(|(passed, mismatch)| if passed { Ok(()) } else { Err(mismatch) })
    }
}

/// How an earlier file stands to a new proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Earlier {
    /// It is no log of the same problem, or claims nothing that the new proof lacks. It was not verified.
    NothingMore,
    /// It claims more, but is no proof.
    Rejected(Rejection),
    /// It verified, and proves all that the new proof does and more.
    Stronger,
    /// It verified, and each proves something that the other does not.
    Incomparable,
    /// It claims more, and the run ended before the checker had a verdict.
    Unfinished(Stop),
    /// It claims more, in a format that only a later release can verify.
    LaterFormat,
}

/// Whether `earlier` says that it proves something of the same problem that `new` does not. This is quick, and
/// believes nothing: it tells only whether the file is worth verifying.
pub fn claims_more(earlier: &[u8], new: &Proved) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(earlier);
    let Ok(stated) = serde_json::from_str::<Stated>(&text) else { return false };
    stated.problem().is_some_and(|problem| new.is_about(&problem, stated.vacancies.is_some()))
        && stated.strength().is_some_and(|stated| !new.strength().tells_all_of(&stated))
}

/// Compares the contents of an earlier file with a new proof. The file is verified only if it [claims
/// more](claims_more), and counts as stronger only if it passes within the limits of `run`.
///
/// ```
/// use pegproof::compare::{self, Earlier};
/// use pegproof::{Board, Problem, Run, Wanted};
///
/// let board = Board::named("triangle15")?;
/// let apex = board.hole("a1").unwrap();
/// let (problem, run) = (Problem::single_vacancy(board, apex, apex)?, Run::new());
/// let counts = pegproof::prove(&problem, Wanted::default(), &run)?.log;
/// let bound = pegproof::prove(&problem, Wanted::default(), &run.clone().max_moves(5))?.log;
///
/// assert_eq!(compare::earlier(counts.text.as_bytes(), &bound.proved, &run), Earlier::Stronger);
/// assert_eq!(compare::earlier(bound.text.as_bytes(), &counts.proved, &run), Earlier::NothingMore);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn earlier(earlier: &[u8], new: &Proved, run: &Run) -> Earlier {
    if !claims_more(earlier, new) {
        return Earlier::NothingMore;
    }
    match check(earlier, run) {
        Ok(old) if !new.is_about(&old.problem, old.every_vacancy) => Earlier::NothingMore,
        Ok(old) => match old.strength().partial_cmp(&new.strength()) {
            Some(Ordering::Greater) => Earlier::Stronger,
            Some(Ordering::Equal | Ordering::Less) => Earlier::NothingMore,
            None => Earlier::Incomparable,
        },
        Err(CheckError::Rejected(Rejection::Version(_))) => Earlier::LaterFormat,
        Err(CheckError::Rejected(why)) => Earlier::Rejected(why),
        Err(CheckError::Stopped(stop)) => Earlier::Unfinished(stop),
    }
}

/// The keys of a log that state its problem and its claim. The checker gives these out only once it has verified them.
#[derive(Deserialize)]
struct Stated {
    lattice: String,
    start: Vec<String>,
    moving: Option<String>,
    vacancies: Option<IgnoredAny>,
    goal: StatedGoal,
    claim: StatedClaim,
    solutions: Vec<StatedSolution>,
    fewer_pegs: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum StatedGoal {
    Holes(String),
    Pegs(u32),
}

#[derive(Deserialize)]
struct StatedClaim {
    kind: String,
    moves: Option<u32>,
}

#[derive(Deserialize)]
struct StatedSolution {
    moves: String,
}

impl Stated {
    fn problem(&self) -> Option<Problem> {
        let lattices = [Lattice::Square, Lattice::Diagonal, Lattice::Triangular];
        let lattice = lattices.into_iter().find(|lattice| lattice.to_string() == self.lattice)?;
        let (mut cells, mut filled) = (Vec::new(), Vec::new());
        for (row, symbols) in (0..).zip(&self.start) {
            for (column, symbol) in (0..).zip(symbols.bytes()).filter(|&(_, symbol)| symbol != b'-') {
                cells.push(Cell { row, column });
                filled.push(symbol == b'x');
            }
        }
        let board = Board::new(lattice, cells).ok()?;
        let start = board.holes().iter().zip(filled).filter_map(|(hole, peg)| peg.then_some(hole)).collect();
        let goal = match &self.goal {
            StatedGoal::Holes(names) => {
                Goal::Exactly(names.split(' ').map(|name| board.hole(name)).collect::<Option<Holes>>()?)
            }
            StatedGoal::Pegs(pegs) => Goal::Pegs(*pegs),
        };
        let problem = Problem::new(board, start, goal).ok()?;
        let Some(name) = &self.moving else { return Some(problem) };
        let moving_peg = problem.board().hole(name)?;
        problem.with_moving_peg(moving_peg).ok()
    }

    fn strength(&self) -> Option<Strength> {
        let lower_bound = match self.claim.kind.as_str() {
            "impossible" => Moves::Infinite,
            _ => Moves::Finite(self.claim.moves?),
        };
        let moves_in = |solution: &StatedSolution| {
            let first_hole = solution.moves.split('-').next();
            let carries_on = self.moving.is_some() && first_hole == self.moving.as_deref();
            let written = solution.moves.split_terminator(", ").count() as u32;
            Moves::Finite(written.saturating_sub(carries_on.into()))
        };
        Some(Strength {
            lower_bound,
            upper_bound: self.solutions.first().map_or(Moves::Infinite, moves_in),
            counts: self.claim.kind == "counts",
            fewest_pegs: self.fewer_pegs.is_some(),
            every_vacancy: self.vacancies.is_some(),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::PathBuf;

    use super::*;

    fn bounds(lower: u32, upper: Option<u32>) -> Strength {
        let upper_bound = upper.map_or(Moves::Infinite, Moves::Finite);
        Strength {
            lower_bound: Moves::Finite(lower),
            upper_bound,
            counts: false,
            fewest_pegs: false,
            every_vacancy: false,
        }
    }

    #[test]
    fn a_log_that_there_is_no_time_to_verify_is_not_stronger() {
        let [minimum, bound] = [u32::MAX, 5].map(|max_moves| {
            let board = Board::named("triangle15").unwrap();
            let apex = board.hole("a1").unwrap();
            let problem = Problem::single_vacancy(board, apex, apex).unwrap();
            crate::prove(&problem, Default::default(), &Run::new().max_moves(max_moves)).unwrap().log
        });
        let hurried = Run::new().time_limit(std::time::Duration::ZERO);
        assert_eq!(
            earlier(minimum.text.as_bytes(), &bound.proved, &hurried),
            Earlier::Unfinished(Stop::Time)
        );
    }

    #[test]
    fn a_stated_upper_bound_leaves_out_the_continuation() {
        let log = r#"{"lattice": "square", "start": ["xx.x"], "moving": "a1", "goal": {"pegs": 1},
            "claim": {"kind": "minimum", "moves": 1}, "solutions": [{"moves": "a1-c1, d1-b1"}]}"#;
        let stated: Stated = serde_json::from_str(log).unwrap();
        assert_eq!(stated.strength(), Some(bounds(1, Some(1))));
        assert!(stated.problem().unwrap().moving_peg().is_some());
    }

    #[test]
    fn every_sample_states_what_the_checker_finds() {
        let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
        let formats = entries("tests".into()).filter(|folder| folder.to_string_lossy().contains("format-"));
        let samples: Vec<PathBuf> = formats
            .flat_map(entries)
            .filter(|path| path.extension().is_some_and(|end| end == "proof"))
            .collect();
        assert!(!samples.is_empty());
        for path in samples {
            let log = fs::read(&path).unwrap();
            let stated: Stated = serde_json::from_slice(&log).unwrap();
            let proved = check(&log, &Run::new()).unwrap();
            assert_eq!(stated.strength(), Some(proved.strength()), "{path:?}");
            assert_eq!(stated.problem(), Some(proved.problem), "{path:?}");
        }
    }

    #[test]
    fn a_claim_is_stronger_only_if_it_loses_nothing() {
        let minimum = bounds(18, Some(18));
        let counts = Strength { counts: true, ..minimum };
        let impossible = Strength { lower_bound: Moves::Infinite, ..bounds(0, None) };
        assert!(
            [bounds(5, None), bounds(6, None), bounds(6, Some(20)), minimum, counts]
                .is_sorted_by(|a, b| a < b)
        );
        assert!(impossible > bounds(128, None));
        assert_eq!(bounds(6, Some(20)).partial_cmp(&bounds(7, None)), None);
        assert_eq!(counts.partial_cmp(&Strength { fewest_pegs: true, ..minimum }), None);
    }
}
