//! What each legal jump leads to.

use std::sync::Mutex;

use rayon::prelude::*;

use crate::answer::{Answer, Stopped};
use crate::board::{Goal, Jump, Problem, Solution};
use crate::run::{Run, Stop};
use crate::solver::Solver;

/// What a jump leads to. Moves include the jump's own, unless it carries on with the moving peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// The goal can still be reached, in this many moves at the fewest.
    Wins(u32),
    /// It can be reached, and the run ended before the fewest moves were known.
    WinsWithin {
        /// No way has fewer moves.
        at_least: u32,
        /// A way with this many was found.
        at_most: u32,
    },
    /// The goal is out of reach.
    Loses,
    /// The run ended before that was known.
    Unknown,
}

/// The outlook of every legal jump at the start of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// In the board's order of jumps.
    pub jumps: Vec<(Jump, Outlook)>,
    /// If the start is no goal and every jump loses: a game that leaves the fewest pegs, in the centre if one
    /// peg can be left there. If the run ended early, it is the best that was seen.
    pub consolation: Option<Solution>,
    /// Why the run ended early, if it did.
    pub stopped: Option<Stop>,
}

impl Hint {
    /// The jumps that win in the fewest moves, of those whose fewest are known.
    pub fn best(&self) -> Vec<Jump> {
        let wins = |&(jump, outlook): &(Jump, Outlook)| {
            if let Outlook::Wins(moves) = outlook { Some((jump, moves)) } else { None }
        };
        let fewest = self.jumps.iter().filter_map(wins).map(|(_, moves)| moves).min();
        self.jumps
            .iter()
            .filter_map(wins)
            .filter(|&(_, moves)| Some(moves) == fewest)
            .map(|(jump, _)| jump)
            .collect()
    }
}

/// Legal jumps that the problem's symmetries map to each other, and so have one outlook.
struct Choice {
    jumps: Vec<Jump>,
    /// What is left after the first of them.
    rest: Problem,
    /// The moves that the jump itself costs.
    cost: u32,
}

impl Choice {
    /// The moves of the jump followed by `rest`.
    fn moves_with(&self, rest: &Solution) -> u32 {
        self.cost + self.rest.moves_in(rest)
    }

    fn within(&self, lower_bound: u32, known: &Solution) -> Outlook {
        Outlook::WinsWithin { at_least: self.cost + lower_bound, at_most: self.moves_with(known) }
    }
}

fn choices(problem: &Problem) -> Vec<Choice> {
    let symmetries = problem.symmetries();
    let choice = |&jump: &Jump| {
        let mut jumps: Vec<Jump> = symmetries.iter().map(|symmetry| symmetry.jump(jump)).collect();
        jumps.sort_unstable();
        jumps.dedup();
        let game = Solution::from_iter([jump]);
        (jumps[0] == jump).then(|| Choice {
            jumps,
            rest: problem.after(&game),
            cost: problem.moves_in(&game),
        })
    };
    problem.board().jumps().iter().filter(|jump| jump.is_legal(problem.start())).filter_map(choice).collect()
}

impl Solver {
    /// The legal jumps after which the goal can still be reached, in the board's order.
    ///
    /// # Errors
    ///
    /// If the run meets a limit or is cancelled.
    pub fn winning_jumps(&mut self, problem: &Problem, run: &Run) -> Result<Vec<Jump>, Stop> {
        let mut winning = Vec::new();
        for choice in choices(problem) {
            if self.any_solution(&choice.rest, run)?.is_some() {
                winning.extend(choice.jumps);
            }
        }
        winning.sort_unstable();
        Ok(winning)
    }

    /// For each legal jump, whether it still wins and in how few moves. [`Run::max_moves`] does not apply.
    ///
    /// ```
    /// use pegproof::{Board, Outlook, Problem, Run, Solver};
    ///
    /// let board = Board::named("triangle15")?;
    /// let apex = board.hole("a1").unwrap();
    /// let hint = Solver::default().hint(&Problem::single_vacancy(board, apex, apex)?, &Run::new());
    /// assert!(hint.jumps.iter().map(|&(_, outlook)| outlook).eq([Outlook::Wins(10); 2]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&mut self, problem: &Problem, run: &Run) -> Hint {
        let (choices, run) = (choices(problem), &run.clone().max_moves(u32::MAX));
        let mut outlooks = vec![Outlook::Unknown; choices.len()];
        let (mut stopped, mut consolation) =
            (self.look_ahead(problem, &choices, &mut outlooks, run).err(), None);
        if outlooks.iter().all(|&outlook| outlook == Outlook::Loses)
            && !problem.goal().contains(problem.start())
        {
            let game;
            (game, stopped) = self.consolation(problem, run);
            consolation = Some(game);
        }
        let each = choices.into_iter().zip(outlooks);
        let mut jumps: Vec<_> = each
            .flat_map(|(choice, outlook)| choice.jumps.into_iter().map(move |jump| (jump, outlook)))
            .collect();
        jumps.sort_unstable_by_key(|&(jump, _)| jump);
        Hint { jumps, consolation, stopped }
    }

    /// Whether each jump wins is settled first, since that is quick and is what a player most wants to know.
    fn look_ahead(
        &mut self,
        problem: &Problem,
        choices: &[Choice],
        outlooks: &mut [Outlook],
        run: &Run,
    ) -> Result<(), Stop> {
        // One refutation of a lost position spares one for each of its jumps.
        if self.any_solution(problem, run)?.is_none() {
            outlooks.fill(Outlook::Loses);
            return Ok(());
        }
        let mut each: Vec<_> =
            choices.iter().zip(outlooks).map(|(choice, outlook)| (choice, outlook, None)).collect();
        self.side_by_side(&mut each, |solver, (choice, outlook, known)| {
            *known = solver.any_solution(&choice.rest, run)?;
            **outlook = known.as_ref().map_or(Outlook::Loses, |known| choice.within(0, known));
            Ok(())
        })?;
        let mut winners: Vec<_> =
            each.into_iter().filter_map(|(choice, outlook, known)| Some((choice, outlook, known?))).collect();
        // What is learned on one jump serves the others.
        let Some((first, others)) = winners.split_first_mut() else { return Ok(()) };
        self.settle(first, run)?;
        self.side_by_side(others, |solver, winner| solver.settle(winner, run))
    }

    /// For searches that are too short to share well among threads: each thread takes whole ones, with its own copy
    /// of what has been learned.
    fn side_by_side<T: Send>(
        &self,
        items: &mut [T],
        search: impl Fn(&mut Solver, &mut T) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let queue = Mutex::new(items.iter_mut());
        let next = || queue.lock().expect("no search runs under the lock").next();
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            let mut solver = self.clone();
            std::iter::from_fn(next).try_for_each(|item| search(&mut solver, item))
        })
    }

    /// Finds the fewest moves after a jump that is `known` to win.
    fn settle(
        &mut self,
        (choice, outlook, known): &mut (&Choice, &mut Outlook, Solution),
        run: &Run,
    ) -> Result<(), Stop> {
        match self.improve(&choice.rest, known, run).map(Answer::solved) {
            Ok(best) => **outlook = Outlook::Wins(choice.moves_with(best.as_ref().unwrap_or(known))),
            Err(Stopped { cause, lower_bound, best }) => {
                **outlook = choice.within(lower_bound, best.as_ref().unwrap_or(known));
                return Err(cause);
            }
        }
        Ok(())
    }

    fn consolation(&mut self, problem: &Problem, run: &Run) -> (Solution, Option<Stop>) {
        let game = match self.game_leaving_fewest(problem, run) {
            Ok(game) => game,
            Err(so_far) => return (so_far.game, Some(so_far.cause)),
        };
        let centre = problem.board().centre().filter(|_| game.play(problem.start()).len() == 1);
        match centre.map(|centre| self.any_solution(&problem.with_goal(Goal::Exactly(centre.into())), run)) {
            Some(Ok(Some(central))) => (central, None),
            Some(Err(cause)) => (game, Some(cause)),
            Some(Ok(None)) | None => (game, None),
        }
    }
}
