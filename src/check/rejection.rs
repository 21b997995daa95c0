//! The ways in which a log can fail.

/// Why a log is not a proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message is the documentation")]
pub enum Rejection {
    #[error("the file is empty")]
    Empty,
    #[error("this is not a proof log: it does not begin with `{{`")]
    NotALog,
    #[error("the log is malformed: {0}")]
    Malformed(String),
    #[error("the log is in format {0}, and this release knows formats 1 and 2")]
    Version(u64),
    #[error("the log is past a limit: {0}")]
    Limit(&'static str),
    #[error("the claim needs {wanted} solutions to be listed, and there are {given}")]
    SolutionsListed { given: usize, wanted: usize },
    #[error("solution {number} {why}")]
    Solution { number: usize, why: String },
    #[error("parity set {0} is not met an even number of times by every jump")]
    ParitySet(usize),
    #[error("a vacancy is neither an image of one of `vacancies` nor ruled out by position class")]
    UnsweptVacancy,
    #[error("potential {potential} has a step of {step}, but a move can lower it by {fall}")]
    Step { potential: usize, step: u16, fall: i32 },
    #[error("the layers must run from {from} pegs down to {to}, one line each")]
    Layers { from: u32, to: u32 },
    #[error("the layer of {pegs} pegs has {found} positions, not {declared}")]
    LayerSize { pegs: u32, declared: u64, found: u64 },
    #[error("an argument by jumps can only prove that there is no solution")]
    ByJumps,
    #[error("stage {number} {why}")]
    Stage { number: usize, why: &'static str },
    #[error("stage {number} leaves {found} positions, not {declared}")]
    StageSize { number: usize, declared: u64, found: u64 },
    #[error("the stages end before the frontiers meet or either is empty")]
    Unfinished,
    #[error("the claim is false: there is a solution of {0} moves")]
    ShorterSolution(u32),
    #[error("the sweep reaches no goal")]
    NoSolution,
    #[error("the count `{name}` is {found}, not {claimed}")]
    Count { name: &'static str, claimed: u128, found: u128 },
    #[error("solutions {0} and {1} are in the same class")]
    SameClass(usize, usize),
    #[error("the class of solution {number} has {found} solutions, not {claimed}")]
    ClassSize { number: usize, claimed: u128, found: u128 },
    #[error("in `fewer_pegs`, {0}")]
    FewerPegs(Box<Rejection>),
    /// The caller stopped the check, so nothing is known about the log.
    #[error("the check was stopped before it had a verdict")]
    Halted,
}

impl Rejection {
    pub(super) fn of_fewer_pegs(self) -> Rejection {
        if self == Rejection::Halted { self } else { Rejection::FewerPegs(Box::new(self)) }
    }

    /// A log's own text may be quoted in `why`, so it is cut short and cannot reach a terminal as control codes.
    pub(super) fn malformed(why: impl AsRef<str>) -> Rejection {
        let printable =
            why.as_ref().chars().map(|c| if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
        Rejection::Malformed(printable.take(200).collect())
    }
}

pub fn ensure(holds: bool, otherwise: impl FnOnce() -> Rejection) -> Result<(), Rejection> {
    if holds { Ok(()) } else { Err(otherwise()) }
}
