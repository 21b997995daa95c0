//! The shortest solution from any single vacancy.

use crate::answer::{Answer, Stopped};
use crate::board::{Board, Goal, Hole, Impossibility, Problem, ProblemError, Solution};
use crate::check::Rejection;
use crate::proof::{Attempt, Wanted};
use crate::run::{Run, Stop};
use crate::solver::Solver;

/// The problem of each single vacancy, up to the symmetries that keep the goal. With no `goal`, each ends in its
/// own vacancy.
///
/// # Errors
///
/// If the goal does not fit the board, or the board has one hole.
pub fn each_vacancy(board: &Board, goal: Option<Goal>) -> Result<Vec<Problem>, ProblemError> {
    let symmetries = goal.unwrap_or(Goal::Pegs(1)).symmetries(board);
    let is_first = |&hole: &Hole| symmetries.clone().all(|symmetry| symmetry.hole(hole) >= hole);
    let problem = |start| Problem::new(board.clone(), start, goal.unwrap_or(Goal::usual(board, start)));
    board.holes().iter().filter(is_first).map(|vacate| problem(board.holes() - vacate)).collect()
}

/// The shortest solution of any of several problems.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestOf {
    /// Its bounds hold for all of the problems together, and it is impossible only if each of them is.
    pub result: Result<Answer<Solution>, Stopped>,
    /// If `result` has a solution, the place of the problem that it solves.
    pub place: Option<usize>,
}

/// The lower bound of a problem that has no solution.
const NO_SOLUTION: u32 = u32::MAX;

impl Solver {
    /// The shortest solution that reaches the goal of `problem` from any single vacancy, in one search. It
    /// [solves](Problem::is_solved_by) one of the problems of [`each_vacancy`]. `known` is a solution to beat, from
    /// any vacancy.
    ///
    /// ```
    /// use pegproof::{Board, Goal, Run, Solver};
    ///
    /// let problems = pegproof::each_vacancy(&Board::named("triangle15")?, Some(Goal::Pegs(1)))?;
    /// let record = Solver::default().solve_every_vacancy(&problems[0], None, &Run::new())?.solved().unwrap();
    /// assert_eq!((record.len(), problems.iter().position(|problem| problem.is_solved_by(&record))), (9, Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Solver::solve`].
    ///
    /// # Panics
    ///
    /// Unless the start of `problem` has exactly one empty hole, or if `known` is no solution.
    pub fn solve_every_vacancy(
        &mut self,
        problem: &Problem,
        known: Option<&Solution>,
        run: &Run,
    ) -> Result<Answer<Solution>, Stopped> {
        let every = problem.of_every_vacancy();
        match known {
            Some(known) => self.improve(&every, known, run),
            None => self.solve(&every, run),
        }
    }

    /// Like [`Solver::solve_every_vacancy`], with a log of the minimum. Its problem is that of the solution, and
    /// it has [`Proved::every_vacancy`](crate::Proved::every_vacancy).
    ///
    /// # Errors
    ///
    /// As for [`Solver::prove`].
    ///
    /// # Panics
    ///
    /// Unless the start of `problem` has exactly one empty hole, or if `known` is no solution.
    pub fn prove_every_vacancy(
        &mut self,
        problem: &Problem,
        known: Option<&Solution>,
        run: &Run,
    ) -> Result<Attempt, Rejection> {
        self.prove(
            &problem.of_every_vacancy(),
            Wanted { minimum_only: true, ..Wanted::default() },
            known,
            run,
        )
    }

    /// The fewest moves that any of `problems` takes. Each is searched only for a solution shorter than the best so
    /// far. Under a time limit they take turns, so that every lower bound rises. [`Run::progress`] is that of the
    /// problem whose turn it is.
    ///
    /// ```
    /// use pegproof::{Board, Run, Solver};
    ///
    /// let complements = pegproof::each_vacancy(&Board::named("triangle15")?, None)?;
    /// let best = Solver::default().best_of(&complements, &Run::new()).result?.solved().unwrap();
    /// assert_eq!(best.len(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_of(&mut self, problems: &[Problem], run: &Run) -> BestOf {
        let mut lower_bounds = vec![0; problems.len()];
        let (mut best, mut upper_bound) = (None, NO_SOLUTION);
        let (mut reason, mut cause) = (None, None);
        let mut open: Vec<usize> = (0..problems.len()).collect();
        while !open.is_empty() {
            let round = std::mem::take(&mut open);
            for (turns_taken, &place) in round.iter().enumerate() {
                if lower_bounds[place] >= upper_bound {
                    continue;
                }
                let share = run.time_left().map(|left| left / (round.len() - turns_taken) as u32);
                let turn = run.clone().max_moves(run.most_moves().min(upper_bound - 1));
                let problem = &problems[place];
                let (lower_bound, found) = match self
                    .solve(problem, &share.into_iter().fold(turn, Run::time_limit))
                {
                    Ok(Answer::Solved(solution)) => (problem.moves_in(&solution), Some(solution)),
                    Ok(Answer::AtLeast(moves)) => (moves, None),
                    Ok(Answer::Impossible(why)) => {
                        reason = reason.filter(|&before| before == Impossibility::Exhausted).or(Some(why));
                        (NO_SOLUTION, None)
                    }
                    Err(stopped) => {
                        cause = Some(stopped.cause);
                        open.extend((stopped.cause == Stop::Time).then_some(place));
                        (stopped.lower_bound, stopped.best)
                    }
                };
                lower_bounds[place] = lower_bounds[place].max(lower_bound);
                if let Some(solution) = found.filter(|solution| problem.moves_in(solution) < upper_bound) {
                    (upper_bound, best) = (problem.moves_in(&solution), Some((place, solution)));
                }
            }
            if let Err(stop) = run.check() {
                cause = Some(stop);
                break;
            }
        }

        let lower_bound = lower_bounds.into_iter().min().unwrap_or(NO_SOLUTION);
        let (place, best) = best.filter(|_| lower_bound <= run.most_moves()).unzip();
        let result = match best {
            Some(solution) if lower_bound == upper_bound => Ok(Answer::Solved(solution)),
            _ if lower_bound == NO_SOLUTION => {
                Ok(Answer::Impossible(reason.unwrap_or(Impossibility::Exhausted)))
            }
            _ if lower_bound > run.most_moves() => Ok(Answer::AtLeast(run.most_moves() + 1)),
            best => {
                Err(Stopped { cause: cause.expect("only a stop leaves a problem open"), lower_bound, best })
            }
        };
        BestOf { result, place }
    }
}
