//! The sweep of format 2: two frontiers, grown and pruned in stages until they meet or one is empty.

use super::bounds::{FrontierBounds, GoalBounds};
use super::frontier::{Frontier, Pegs, Word};
use super::growth;
use super::inquiry::{Found, Inquiry};
use super::json::Object;
use super::log::{Action, Against, End, Stage, Unit};
use super::moves::Moves;
use super::potentials::LANES;
use super::problem::Problem;
use super::rejection::{Rejection, ensure};
use super::set::Set;
use super::sieve::{self, Limit, Sieve};
use super::statement::Goal;
use super::trace::Trail;
use super::watch::Halted;

/// One end of the sweep.
struct Side<W> {
    frontier: Frontier<W>,
    /// Whether the frontier stands for all the goals, which are not listed in it.
    is_all_goals: bool,
    depth: u32,
    bounds: FrontierBounds,
    /// The frontier of each smaller depth, as it last stood, if the trail is kept.
    earlier: Vec<Frontier<W>>,
}

impl<W: Word> Side<W> {
    fn new(frontier: Frontier<W>) -> Side<W> {
        Side {
            frontier,
            is_all_goals: false,
            depth: 0,
            bounds: FrontierBounds::default(),
            earlier: Vec::new(),
        }
    }

    fn is_empty(&self) -> bool {
        !self.is_all_goals && self.frontier.is_empty()
    }

    fn contains(&self, problem: &Problem, position: Set) -> bool {
        if self.is_all_goals { problem.is_goal(position) } else { self.frontier.contains(position) }
    }

    fn pegs(&self, inquiry: Inquiry) -> Result<Pegs, Halted> {
        let pegs = inquiry.problem.goal_pegs();
        if self.is_all_goals {
            Ok(Pegs { fewest: pegs, most: pegs })
        } else {
            self.frontier.pegs(inquiry.watch)
        }
    }
}

pub fn sweep<W: Word>(
    inquiry: Inquiry,
    unit: Unit,
    stages: &[Object<Stage>],
) -> Result<Option<Found<W>>, Rejection> {
    let Inquiry { problem, goals, groups, watch, .. } = inquiry;
    ensure_allowed(inquiry, unit, stages)?;
    let goal_bounds = GoalBounds::new(problem, goals, groups.potentials, stages, watch)?;
    let mut forward = Side::new(growth::starts(problem, unit, watch)?);
    let mut backward = if stages.iter().any(|stage| stage.against == Against::Frontier) {
        Side::new(goals.frontier(watch)?)
    } else {
        Side { is_all_goals: true, ..Side::new(Frontier::empty()) }
    };

    let mut meeting = shared(inquiry, &forward, &backward)?;
    for (number, stage) in (1..).zip(stages) {
        let over = !meeting.is_empty() || forward.is_empty() || backward.is_empty();
        ensure(!over, || Rejection::Stage { number, why: "comes after the sweep is over" })?;
        let (side, opposite) = match stage.end {
            End::Forward => (&mut forward, &mut backward),
            End::Backward => (&mut backward, &mut forward),
        };
        run_stage(inquiry, unit, stage, &goal_bounds, side, opposite)?;
        let found = side.frontier.len() as u64;
        ensure(found == stage.size, || Rejection::StageSize { number, declared: stage.size, found })?;
        meeting = shared(inquiry, &forward, &backward)?;
    }

    if meeting.is_empty() {
        ensure(forward.is_empty() || backward.is_empty(), || Rejection::Unfinished)?;
        return Ok(None);
    }
    let trail = Trail { forward: forward.earlier, meeting, backward: backward.earlier };
    Ok(Some(Found { moves: forward.depth.strict_add(backward.depth), trail }))
}

/// The rules for stages that do not depend on what the frontiers hold.
fn ensure_allowed(inquiry: Inquiry, unit: Unit, stages: &[Object<Stage>]) -> Result<(), Rejection> {
    let (mut forward_depth, mut backward_depth) = (0u32, 0u32);
    for (number, stage) in (1..).zip(stages) {
        let require = |holds: bool, why| ensure(holds, || Rejection::Stage { number, why });
        require(inquiry.groups.potentials.has_all(&stage.potentials), "names a potential that is not there")?;
        if stage.against != Against::Frontier {
            require(stage.end == End::Forward, "is backward, so it must be against the frontier")?;
            require(backward_depth == 0, "must be against the frontier, since the backward end has grown")?;
        }
        match (stage.against, inquiry.problem.goal) {
            (Against::Frontier, _) | (Against::Gains, Goal::Pegs(_)) => {}
            (Against::LastMove, Goal::Holes(_) | Goal::Pegs(1)) => {
                require(unit == Unit::Move, "is against the last move, in an argument by jumps")?
            }
            _ => require(false, "is against a bound that this goal does not have")?,
        }
        if stage.action == Action::Mirror {
            require(unit == Unit::Jump, "mirrors, in an argument by moves")?;
            require(inquiry.problem.is_complement(), "mirrors, but the goal is not the start's complement")?;
            let catches_up = stage.end == End::Backward && backward_depth.strict_add(1) == forward_depth;
            require(catches_up, "mirrors, but is not a backward stage one jump behind the forward end")?;
        }
        if stage.action != Action::Prune {
            require(
                forward_depth.strict_add(backward_depth) < inquiry.threshold,
                "grows past the threshold",
            )?;
            let depth = if stage.end == End::Forward { &mut forward_depth } else { &mut backward_depth };
            *depth = depth.strict_add(1);
        }
    }
    Ok(())
}

/// The positions that are in both frontiers.
fn shared<W: Word>(inquiry: Inquiry, forward: &Side<W>, backward: &Side<W>) -> Result<Frontier<W>, Halted> {
    let backward_is_shorter = !backward.is_all_goals && backward.frontier.len() < forward.frontier.len();
    let (listed, other) = if backward_is_shorter { (backward, forward) } else { (forward, backward) };
    listed.frontier.filtered(|position| Ok(other.contains(inquiry.problem, position)), inquiry.watch)
}

/// Steps 1 to 5 of a stage. Each drops a position or not whatever becomes of the others, so their order is free.
fn run_stage<W: Word>(
    inquiry: Inquiry,
    unit: Unit,
    stage: &Stage,
    goal_bounds: &GoalBounds,
    side: &mut Side<W>,
    opposite: &mut Side<W>,
) -> Result<(), Halted> {
    let Inquiry { problem, groups, watch, .. } = inquiry;
    side.depth = side.depth.strict_add((stage.action != Action::Prune).into());
    side.bounds = FrontierBounds::default();
    let moves_left = inquiry.threshold.strict_sub(side.depth).strict_sub(opposite.depth);
    let limits: Vec<Limit> = match stage.against {
        Against::Frontier => {
            opposite.bounds.limits(problem, groups, &opposite.frontier, stage, moves_left, watch)?
        }
        Against::LastMove => goal_bounds.last_move_limits(groups.potentials, stage, moves_left),
        Against::Gains => goal_bounds.gains_limits(groups.potentials, stage, moves_left),
    };
    let pegs = opposite.pegs(inquiry)?;
    let (peg_limit, pegs_kept) = match stage.end {
        End::Forward => (pegs.fewest, pegs.fewest..=u32::MAX),
        End::Backward => (pegs.most, 0..=pegs.most),
    };

    // The first potentials drop the most, so they see a position before it is stored. By jumps they drop
    // too few for that, and see it once its repeats are gone.
    let early = if unit == Unit::Move { stage.potentials.len().min(LANES) } else { 0 };
    let screen = (early > 0).then(|| Sieve::new(groups, &stage.potentials[..early], &limits[..early]));
    let keep = |position: Set| {
        screen.as_ref().is_none_or(|screen| screen.keeps(position))
            && (moves_left > 0 || opposite.contains(problem, position))
    };
    match stage.action {
        Action::Grow => {
            let moves = Moves::new(&problem.board, stage.end, unit, peg_limit);
            let grown = growth::grow(problem, &side.frontier, &moves, keep, watch)?;
            let before = std::mem::replace(&mut side.frontier, grown);
            side.frontier.retain(|position| !before.contains(position), watch)?;
            side.earlier.extend(inquiry.keeps_trail.then_some(before));
        }
        // The depths are equal and total at most the threshold, so no position has too many pegs.
        Action::Mirror => side.frontier = growth::mirror(problem, &opposite.frontier, keep, watch)?,
        Action::Prune => side
            .frontier
            .retain(|position| pegs_kept.contains(&position.count_ones()) && keep(position), watch)?,
    }
    sieve::sift(&mut side.frontier, groups, &stage.potentials[early..], &limits[early..], watch)?;
    side.frontier.shrink();
    Ok(())
}
