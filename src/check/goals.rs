//! Position class: the goals that are live.

use super::frontier::{Frontier, Gatherer, Word};
use super::log::Plan;
use super::problem::Problem;
use super::rejection::{Rejection, ensure};
use super::set::{Set, holes, only, set_of};
use super::statement::Goal;
use super::watch::{Halted, Watch};

const MAX_LISTED_GOALS: u64 = 1 << 24;

pub struct Goals<'a> {
    problem: &'a Problem,
    starts: Vec<Set>,
    /// No jump changes whether one of these holds an odd number of pegs.
    parity_sets: Vec<Set>,
    /// Whether a goal's images must agree with a start too. In format 1 they need not.
    with_images: bool,
}

impl<'a> Goals<'a> {
    pub fn new(problem: &'a Problem, written: &[String], plan: Plan) -> Result<Goals<'a>, Rejection> {
        let mut parity_sets = Vec::new();
        for (number, names) in (1..).zip(written) {
            let set = set_of(problem.board.hole_list(names)?);
            let invariant = problem.board.jumps().all(|jump| is_even(jump.holes & set));
            ensure(invariant, || Rejection::ParitySet(number))?;
            parity_sets.push(set);
        }
        let with_images = matches!(plan, Plan::Stages { .. });
        let goals = Goals { problem, starts: problem.starts(), parity_sets, with_images };
        for vacancy in holes(problem.unswept_vacancies()) {
            let start = problem.board.full() ^ only(vacancy);
            let is_ruled_out =
                goals.listed().is_some_and(|all| all.iter().all(|&goal| !goals.agree(start, goal)));
            ensure(is_ruled_out, || Rejection::UnsweptVacancy)?;
        }
        Ok(goals)
    }

    fn agree(&self, one: Set, other: Set) -> bool {
        self.parity_sets.iter().all(|set| is_even((one ^ other) & set))
    }

    fn agrees_with_start(&self, position: Set) -> bool {
        self.starts.iter().any(|&start| self.agree(start, position))
    }

    fn is_live(&self, goal: Set) -> bool {
        if self.with_images {
            self.problem.images(goal).all(|image| self.agrees_with_start(image))
        } else {
            self.agrees_with_start(goal)
        }
    }

    /// All the goals, unless the goal is several pegs anywhere.
    fn listed(&self) -> Option<Vec<Set>> {
        match self.problem.goal {
            Goal::Holes(set) => Some(vec![set]),
            Goal::Pegs(1) => Some(self.problem.board.holes().map(only).collect()),
            Goal::Pegs(_) => None,
        }
    }

    /// The live ones among those.
    pub fn few(&self) -> Option<Vec<Set>> {
        Some(self.listed()?.into_iter().filter(|&goal| self.is_live(goal)).collect())
    }

    /// The representatives of the live goals.
    pub fn frontier<W: Word>(&self, watch: Watch) -> Result<Frontier<W>, Rejection> {
        let gatherer = Gatherer::new(watch);
        let (mut hand, mut pulse) = (gatherer.hand(), watch.pulse());
        let mut offer = |goal: Set| {
            pulse.beat()?;
            if self.is_live(goal) && self.problem.representative(goal) == goal {
                hand.add(goal)
            } else {
                Ok(())
            }
        };
        match self.problem.goal {
            Goal::Holes(set) => offer(set)?,
            Goal::Pegs(pegs) => {
                let (holes, pegs) = (self.problem.board.cells.len(), pegs as usize);
                ensure(are_few_choices(holes, pegs), || Rejection::Limit("the goals are too many to list"))?;
                each_choice(holes, pegs, 0, &mut offer)?;
            }
        }
        hand.finish()?;
        Ok(gatherer.finish()?)
    }
}

fn is_even(set: Set) -> bool {
    set.count_ones().is_multiple_of(2)
}

/// Whether the ways to choose `pegs` of `holes` are within the format's limit.
fn are_few_choices(holes: usize, pegs: usize) -> bool {
    let mut ways: u64 = 1;
    // The binomial coefficients rise all the way to the middle.
    for chosen in 0..pegs.min(holes.strict_sub(pegs)) {
        ways = ways.strict_mul(holes.strict_sub(chosen) as u64).strict_div(chosen.strict_add(1) as u64);
        if ways > MAX_LISTED_GOALS {
            return false;
        }
    }
    true
}

/// Visits `placed` with each way to add `pegs` pegs in the first `holes` holes.
fn each_choice(
    holes: usize,
    pegs: usize,
    placed: Set,
    visit: &mut impl FnMut(Set) -> Result<(), Halted>,
) -> Result<(), Halted> {
    let Some(others) = pegs.checked_sub(1) else { return visit(placed) };
    (others..holes).try_for_each(|last| each_choice(last, others, placed | only(last), visit))
}
