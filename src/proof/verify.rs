//! Connects the independent checker to the rest of the library.

use crate::board::{Board, Cell, Goal, Hole, Holes, Lattice, Problem, Solution};
use crate::check::{self, Claim, Rejection};
use crate::run::{Phase, Run, Stop};

/// What the checker verified, and nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proved {
    /// The problem that the log is about.
    pub problem: Problem,
    /// What is true of it.
    pub claim: Claim,
    /// Whether no game leaves fewer pegs than the goal has.
    pub fewest_pegs: bool,
    /// Whether no other single vacancy does better: the claim's lower bound, or impossibility, holds for them all.
    pub every_vacancy: bool,
    /// Minimal solutions. With counts, each is from another class up to route, and has its class's size.
    pub solutions: Vec<(Solution, Option<u128>)>,
}

/// A proof log that the checker has verified.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Log {
    /// The log, in JSON.
    pub text: String,
    /// What it proves.
    pub proved: Proved,
}

/// Why [`check()`] did not verify a log.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum CheckError {
    /// The log is not a proof.
    #[error(transparent)]
    Rejected(Rejection),
    /// The run ended before there was a verdict.
    #[error(transparent)]
    Stopped(#[from] Stop),
}

/// Verifies a proof log with the independent checker.
///
/// ```
/// use pegproof::{CheckError, Rejection, Run};
///
/// assert_eq!(pegproof::check(b"", &Run::new()), Err(CheckError::Rejected(Rejection::Empty)));
/// ```
///
/// # Errors
///
/// If the log is no proof, or the run ends before there is a verdict.
pub fn check(log: &[u8], run: &Run) -> Result<Proved, CheckError> {
    run.report().phase = Phase::Checking;
    let stop = std::sync::OnceLock::new();
    let go_on = |bytes| run.reserve(bytes).map_err(|cause| stop.set(cause)).is_ok();
    let statement = rayon::scope(|_| check::verify(log, &go_on));
    if let Some(&cause) = stop.get() {
        return Err(cause.into());
    }
    let statement = statement.map_err(CheckError::Rejected)?;

    let lattice = match statement.lattice {
        check::Lattice::Square => Lattice::Square,
        check::Lattice::Diagonal => Lattice::Diagonal,
        check::Lattice::Triangular => Lattice::Triangular,
    };
    let goal = match statement.goal {
        check::Goal::Holes(holes) => Goal::Exactly(Holes(holes)),
        check::Goal::Pegs(pegs) => Goal::Pegs(pegs),
    };
    let same_rules = "the checker has the same limits and rules";
    let board = Board::new(lattice, statement.cells.iter().map(|&(column, row)| Cell { row, column }))
        .expect(same_rules);
    let jump = |pair: &[usize]| board.jump(Hole(pair[0] as u8), Hole(pair[1] as u8)).expect(same_rules);
    let solution =
        |routes: &[Vec<usize>]| routes.iter().flat_map(|route| route.windows(2)).map(jump).collect();
    let solutions = statement.solutions.iter().map(|(routes, size)| (solution(routes), *size)).collect();
    let mut problem = Problem::new(board, Holes(statement.start), goal).expect(same_rules);
    if let Some(hole) = statement.moving {
        problem = problem.with_moving_peg(Hole(hole as u8)).expect(same_rules);
    }
    let check::Statement { claim, fewest_pegs, every_vacancy, .. } = statement;
    Ok(Proved { problem, claim, fewest_pegs, every_vacancy, solutions })
}
