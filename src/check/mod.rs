//! The independent checker of proof logs. `docs/proof-format.md` is its specification.
//!
//! It shares no code with the search, on purpose, and a test keeps it so. To read it, start at [`verify`], go on
//! to `argument`, and from there to `steps` and `sweep`. Only format 1 uses `walks` and `layers`.
//!
//! Arithmetic is `checked_` where a log could make it overflow, and `strict_`, which panics, where the format's
//! limits rule that out.

#![forbid(unsafe_code, clippy::float_arithmetic, clippy::arithmetic_side_effects)]

mod argument;
mod board;
mod bounds;
mod circuit;
mod counts;
mod frontier;
mod goal_sums;
mod goals;
mod growth;
mod inquiry;
mod json;
mod layers;
mod log;
mod moves;
mod potentials;
mod problem;
mod recurrence;
mod rejection;
mod replay;
mod set;
mod sieve;
mod statement;
mod steps;
mod sums;
mod sweep;
mod trace;
mod walks;
mod watch;

pub use log::MAX_BYTES;
pub use rejection::Rejection;
pub use statement::{Cell, Claim, Counts, Goal, Lattice, Statement};

use frontier::Word;
use log::{Argument, Log};
use problem::Problem;
use rejection::ensure;
use replay::Solution;
use watch::Watch;

/// Verifies a log. `go_on` is called often, with the number of bytes about to be allocated if that is large;
/// once it returns false the result is [`Rejection::Halted`].
///
/// # Errors
///
/// If the log is not a proof of its claim, or the check was stopped.
pub fn verify(bytes: &[u8], go_on: &(dyn Fn(usize) -> bool + Sync)) -> Result<Statement, Rejection> {
    let watch = Watch(go_on);
    // The text, its strings and their entries.
    watch.allows::<[u8; 3]>(bytes.len().min(MAX_BYTES))?;
    let log = Log::read(bytes)?;
    let problem = Problem::read(&log)?;
    let claim = log.claim.read()?;
    let needs_one_start = matches!(claim, Claim::Counts(..)) || log.fewer_pegs.is_some();
    ensure(!needs_one_start || problem.vacancies.is_none(), || {
        Rejection::malformed("`vacancies` does not go with counts or with `fewer_pegs`")
    })?;
    let solutions = replay::solutions(&log, &problem, claim)?;
    let fits_u64 = problem.board.cells.len() <= u64::BITS as usize;
    let confirm = if fits_u64 { confirm::<u64> } else { confirm::<u128> };

    confirm(&problem, claim, &log.argument, &solutions, watch)?;
    if let Some(argument) = &log.fewer_pegs {
        // Only a solution shows that the goal's number of pegs can be left, and that the start has that many.
        let Some(harder) = problem.with_one_peg_fewer().filter(|_| !solutions.is_empty()) else {
            return Err(Rejection::malformed("`fewer_pegs` does not go with this goal and claim"));
        };
        confirm(&harder, Claim::Impossible, argument, &[], watch).map_err(Rejection::of_fewer_pegs)?;
    }

    let as_routes = |one: Solution| (one.continuation.into_iter().chain(one.moves).collect(), one.size);
    Ok(Statement {
        lattice: problem.board.lattice,
        cells: problem.board.cells,
        start: problem.start,
        moving: problem.moving,
        goal: problem.goal,
        claim,
        every_vacancy: problem.vacancies.is_some(),
        fewest_pegs: log.fewer_pegs.is_some(),
        solutions: solutions.into_iter().map(as_routes).collect(),
    })
}

/// Confirms what the solutions do not show of `claim`: that fewer moves are not enough, and the counts.
fn confirm<W: Word>(
    problem: &Problem,
    claim: Claim,
    argument: &Argument,
    solutions: &[Solution],
    watch: Watch,
) -> Result<(), Rejection> {
    match (claim, argument::follow::<W>(problem, claim, argument, watch)?) {
        (Claim::Counts(moves, claimed), Some(found)) => {
            ensure(found.moves == moves, || Rejection::ShorterSolution(found.moves))?;
            let graph = trace::minimal_solutions(problem, found.trail, watch)?;
            counts::confirm(problem, &graph, claimed, solutions, watch)
        }
        (Claim::Counts(..), None) => Err(Rejection::NoSolution),
        (_, Some(found)) => Err(Rejection::ShorterSolution(found.moves)),
        (_, None) => Ok(()),
    }
}
