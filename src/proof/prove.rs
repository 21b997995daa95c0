//! Answers a problem, writes a log of the answer, and has the checker verify it.

use std::time::Instant;

use super::verify::{CheckError, Log, check};
use super::write::{self, Listed};
use crate::answer::{Answer, Stopped};
use crate::board::{Goal, Problem, Solution};
use crate::check::{Claim, Rejection};
use crate::run::{Phase, Run, Stop};
use crate::search::{Certificate, Search};
use crate::solutions::{self, Class, Solutions, UpTo};
use crate::solver::{Solver, all_solutions};
use crate::tuning::Tuning;

/// A log lists this many classes at most.
const LISTED_CLASSES: usize = 100;
/// With this many times the search's time left, an answer is proved at once, with no weaker log to fall back on.
const AMPLE_TIME: u32 = 20;
/// The weaker claims that are proved first when time is short, by how far they are below the lower bound. Each
/// move less makes a sweep several times smaller, so together they add little.
const FALLBACKS: [u32; 6] = [16, 8, 4, 2, 1, 0];

/// What [`prove`] should claim of a problem that has solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wanted {
    /// Leave out the counts, which spares the largest sweep.
    pub minimum_only: bool,
    /// If there is a solution, also prove that no game leaves fewer pegs than the goal, as
    /// [`Solver::fewest_pegs`](crate::Solver::fewest_pegs) found.
    pub fewest_pegs: bool,
}

/// The result of [`prove`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Proof {
    /// The answer, with one minimal solution if there is one.
    pub answer: Answer<Solution>,
    /// Every minimal solution, if counts were proved.
    pub solutions: Option<Solutions>,
    /// The log.
    pub log: Log,
}

/// What was found before a run ended with no proof of it. Only the log has been checked.
#[derive(Debug)]
#[non_exhaustive]
pub struct Unfinished {
    /// Why the run ended, and the search's bounds.
    pub stopped: Stopped,
    /// The search's answer, if it had one.
    pub answer: Option<Answer<Solution>>,
    /// The counts that it had finished.
    pub counts: Vec<(UpTo, u128)>,
    /// After a time or memory limit, the strongest log that could still be verified.
    pub log: Option<Log>,
}

/// How far [`Solver::prove`] got.
#[derive(Debug)]
pub enum Attempt {
    /// The answer was proved.
    Proved(Box<Proof>),
    /// The run ended first.
    Unfinished(Box<Unfinished>),
}

/// Why [`prove`] has no proof of an answer.
#[derive(Debug, thiserror::Error)]
pub enum ProveError {
    /// The run ended early. After a time or memory limit there may be a log of a weaker claim.
    #[error("{0}")]
    Stopped(Stopped, Option<Box<Log>>),
    /// The checker refused the search's log. Unless [`Wanted::fewest_pegs`] was untrue, this is a bug.
    #[error("the checker rejected the log that the search wrote, so nothing is proved: {0}")]
    Rejected(Rejection),
}

impl From<Stopped> for ProveError {
    fn from(stopped: Stopped) -> ProveError {
        ProveError::Stopped(stopped, None)
    }
}

/// Answers a problem, writes a proof log of the answer, and verifies it with the independent checker.
///
/// With a time limit the search gets half of it, since a proof takes about as long again.
///
/// ```
/// use pegproof::{Board, Claim, Problem, Run, Wanted};
///
/// let board = Board::named("triangle15")?;
/// let (vacate, finish) = (board.hole("a1").unwrap(), board.hole("b3").unwrap());
/// let problem = Problem::single_vacancy(board, vacate, finish)?;
/// let proof = pegproof::prove(&problem, Wanted::default(), &Run::new())?;
///
/// let proved = pegproof::check(proof.log.text.as_bytes(), &Run::new())?;
/// assert_eq!((proved.problem, proved.claim), (problem, Claim::Impossible));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the run ends early; [`Solver::prove`] then gives more of what was found. Or if the checker refuses the log.
pub fn prove(problem: &Problem, wanted: Wanted, run: &Run) -> Result<Proof, ProveError> {
    match Solver::default().prove(problem, wanted, None, run).map_err(ProveError::Rejected)? {
        Attempt::Proved(proof) => Ok(*proof),
        Attempt::Unfinished(part) => Err(ProveError::Stopped(part.stopped, part.log.map(Box::new))),
    }
}

impl Solver {
    /// Like [`prove`]. `known` is a solution to beat, which a log of a lower bound lists as its upper bound.
    ///
    /// # Errors
    ///
    /// If the checker refuses the search's log. Unless [`Wanted::fewest_pegs`] was untrue, that is a bug.
    ///
    /// # Panics
    ///
    /// If `known` is not a solution of the problem.
    pub fn prove(
        &mut self,
        problem: &Problem,
        wanted: Wanted,
        known: Option<&Solution>,
        run: &Run,
    ) -> Result<Attempt, Rejection> {
        let tuning = self.tuning();
        self.search(problem, |search| {
            known.into_iter().for_each(|known| search.offer(known.clone()));
            let lists_upper_bound = known.is_some();
            Prover { problem, wanted, lists_upper_bound, tuning, search, fewer_pegs: None, run }.attempt()
        })
    }
}

/// A claim, with the solutions that its log lists.
type Statement = (Claim, Vec<Listed>);

/// What the search found, before any of it is checked.
#[derive(Default)]
struct Found {
    answer: Option<Answer<Solution>>,
    solutions: Option<Solutions>,
    counts: Vec<(UpTo, u128)>,
}

struct Prover<'a> {
    problem: &'a Problem,
    wanted: Wanted,
    /// Whether the answer "at least" comes with the best solution.
    lists_upper_bound: bool,
    tuning: Tuning,
    search: &'a mut dyn Search,
    /// That no game leaves one peg fewer, once it has been certified.
    fewer_pegs: Option<Certificate>,
    run: &'a Run,
}

impl Prover<'_> {
    fn attempt(mut self) -> Result<Attempt, Rejection> {
        let (started, run, mut found) = (Instant::now(), self.run, Found::default());
        let searching = run.time_left().map_or(run.clone(), |left| run.clone().time_limit(left / 2));
        let mut whole = self.find(&mut found, &searching);
        let has_ample_time = run.time_left().is_none_or(|left| left > AMPLE_TIME * started.elapsed());
        let mut fallback = None;
        if !has_ample_time && whole.is_ok() {
            fallback = self.strongest_bound(whole.as_ref().ok())?;
        }
        if let Ok(statement) = &whole {
            match self.log(statement) {
                Ok(log) => {
                    let answer = found.answer.expect("the statement is of an answer");
                    return Ok(Attempt::Proved(Box::new(Proof { answer, solutions: found.solutions, log })));
                }
                Err(CheckError::Rejected(why)) => return Err(why),
                Err(CheckError::Stopped(cause)) => whole = Err(cause),
            }
        }
        // The checker needs more memory than the search, so a smaller sweep may fit where the largest does not.
        let log = if fallback.is_some() { fallback } else { self.strongest_bound(None)? };
        let cause = run.check().err().filter(|&cause| cause == Stop::Cancelled).or(whole.err());
        let stopped = self.search.stopped(cause.expect("a statement was not proved"));
        let log = log.filter(|_| stopped.cause != Stop::Cancelled);
        Ok(Attempt::Unfinished(Box::new(Unfinished {
            stopped,
            answer: found.answer,
            counts: found.counts,
            log,
        })))
    }

    /// Searches, leaving in `found` whatever is finished before `run` stops.
    fn find(&mut self, found: &mut Found, run: &Run) -> Result<Statement, Stop> {
        let answer = match self.wanted.minimum_only {
            true => self.search.solve(run),
            false => all_solutions(self.search, self.problem, run)
                .map(|answer| answer.map(|all| found.solutions.insert(all).first())),
        };
        match (found.answer.insert(answer.map_err(|stopped| stopped.cause)?), &found.solutions) {
            (Answer::Solved(_), Some(all)) => {
                let counts = all.each_count(run);
                let each = UpTo::ALL.into_iter().zip(counts);
                found.counts = each.filter_map(|(up_to, count)| Some((up_to, count.ok()?))).collect();
                let classes: Vec<Class> = match all.history(run)? {
                    Some(history) => history.named.map(|(_, class)| class).into(),
                    None => all.classes(run)?.take(LISTED_CLASSES).collect(),
                };
                let listed = classes.into_iter().map(|class| (class.solution, Some(class.size)));
                Ok((Claim::Counts(all.minimum(), solutions::all_four(counts)?), listed.collect()))
            }
            (Answer::Solved(one), None) => {
                Ok((Claim::Minimum(self.problem.moves_in(one)), vec![(one.clone(), None)]))
            }
            (&mut Answer::AtLeast(moves), _) if self.lists_upper_bound => Ok(self.bounds(moves)),
            (&mut Answer::AtLeast(moves), _) => Ok((Claim::AtLeast(moves), Vec::new())),
            (Answer::Impossible(_), _) => Ok((Claim::Impossible, Vec::new())),
        }
    }

    /// That no solution has fewer than `moves`, with the best one that has been seen.
    fn bounds(&self, moves: u32) -> Statement {
        let best = self.search.best();
        let is_minimum = best.is_some_and(|best| self.problem.moves_in(best) == moves);
        let claim = if is_minimum { Claim::Minimum(moves) } else { Claim::AtLeast(moves) };
        (claim, best.map(|best| (best.clone(), None)).into_iter().collect())
    }

    /// Proves ever higher lower bounds, short of `whole`, until the run stops. So more time never gives less.
    fn strongest_bound(&mut self, whole: Option<&Statement>) -> Result<Option<Log>, Rejection> {
        let (lower_bound, mut strongest) = (self.search.lower_bound(), None);
        for moves in
            FALLBACKS.into_iter().filter(|&below| below < lower_bound).map(|below| lower_bound - below)
        {
            let statement = self.bounds(moves);
            if whole.is_some_and(|(claim, _)| *claim == statement.0) {
                break;
            }
            match self.log(&statement) {
                Ok(log) => strongest = Some(log),
                Err(CheckError::Rejected(why)) => return Err(why),
                Err(CheckError::Stopped(_)) => break,
            }
        }
        Ok(strongest)
    }

    fn log(&mut self, (claim, listed): &Statement) -> Result<Log, CheckError> {
        self.run.report().phase = Phase::Certifying;
        let certificate = match *claim {
            Claim::AtLeast(0) | Claim::Minimum(0) => Certificate::BARE,
            Claim::AtLeast(moves) | Claim::Minimum(moves) => {
                self.search.certify(Some(moves - 1), self.run)?
            }
            Claim::Counts(moves, _) => self.search.certify(Some(moves), self.run)?,
            Claim::Impossible => self.search.certify(None, self.run)?,
        };
        let shows_fewest = self.wanted.fewest_pegs && !listed.is_empty();
        if let (Goal::Pegs(pegs @ 2..), true, None) = (self.problem.goal(), shows_fewest, &self.fewer_pegs) {
            let (harder, run) = (self.problem.leaving(pegs - 1), self.run);
            let refute = |search: &mut dyn Search| search.decide(run).and_then(|_| search.certify(None, run));
            self.fewer_pegs = Some(Solver::with_tuning(self.tuning).search(&harder, refute)?);
        }
        let fewer_pegs = self.fewer_pegs.as_ref().filter(|_| shows_fewest);
        let own_start = |(solution, _): &Listed| self.problem.with_own_start(solution).0;
        let posed = listed.first().map_or_else(|| self.problem.with_first_start(), own_start);
        let vacancies = self.problem.vacancies();
        let text = write::log((&posed, vacancies), *claim, listed, &certificate, fewer_pegs);
        let proved = check(text.as_bytes(), self.run)?;
        let stated = (&proved.problem, proved.every_vacancy, proved.claim);
        assert!(stated == (&posed, vacancies.is_some(), *claim), "the log misstates the problem");
        Ok(Log { text, proved })
    }
}
