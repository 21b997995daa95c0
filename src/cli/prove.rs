//! `prove`: an answer, with a proof log that the checker has verified.

use std::io::Write;

use anyhow::{Result, ensure};
use pegproof::{
    Answer, Attempt, Log, Problem, Proof, ProveError, Rejection, Run, Solutions, Solver, Tuning, Unfinished,
    Wanted,
};
use serde::Serialize;

use super::args::{ClaimKind, Leave, PicturesAndGraph, ProblemArgs, ProofArgs};
use super::context::Context;
use super::files::Destination;
use super::finding::{Example, Finding, Verdict};
use super::job::Job;
use super::pictures::PictureOutputs;
use super::save::{self, Saved};
use super::setup::{GoalOrigin, Setup};
use super::status::{Refusal, Status};

#[derive(Default, Serialize)]
pub struct ProofJson<'a> {
    proof: LogJson<'a>,
}

/// What is unknown is null.
#[derive(Default, Serialize)]
struct LogJson<'a> {
    verified: bool,
    claim: Option<String>,
    bytes: Option<usize>,
    file: Option<&'a str>,
    kept: Option<&'a str>,
}

pub fn solver(compact: bool) -> Solver {
    Solver::with_tuning(if compact { Tuning::compact() } else { Tuning::default() })
}

/// The error for a log that the search wrote and the checker refused.
pub fn own_log_rejected(rejection: Rejection) -> Refusal {
    Refusal(ProveError::Rejected(rejection).to_string())
}

pub fn prove(
    context: &mut Context,
    args: &ProblemArgs,
    ProofArgs { output, claim, compact, improve }: ProofArgs,
    pictures: PicturesAndGraph,
) -> Result<Status> {
    let (output, pictures) = (output.map(Destination::new).transpose()?, PictureOutputs::new(pictures)?);
    let minimum_only = claim == Some(ClaimKind::Minimum);
    ensure!(
        !(minimum_only && pictures.wants_graph()),
        "--dot draws every solution, so it needs --claim counts"
    );
    let unwitnessed = args.leave == Some(Leave::Fewest) && args.board.max_moves.is_some();
    ensure!(
        !unwitnessed,
        "a proof of --leave fewest needs a game that leaves them, so it cannot have --max-moves"
    );
    let job = Job::new(context, args, improve.as_ref(), pictures)?;
    job.prepare_last_words(context, Finding::out_of_memory, ProofJson::default())?;

    let (problem, known) = (&job.task.setup.problem, job.task.known.as_ref());
    let wanted = Wanted { minimum_only, fewest_pegs: job.task.setup.goal_origin == GoalOrigin::Fewest };
    let search = |run: &Run| solver(compact).prove(problem, wanted, known, run);
    let result = match job.task.unsettled() {
        Some(finding) => Proving { finding, log: None, solutions: None },
        None => Proving::new(problem, context.watch(&job.run, search)?.map_err(own_log_rejected)?, &job.run),
    };
    let report = |context: &mut Context, more: Option<ProofJson>| job.report(context, &result.finding, more);
    let status = result.deliver(context, &job.task.setup, (output.as_ref(), &job.run), report)?;
    job.pictures.draw(&job.task.setup, &result.finding, result.solutions.as_ref());
    Ok(status)
}

/// What came of an attempt at a proof.
pub struct Proving {
    pub finding: Finding,
    log: Option<Log>,
    solutions: Option<Solutions>,
}

impl Proving {
    pub fn new(problem: &Problem, attempt: Attempt, run: &Run) -> Proving {
        match attempt {
            Attempt::Proved(proof) => {
                Proving { finding: finding(&proof, run), log: Some(proof.log), solutions: proof.solutions }
            }
            Attempt::Unfinished(part) => {
                Proving { finding: unchecked(problem, &part), log: part.log, solutions: None }
            }
        }
    }

    /// Has `report` print the answer, saves the log in `output`, and says what was proved.
    pub fn deliver(
        &self,
        context: &mut Context,
        setup: &Setup,
        (output, run): (Option<&Destination>, &Run),
        report: impl FnOnce(&mut Context, Option<ProofJson>) -> Result<Status>,
    ) -> Result<Status> {
        let partial = self.finding.stop.is_some();
        let save = |context: &mut Context| {
            let Some((log, output)) = self.log.as_ref().zip(output) else { return Ok(None) };
            let save = |run: &Run| {
                if partial { save::partial(log, output) } else { save::complete(log, output, run) }
            };
            context.watch(run, save).map(Some)
        };
        let claim = self.log.as_ref().map(|log| Finding::from(&log.proved).claim(setup));
        // The answer comes before the saving, unless it is JSON and so must say what became of the log.
        if context.options.json {
            let saved = save(context)?;
            let proof = LogJson {
                verified: self.log.is_some(),
                claim,
                bytes: self.log.as_ref().map(|log| log.text.len()),
                file: saved.as_ref().and_then(Saved::file),
                kept: saved.as_ref().and_then(Saved::kept),
            };
            return report(context, Some(ProofJson { proof }));
        }
        let status = report(context, None)?;
        let place = save(context)?.map_or("-o FILE saves it.".to_owned(), |saved| saved.sentence());
        let verdict = match claim {
            Some(proved) if partial => {
                let checked = "The independent checker verified a log of that, and the rest is unchecked.";
                format!("Proved in part: {proved}\n{checked} {place}")
            }
            Some(_) => format!("Proved: the independent checker verified the proof log. {place}"),
            None => "No proof log was made, so none of this has been checked.".to_owned(),
        };
        writeln!(context.out, "\n{verdict}")?;
        context.out.flush()?;
        Ok(status)
    }
}

/// What the log proves, with what only the search knows: why a problem is impossible, and whose a class is.
fn finding(proof: &Proof, run: &Run) -> Finding {
    let mut finding = Finding::from(&proof.log.proved);
    if let Answer::Impossible(why) = proof.answer {
        finding.verdict = Verdict::Impossible(Some(why));
    }
    if let Some(Ok(Some(history))) = proof.solutions.as_ref().map(|solutions| solutions.history(run)) {
        finding.examples = Example::historical(&history).collect();
    }
    finding
}

/// All that the search found before the run ended.
fn unchecked(problem: &Problem, part: &Unfinished) -> Finding {
    let found = part.answer.clone().ok_or_else(|| part.stopped.clone());
    let finding =
        Finding::new(problem, &found, Clone::clone).with_upper_bound(problem, part.stopped.best.as_ref());
    Finding { stop: Some(part.stopped.cause), counts: part.counts.clone(), ..finding }
}
