//! Problems: a board, a start and a goal.

use std::ops::RangeInclusive;

use super::{Board, Hole, Holes, Position, PositionClasses, Solution, Symmetry};

/// The positions that win. They all have the same number of pegs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Exactly these pegs.
    Exactly(Position),
    /// This many pegs, anywhere.
    Pegs(u32),
}

impl Goal {
    /// The goal when none is chosen: one peg in the empty hole if `start` has just one, or else one peg anywhere.
    pub fn usual(board: &Board, start: Position) -> Goal {
        (board.holes() - start).single().map_or(Goal::Pegs(1), |vacancy| Goal::Exactly(vacancy.into()))
    }

    /// The number of pegs in every winning position.
    pub fn pegs(self) -> u32 {
        match self {
            Goal::Exactly(position) => position.len(),
            Goal::Pegs(pegs) => pegs,
        }
    }

    /// The symmetries of `board` that keep the goal, the identity first.
    pub(crate) fn symmetries(self, board: &Board) -> impl Iterator<Item = &Symmetry> + Clone {
        let pegs = if let Goal::Exactly(pegs) = self { pegs & board.holes() } else { Holes::EMPTY };
        board.symmetries().iter().filter(move |symmetry| symmetry.holes(pegs) == pegs)
    }

    /// Whether `position` wins.
    pub fn contains(self, position: Position) -> bool {
        match self {
            Goal::Exactly(goal) => position == goal,
            Goal::Pegs(pegs) => position.len() == pegs,
        }
    }
}

/// Why a start and a goal do not make a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    /// The start has no pegs.
    #[error("the start has no pegs")]
    EmptyStart,
    /// The goal has no pegs.
    #[error("the goal has no pegs, but the peg that jumps last always stays")]
    EmptyGoal,
    /// The start or the goal needs holes that the board lacks.
    #[error("the start or the goal does not fit on the board")]
    OffBoard,
    /// The peg that is said to be moving is not there.
    #[error("the start has no peg in the hole of the moving peg")]
    NoMovingPeg,
}

/// A board, a start position and a goal. The start may be in mid-move: see [`Problem::after`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    board: Board,
    start: Position,
    moving_peg: Option<Hole>,
    goal: Goal,
    /// Empty, except in the search's own problem of [every vacancy](Problem::of_every_vacancy).
    pub(super) vacancies: Holes,
}

impl Problem {
    /// The problem of getting from `start` to `goal`.
    ///
    /// # Errors
    ///
    /// If the start or the goal has no pegs, or does not fit the board.
    pub fn new(board: Board, start: Position, goal: Goal) -> Result<Problem, ProblemError> {
        let fits = match goal {
            Goal::Exactly(position) => position.is_subset(board.holes()),
            Goal::Pegs(pegs) => pegs <= board.holes().len(),
        };
        if start.is_empty() {
            Err(ProblemError::EmptyStart)
        } else if goal.pegs() == 0 {
            Err(ProblemError::EmptyGoal)
        } else if !fits || !start.is_subset(board.holes()) {
            Err(ProblemError::OffBoard)
        } else {
            Ok(Problem { board, start, moving_peg: None, goal, vacancies: Holes::EMPTY })
        }
    }

    /// The problem that starts with only `vacate` empty and ends with one peg, in `finish`.
    ///
    /// # Errors
    ///
    /// If the board lacks either hole, or has only one.
    pub fn single_vacancy(board: Board, vacate: Hole, finish: Hole) -> Result<Problem, ProblemError> {
        if !board.holes().contains(vacate) {
            return Err(ProblemError::OffBoard);
        }
        let start = board.holes() - vacate;
        Problem::new(board, start, Goal::Exactly(finish.into()))
    }

    /// The same problem in mid-move: the peg in `hole` has just jumped, and may go on at no cost. If it has no
    /// jump to make, its move is over and the problem has no moving peg.
    ///
    /// # Errors
    ///
    /// If the start has no peg in `hole`.
    pub fn with_moving_peg(self, hole: Hole) -> Result<Problem, ProblemError> {
        if !self.start.contains(hole) {
            return Err(ProblemError::NoMovingPeg);
        }
        let can_jump = self.board.jumps_from(hole).iter().any(|jump| jump.is_legal(self.start));
        Ok(Problem { moving_peg: can_jump.then_some(hole), ..self })
    }

    /// What is left of the problem once `game` has been played. The goal stays, and the peg that jumped last
    /// may go on at no cost.
    ///
    /// # Panics
    ///
    /// If `game` is not legal from the start.
    #[must_use]
    pub fn after(&self, game: &Solution) -> Problem {
        let Some(last) = game.moves().last() else { return self.clone() };
        let start = self.end_of(game).expect("the game is not legal from the problem's start");
        Problem { start, ..self.clone() }.with_moving_peg(last.to()).expect("a peg has just landed there")
    }

    /// Whether `game` is legal from the start and ends at the goal.
    pub fn is_solved_by(&self, game: &Solution) -> bool {
        self.end_of(game).is_some_and(|end| self.goal.contains(end))
    }

    /// The position after `game`, if it is legal from the start.
    fn end_of(&self, game: &Solution) -> Option<Position> {
        game.jumps().try_fold(self.start, |position, jump| jump.try_play(position))
    }

    /// The peg that may go on jumping at no cost, if the problem starts in mid-move.
    pub fn moving_peg(&self) -> Option<Hole> {
        self.moving_peg
    }

    /// The moves that `game` costs: all of them, less a first that only carries on with the moving peg.
    pub fn moves_in(&self, game: &Solution) -> u32 {
        let carries_on = game.moves().first().is_some_and(|first| Some(first.from()) == self.moving_peg);
        game.len() - u32::from(carries_on)
    }

    /// The number of each move of `game`: from 1, or from 0 if the first only carries on with the moving peg.
    pub fn move_numbers(&self, game: &Solution) -> RangeInclusive<u32> {
        let last = self.moves_in(game);
        last + 1 - game.len()..=last
    }

    /// The same start, with the goal of leaving anywhere as many pegs as `game` does. It must be legal from the start.
    #[must_use]
    pub fn leaving_as_many_as(&self, game: &Solution) -> Problem {
        self.leaving(game.play(self.start).len())
    }

    /// The same start, with the goal of `pegs` pegs anywhere. There must be a peg, and no more than at the start.
    pub(crate) fn leaving(&self, pegs: u32) -> Problem {
        self.with_goal(Goal::Pegs(pegs))
    }

    /// The same start, with a goal that must fit the board.
    pub(crate) fn with_goal(&self, goal: Goal) -> Problem {
        Problem { goal, ..self.clone() }
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pegs at the start.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The positions that win.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The number of jumps in every solution, which is also the most moves that one can have.
    pub fn jumps(&self) -> u32 {
        self.start.len().saturating_sub(self.goal.pegs())
    }

    /// The board's symmetries that map the start, the moving peg and the goal to themselves, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let start = if self.vacancies.is_empty() { self.start } else { self.vacancies };
        let fixed = [start, self.moving_peg.into_iter().collect()];
        let fixes = |symmetry: &&Symmetry| fixed.iter().all(|&holes| symmetry.holes(holes) == holes);
        self.goal.symmetries(&self.board).filter(fixes).cloned().collect()
    }

    /// Whether the goal is one position, or one peg anywhere. Several pegs anywhere can be too many to list.
    pub(crate) fn has_few_goals(&self) -> bool {
        !matches!(self.goal, Goal::Pegs(2..))
    }

    /// Whether the goal is the start with pegs and holes exchanged. A solution's jumps, taken in reverse order,
    /// then make another solution, through the complements of its positions.
    pub(crate) fn is_complement(&self) -> bool {
        self.vacancies.is_empty() && self.goal == Goal::Exactly(self.board.holes() - self.start)
    }

    /// The number of goals, roughly if it is vast.
    pub(crate) fn goal_count(&self) -> f64 {
        let Goal::Pegs(pegs) = self.goal else { return 1.0 };
        let holes = self.board.holes().len();
        (0..pegs).fold(1.0, |ways, placed| ways * f64::from(holes - placed) / f64::from(placed + 1))
    }

    /// The goals in a start's position class.
    pub(crate) fn live_goals(&self) -> impl Iterator<Item = Position> + use<> {
        let (classes, starts, holes) = (PositionClasses::new(&self.board), self.starts(), self.board.holes());
        let (first, is_alone) = match self.goal {
            Goal::Exactly(position) => (position, true),
            Goal::Pegs(pegs) => (holes.iter().take(pegs as usize).collect(), false),
        };
        let next =
            move |goal: &Position| goal.next_of_same_size().filter(|next| !is_alone && next.is_subset(holes));
        let is_live = move |&goal: &Position| starts.iter().any(|&start| classes.same(start, goal));
        std::iter::successors(Some(first), next).filter(is_live)
    }

    /// The same, if the problem has few goals.
    pub(crate) fn listed_goals(&self) -> Option<Vec<Position>> {
        self.has_few_goals().then(|| self.live_goals().collect())
    }

    /// A reason for there to be no solution that needs no search.
    pub(crate) fn obstacle(&self) -> Option<Impossibility> {
        if self.start.len() < self.goal.pegs() {
            return Some(Impossibility::TooFewPegs);
        }
        self.listed_goals().filter(Vec::is_empty).map(|_| Impossibility::PositionClass)
    }
}

/// Why a problem has no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Impossibility {
    /// The goal has more pegs than the start.
    TooFewPegs,
    /// No goal is in the start's position class: see [`PositionClasses`].
    PositionClass,
    /// Every line of play was followed or ruled out.
    Exhausted,
}
