//! `check`: verifies logs and prints what each proves. Nothing printed is taken from a log on trust.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use pegproof::compare::Question;
use pegproof::text::{self, NotationError};
use pegproof::{Board, CheckError, Proved, Rejection, Run, Stop};
use serde::Serialize;

use super::args::ProblemArgs;
use super::context::Context;
use super::finding::{Finding, Verdict};
use super::json::{self, ErrorJson, FindingJson, StatsJson, both};
use super::memory::last_words;
use super::output::warn;
use super::setup::{GoalOrigin, Setup};
use super::status::Status;
use super::words::counted;
use super::{any_vacancy, files, read};

#[derive(Serialize)]
struct FileJson<'a> {
    file: &'a str,
    verified: bool,
}

#[derive(Serialize)]
struct ScopeJson {
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    every_vacancy: bool,
}

/// Why a log does not count as verified.
struct Failure {
    status: Status,
    why: String,
}

impl Failure {
    fn stopped(stop: Stop) -> Failure {
        Failure { status: Status::after(Some(stop)), why: format!("{stop} before there was a verdict") }
    }

    fn write_json(&self, out: &mut impl Write, file: &str) -> io::Result<()> {
        json::write_line(
            out,
            &both(FileJson { file, verified: false }, ErrorJson { error: self.why.clone() }),
        )
    }
}

pub fn check(context: &mut Context, logs: &[PathBuf], args: &ProblemArgs) -> Result<Status> {
    let expected = (*args != ProblemArgs::default()).then(|| expected(context, args)).transpose()?;
    let question = expected.as_ref().map(|setup| Question {
        problem: &setup.problem,
        fewest_pegs: setup.goal_origin == GoalOrigin::FewestUnknown,
        every_vacancy: read::is_any_vacancy(args),
        max_moves: args.board.max_moves,
    });
    let (mut run, mut status) = (None, Status::Answered);
    for (place, path) in logs.iter().enumerate() {
        let file = files::name(path);
        last_words::prepare(status, 0, |out, _| {
            if context.options.json { Failure::stopped(Stop::Memory).write_json(out, &file) } else { Ok(()) }
        })?;
        let bytes = files::read(path, pegproof::check::MAX_BYTES);
        let run = run.get_or_insert_with(|| context.limits.begin(None));
        let started = run.elapsed();
        let verified: Result<Proved, Failure> = context.watch(run, |run| {
            let bytes = bytes
                .map_err(|error| Failure { status: Status::BadInput, why: error.root_cause().to_string() })?;
            let proved = verify(&bytes, run)?;
            question.map_or(Ok(()), |question| proved.answers(question)).map_err(|fault| Failure {
                status: Status::Rejected,
                why: format!("the log is sound, but {fault}"),
            })?;
            Ok(proved)
        })?;
        last_words::withdraw();
        match verified {
            Ok(proved) => {
                if place > 0 && !context.options.json {
                    writeln!(context.out)?;
                }
                print(context, &file, proved, run.elapsed() - started)?;
            }
            Err(failure) => {
                status = status.max(failure.status);
                if context.options.json {
                    failure.write_json(&mut context.out, &file)?;
                } else {
                    warn(format_args!("error: {file}: not verified: {}", failure.why));
                }
            }
        }
        context.out.flush()?;
        if status == Status::Interrupted {
            break;
        }
    }
    Ok(status)
}

/// The problem that the options pose, or with `--vacate any` the first of them.
fn expected(context: &Context, args: &ProblemArgs) -> Result<Setup> {
    if !read::is_any_vacancy(args) {
        return read::problem(args, context.options.notation);
    }
    let (mut setups, has_one_goal) = read::each_vacancy(args, context.options.notation)?;
    ensure!(has_one_goal, any_vacancy::NO_GOAL);
    Ok(setups.remove(0))
}

fn print(context: &mut Context, file: &str, proved: Proved, took: Duration) -> Result<()> {
    let goal_origin = if proved.fewest_pegs { GoalOrigin::Fewest } else { GoalOrigin::Given };
    let notation =
        context.options.notation.filter(|notation| notation.supports(proved.problem.board()).is_ok());
    let every_vacancy = proved.every_vacancy;
    let (finding, setup) = (Finding::from(&proved), Setup::new(proved.problem, goal_origin, notation)?);
    if context.options.json {
        let more = both(FileJson { file, verified: true }, StatsJson::of_check(took));
        let more = both(ScopeJson { every_vacancy }, more);
        context.print_json(&both(FindingJson::new(&finding, &setup), more))?;
    } else {
        writeln!(context.out, "{file}: verified. It proves:\n")?;
        setup.print(&mut context.out)?;
        finding.print(&mut context.out, &setup, false)?;
        if every_vacancy {
            let scope = match finding.verdict {
                Verdict::Impossible(_) => "The goal is out of reach".to_owned(),
                Verdict::Minimum(lower) | Verdict::Unknown { lower, .. } => {
                    format!("The goal takes at least {}", counted(lower, "move"))
                }
            };
            writeln!(
                context.out,
                "\n{scope} from every single vacancy of this board, not only from this one."
            )?;
        }
    }
    Ok(())
}

fn verify(bytes: &[u8], run: &Run) -> Result<Proved, Failure> {
    pegproof::check(bytes, run).map_err(|error| match error {
        CheckError::Stopped(stop) => Failure::stopped(stop),
        CheckError::Rejected(Rejection::NotALog) if holds_moves(bytes) => Failure {
            status: Status::BadInput,
            why: "this is a written solution; play it with `pegproof replay`".to_owned(),
        },
        CheckError::Rejected(why) => Failure { status: Status::Rejected, why: why.to_string() },
    })
}

fn holds_moves(bytes: &[u8]) -> bool {
    let (Ok(text), Ok(board)) = (text::decode(bytes), Board::named("english")) else { return false };
    let start = board.usual_vacancy().into_iter().fold(board.holes(), |pegs, hole| pegs - hole);
    matches!(
        text::replay(&board, start, &text, None),
        Ok(_) | Err(NotationError::UnknownHole { .. } | NotationError::Ambiguous(..))
    )
}
