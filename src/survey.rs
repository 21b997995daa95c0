//! Families of problems with one vacancy: which there are, up to symmetry.

use crate::answer::{Answer, Stopped};
use crate::board::{Board, Goal, Hole, Holes, PositionClasses, Problem, Symmetry};
use crate::run::Run;
use crate::solutions::Solutions;
use crate::solver::Solver;

/// A choice among a board's one-vacancy, one-survivor problems. The default is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Survey {
    /// The holes that may be the vacancy, or `None` for every hole.
    pub vacancies: Option<Holes>,
    /// Where the last peg is to be.
    pub finishes: Finishes,
}

/// The goals of a [`Survey`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Finishes {
    /// A problem for each hole.
    #[default]
    Each,
    /// A problem for each of these holes.
    Among(Holes),
    /// One problem, of leaving a peg anywhere.
    Anywhere,
}

/// One problem of a [`Survey`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SurveyProblem {
    /// The hole that is empty at the start.
    pub vacate: Hole,
    /// The hole of the last peg, or `None` for any.
    pub finish: Option<Hole>,
    /// The problem.
    pub problem: Problem,
}

impl SurveyProblem {
    /// `d4-d1` or `d4-any`, which is also the stem of its log's name.
    pub fn name(&self) -> String {
        let name = |hole| self.problem.board().cell(hole).to_string();
        format!("{}-{}", name(self.vacate), self.finish.map_or("any".to_owned(), name))
    }
}

impl Survey {
    /// The problems up to symmetry: of those that map to each other, the one whose holes come first in reading order.
    /// Those that position class rules out are left out, unless both the vacancies and the finishes were chosen.
    ///
    /// ```
    /// use pegproof::{Board, Finishes, Survey};
    ///
    /// let survey = Survey { finishes: Finishes::Anywhere, ..Survey::default() };
    /// let names: Vec<_> = survey.problems(&Board::named("french")?).iter().map(|one| one.name()).collect();
    /// assert_eq!(names, ["c1-any", "d2-any", "d3-any"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn problems(&self, board: &Board) -> Vec<SurveyProblem> {
        let (classes, vacancies) = (PositionClasses::new(board), self.vacancies.unwrap_or(board.holes()));
        let finishes: Vec<Option<Hole>> = match self.finishes {
            Finishes::Each => board.holes().iter().map(Some).collect(),
            Finishes::Among(holes) => (holes & board.holes()).iter().map(Some).collect(),
            Finishes::Anywhere => vec![None],
        };
        let is_named_in_full = self.vacancies.is_some() && self.finishes != Finishes::Each;
        let has_earlier_image = |vacate: Hole, finish: Option<Hole>| {
            let image = |symmetry: &Symmetry| (symmetry.hole(vacate), finish.map(|hole| symmetry.hole(hole)));
            let mut earlier = board.symmetries().iter().map(image).filter(|&image| image < (vacate, finish));
            earlier.any(|(vacate, finish)| vacancies.contains(vacate) && finishes.contains(&finish))
        };
        let mut problems = Vec::new();
        for vacate in vacancies & board.holes() {
            let start = board.holes() - vacate;
            let allowed = classes.finishes(board, start);
            for &finish in &finishes {
                let is_allowed = finish.map_or(!allowed.is_empty(), |hole| allowed.contains(hole));
                if (is_allowed || is_named_in_full) && !has_earlier_image(vacate, finish) {
                    let goal = finish.map_or(Goal::Pegs(1), |hole| Goal::Exactly(hole.into()));
                    // A board of one hole has no such problem.
                    let problem = Problem::new(board.clone(), start, goal).ok();
                    problems.extend(problem.map(|problem| SurveyProblem { vacate, finish, problem }));
                }
            }
        }
        problems
    }
}

/// A board's one-vacancy, one-survivor problems that position class allows, up to symmetry, as (vacate, finish).
///
/// Of the pairs that a symmetry maps to each other, it gives the one whose holes come first in reading order.
pub fn survey(board: &Board) -> Vec<(Hole, Hole)> {
    Survey::default().problems(board).iter().filter_map(|one| Some((one.vacate, one.finish?))).collect()
}

impl Solver {
    /// Like [`Solver::enumerate`], but under a time limit it first finds the minimum, which is quicker. So a run
    /// that is too short for every solution may still end with bounds that meet.
    ///
    /// # Errors
    ///
    /// As for [`Solver::enumerate`].
    pub fn enumerate_minimum_first(
        &mut self,
        problem: &Problem,
        run: &Run,
    ) -> Result<Answer<Solutions>, Stopped> {
        if run.time_left().is_none() {
            return self.enumerate(problem, run);
        }
        self.solve(problem, run)?.try_map(|one| match self.enumerate(problem, run) {
            Ok(all) => Ok(all.solved().expect("one solution is known")),
            Err(stopped) => Err(Stopped::after(stopped.cause, problem.moves_in(&one), one)),
        })
    }
}
