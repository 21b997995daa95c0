//! Finds, counts and proves the shortest solutions of peg solitaire.
//!
//! A move is a chain of jumps by one peg. The English central game needs 18, and there are two essentially
//! different ways to do it:
//!
//! ```
//! use pegproof::{Board, Problem, Run};
//!
//! let board = Board::named("english")?;
//! let centre = board.hole("d4").unwrap();
//! let problem = Problem::single_vacancy(board, centre, centre)?;
//!
//! let (moves, counts) = pegproof::count(&problem, &Run::new())?.solved().unwrap();
//! assert_eq!((moves, counts.up_to_symmetry, counts.up_to_route), (18, 936, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`solve`] finds one minimal solution and [`enumerate`] all of them. [`prove`] writes a proof log, and
//! [`check()`] verifies one. A [`Run`] sets limits, reports progress and cancels. A [`Solver`] also gives hints,
//! judges games, and works through a [`Survey`].

mod answer;
mod best_vacancy;
pub mod board;
mod bound;
pub mod check;
mod hash;
mod hint;
mod judge;
mod proof;
pub mod render;
mod run;
mod search;
pub mod solutions;
mod solver;
mod survey;
pub mod text;
pub mod tuning;

pub use answer::{Answer, AnyLength, Stopped};
pub use best_vacancy::{BestOf, each_vacancy};
pub use board::{Board, Goal, Impossibility, Problem, Solution};
pub use check::{Claim, Counts, Rejection};
pub use hint::{Hint, Outlook};
pub use judge::{Judgement, Membership, Outcome, Rescue};
pub use proof::{
    Attempt, CheckError, Log, Proof, ProveError, Proved, Strengthened, Unfinished, Wanted, check, compare,
    prove,
};
pub use run::{Phase, Progress, Run, Stop};
pub use solutions::{Solutions, UpTo};
pub use solver::{FewestSoFar, Solver, count, enumerate, solve};
pub use survey::{Finishes, Survey, SurveyProblem, survey};
pub use tuning::Tuning;
