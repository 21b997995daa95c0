//! Every single vacancy of a board as one problem. Games from different vacancies soon pass through the same
//! positions, so one sweep from all of them takes little more than the hardest alone.

use super::{Hole, Holes, Impossibility, Position, PositionClasses, Problem, Solution};

impl Problem {
    /// The same goal, from whichever single vacancy is best. Only the search and the log's writer may be given
    /// this, since a solution of it need not begin at [`Problem::start`].
    pub(crate) fn of_every_vacancy(&self) -> Problem {
        let (board, goal) = (self.board(), self.goal());
        let (classes, full) = (PositionClasses::new(board), board.holes());
        assert!((full - self.start()).len() == 1, "the start must have a single vacancy");
        let (mut first, mut vacancies) = (None, Holes::EMPTY);
        for hole in full {
            let is_covered = goal.symmetries(board).any(|symmetry| vacancies.contains(symmetry.hole(hole)));
            if !is_covered && self.with_vacancy(hole).obstacle() != Some(Impossibility::PositionClass) {
                // Only games of one position class can meet, so a class is taken whole and its images not at all.
                vacancies |=
                    full.iter().filter(|&other| classes.same(hole.into(), other.into())).collect::<Holes>();
                first = first.or(Some(hole));
            }
        }
        let first = first.unwrap_or(Hole(0));
        let mut problem = self.with_vacancy(first);
        problem.vacancies = vacancies | first;
        problem
    }

    fn with_vacancy(&self, vacancy: Hole) -> Problem {
        let start = self.board().holes() - vacancy;
        Problem::new(self.board().clone(), start, self.goal()).expect("another such start has a peg")
    }

    /// The vacancies that stand for all, if this is the problem of every vacancy.
    pub(crate) fn vacancies(&self) -> Option<Holes> {
        Some(self.vacancies).filter(|vacancies| !vacancies.is_empty())
    }

    /// The positions that a solution may begin at.
    pub(crate) fn starts(&self) -> Vec<Position> {
        let each = |vacancies: Holes| vacancies.iter().map(|hole| self.board().holes() - hole).collect();
        self.vacancies().map_or_else(|| vec![self.start()], each)
    }

    /// The ordinary problem that begins at [`Problem::start`].
    pub(crate) fn with_first_start(&self) -> Problem {
        let mut problem = self.clone();
        problem.vacancies = Holes::EMPTY;
        problem
    }

    /// `solution`, and the ordinary problem that it solves. Of every vacancy, it is turned so that its own comes
    /// as early as can be.
    pub(crate) fn with_own_start(&self, solution: &Solution) -> (Problem, Solution) {
        if self.vacancies().is_none() {
            return (self.clone(), solution.clone());
        }
        let (board, goal) = (self.board(), self.goal());
        let images: Vec<Solution> =
            goal.symmetries(board).map(|symmetry| symmetry.solution(solution)).collect();
        let solved = board.holes().iter().map(|hole| self.with_vacancy(hole)).find_map(|problem| {
            let image = images.iter().find(|image| problem.is_solved_by(image))?;
            Some((problem, image.clone()))
        });
        solved.expect("the game is a solution")
    }
}
