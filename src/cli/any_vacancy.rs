//! `--vacate any`: the shortest solution from any single vacancy.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use pegproof::{Impossibility, Problem, Run, Solution, Solver};
use serde::Serialize;

use super::args::{ClaimKind, PicturesAndGraph, ProblemArgs, ProofArgs};
use super::context::Context;
use super::files::{Destination, Source};
use super::finding::{Finding, Verdict};
use super::json::{self, FindingJson, ProblemJson, StatsJson, StopJson, VerdictJson, both};
use super::memory::last_words;
use super::pictures::PictureOutputs;
use super::prove::{self, ProofJson, Proving};
use super::read;
use super::setup::{Setup, describe_board};
use super::status::Status;

/// Why a log cannot be about each vacancy's own complement.
pub const NO_GOAL: &str =
    "a log of --vacate any has one goal for every vacancy; give --finish, --goal or --leave";

#[derive(Serialize)]
struct VacanciesJson {
    /// The one that the solution starts from, or null.
    vacate: Option<String>,
    vacancies: Vec<String>,
}

/// With no solution, there is no one problem to show.
#[derive(Serialize)]
struct UnsolvedJson {
    problem: Option<ProblemJson>,
    #[serde(flatten)]
    verdict: VerdictJson,
    #[serde(flatten)]
    stop: Option<StopJson>,
}

/// A problem for each vacancy, up to symmetry. There is always a first.
struct Vacancies {
    setups: Vec<Setup>,
    /// Otherwise each ends in its own vacancy.
    has_one_goal: bool,
    /// A solution of one of them, to beat.
    known: Option<Solution>,
    as_json: bool,
    pictures: PictureOutputs,
}

pub fn solve(
    context: &mut Context,
    args: &ProblemArgs,
    improve: Option<&Source>,
    pictures: PicturesAndGraph,
) -> Result<Status> {
    let vacancies = Vacancies::read(context, args, improve, pictures)?;
    let run = vacancies.begin(context, args, ())?;
    let problems: Vec<Problem> = vacancies.setups.iter().map(|setup| setup.problem.clone()).collect();
    let known = vacancies.known.as_ref();
    let result = context.watch(&run, |run| match vacancies.has_one_goal {
        true => Solver::default().solve_every_vacancy(&problems[0], known, run),
        false => Solver::default().best_of(&problems, run).result,
    })?;
    let finding = Finding::new(&problems[0], &result, Solution::clone).with_upper_bound(&problems[0], known);
    let status = vacancies.report(context, &finding, &run, ())?;
    vacancies.draw(&finding);
    Ok(status)
}

pub fn prove(
    context: &mut Context,
    args: &ProblemArgs,
    ProofArgs { output, claim, compact, improve }: ProofArgs,
    pictures: PicturesAndGraph,
) -> Result<Status> {
    ensure!(
        claim != Some(ClaimKind::Counts),
        "--claim counts needs one start, so it cannot go with --vacate any"
    );
    let output = output.map(Destination::new).transpose()?;
    let vacancies = Vacancies::read(context, args, improve.as_ref(), pictures)?;
    ensure!(vacancies.has_one_goal, NO_GOAL);
    let (run, first) = (vacancies.begin(context, args, ProofJson::default())?, &vacancies.setups[0]);
    let known = vacancies.known.as_ref();
    let attempt =
        context.watch(&run, |run| prove::solver(compact).prove_every_vacancy(&first.problem, known, run))?;
    let result = Proving::new(&first.problem, attempt.map_err(prove::own_log_rejected)?, &run);
    let report = |context: &mut Context, more: Option<ProofJson>| {
        vacancies.report(context, &result.finding, &run, more)
    };
    let status = result.deliver(context, first, (output.as_ref(), &run), report)?;
    vacancies.draw(&result.finding);
    Ok(status)
}

fn vacancy(setup: &Setup) -> String {
    setup.holes(setup.board().holes() - setup.problem.start())
}

impl Vacancies {
    fn read(
        context: &Context,
        args: &ProblemArgs,
        improve: Option<&Source>,
        pictures: PicturesAndGraph,
    ) -> Result<Vacancies> {
        let pictures = PictureOutputs::new(pictures)?;
        ensure!(!pictures.wants_graph(), "--dot needs one start, so it cannot go with --vacate any");
        let notation = context.options.notation;
        let (setups, has_one_goal) = read::each_vacancy(args, notation)?;
        ensure!(
            has_one_goal || improve.is_none(),
            "--improve with --vacate any needs one goal for every vacancy; give --finish, --goal or --leave"
        );
        let known =
            improve.map(|source| read::solution_from_any_vacancy(&setups, source, notation)).transpose()?;
        Ok(Vacancies { setups, has_one_goal, known, as_json: context.options.json, pictures })
    }

    /// Shows the problems, and arranges for a report with the keys of `more` even if an allocation fails.
    fn begin(&self, context: &mut Context, args: &ProblemArgs, more: impl Serialize) -> Result<Run> {
        if !self.as_json {
            self.print(&mut context.out)?;
        }
        // Where the problems take turns, the run's lower bound is that of one alone.
        let highest_bound = if self.has_one_goal { self.setups[0].problem.jumps() } else { 0 };
        last_words::prepare(Status::Answered, highest_bound, |out, lower_bound| {
            self.write(out, &Finding::out_of_memory(lower_bound), &more)
        })?;
        Ok(context.limits.begin(args.board.max_moves))
    }

    /// The problem that the finding's solution solves.
    fn winner(&self, finding: &Finding) -> Option<&Setup> {
        let solution = &finding.examples.first()?.solution;
        self.setups.iter().find(|setup| setup.problem.is_solved_by(solution))
    }

    fn report(
        &self,
        context: &mut Context,
        finding: &Finding,
        run: &Run,
        more: impl Serialize,
    ) -> Result<Status> {
        last_words::withdraw();
        self.write(&mut context.out, finding, both(StatsJson::of_search(run, run.elapsed()), more))?;
        context.out.flush()?;
        Ok(Status::after(finding.stop))
    }

    fn draw(&self, finding: &Finding) {
        match self.winner(finding) {
            Some(setup) => self.pictures.draw(setup, finding, None),
            None => self.pictures.skip("there is no solution to draw"),
        }
    }

    fn names(&self) -> Vec<String> {
        self.setups.iter().map(vacancy).collect()
    }

    fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let first = &self.setups[0];
        let goal = if self.has_one_goal {
            first.describe_goal()
        } else {
            "1 peg, in the hole that was empty".to_owned()
        };
        writeln!(out, "Every single vacancy of: {}", describe_board(first.board()))?;
        writeln!(out, "Up to symmetry they are: {}", self.names().join(", "))?;
        writeln!(out, "The goal of each: {goal}\n")
    }

    fn write(&self, out: &mut impl Write, finding: &Finding, more: impl Serialize) -> io::Result<()> {
        let winner = self.winner(finding);
        let more = both(VacanciesJson { vacate: winner.map(vacancy), vacancies: self.names() }, more);
        match (winner, self.as_json) {
            (Some(setup), true) => json::write_line(out, &both(FindingJson::new(finding, setup), more)),
            (None, true) => {
                let (verdict, stop) =
                    (VerdictJson::new(finding.verdict, 0), finding.stop.map(StopJson::from));
                json::write_line(out, &both(UnsolvedJson { problem: None, verdict, stop }, more))
            }
            (Some(setup), false) => {
                let (which, what) = match finding.stop {
                    None => ("Best vacancy", "No other has a shorter solution."),
                    Some(_) => ("Best vacancy so far", "The bounds below are for all vacancies together."),
                };
                writeln!(out, "{which}: {}. {what}\n", vacancy(setup))?;
                setup.print(out)?;
                finding.print(out, setup, self.pictures.steps)
            }
            (None, false) => match finding.verdict {
                Verdict::Impossible(Some(Impossibility::PositionClass)) => {
                    writeln!(out, "This is impossible from every vacancy. The reason is position class.")
                }
                Verdict::Impossible(_) => writeln!(out, "This is impossible from every vacancy."),
                _ => writeln!(out, "{} That holds for every vacancy.", finding.claim(&self.setups[0])),
            },
        }
    }
}
