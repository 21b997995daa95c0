//! Arguments in, answers out. Results go to standard output; progress, logs and errors to standard error.

mod advice;
mod any_length;
mod any_vacancy;
mod args;
mod batch;
mod boards;
mod check;
mod context;
mod files;
mod finding;
mod hint;
mod impossible;
mod in_use;
mod interrupt;
mod job;
mod json;
mod list;
mod memory;
mod os;
mod output;
mod pages;
mod pictures;
mod progress;
mod prove;
mod read;
mod replay;
mod review;
mod save;
mod setup;
mod solve;
mod status;
mod survey;
mod task;
mod units;
mod words;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};
use pegproof::{Run, UpTo};

use args::{Cli, Command};
use context::{Context, Limits};
use json::ErrorJson;
use output::{Output, warn};
use status::{Refusal, Status};

pub fn main() -> ExitCode {
    let Cli { command, general: options } = Cli::try_parse().unwrap_or_else(|error| bad_usage(&error));
    if options.verbose {
        tracing_subscriber::fmt()
            .with_max_level(tracing::Level::DEBUG)
            .with_target(false)
            .with_timer(tracing_subscriber::fmt::time::uptime())
            .with_writer(io::stderr)
            // It would report a failure of standard error there, and panic.
            .log_internal_errors(false)
            .init();
    }
    os::survive_file_size_limit();
    let policy = memory::Policy::new(options.memory_limit);
    let threads = threads(options.threads, policy.most_threads());
    let run = Run::new().memory_guard(move |progress, more| policy.allows(progress, more));
    let as_json = options.json || matches!(command, Command::Batch { .. });
    let limits = Limits { whole: run, time: options.time_limit };
    let mut context = Context { options, limits, out: Output::new() };
    let (mut status, error) = match dispatch(&mut context, command, threads) {
        Ok(status) => (status, None),
        Err(error) => (Status::Answered, Some(error)),
    };
    for error in error.into_iter().chain(context.out.finish()) {
        let message = advice::explain(&error);
        warn(format_args!("error: {message}"));
        if as_json {
            print_error(message);
        }
        status = status.max(if error.is::<Refusal>() { Status::Rejected } else { Status::BadInput });
    }
    ExitCode::from(status.code())
}

/// Ends the process, also when the "error" is a request for help.
fn bad_usage(error: &clap::Error) -> ! {
    if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        print_error(cause.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    error.exit()
}

/// Standard error has the message too, so nothing is lost if standard output is what failed.
fn print_error(error: String) {
    let _ = json::write_line(&mut io::stdout(), &ErrorJson { error });
}

/// The size of the thread pool, where 0 leaves it to rayon.
fn threads(chosen: Option<u16>, most: Option<usize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    match most {
        Some(most) => chosen.map_or_else(cores, usize::from).min(most),
        None => chosen.map_or(0, usize::from),
    }
}

fn dispatch(context: &mut Context, command: Command, threads: usize) -> Result<Status> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
    match command {
        Command::Solve { improve, problem, pictures } if read::is_any_vacancy(&problem) => {
            any_vacancy::solve(context, &problem, improve.as_ref(), pictures)
        }
        Command::Solve { improve, problem, pictures } => {
            solve::solve(context, &problem, improve.as_ref(), pictures)
        }
        Command::Count { any_length: false, problem } => solve::count(context, &problem),
        Command::Count { any_length: true, problem } => any_length::count(context, &problem),
        Command::Hint { problem } => hint::hint(context, &problem),
        Command::List { up_to, all, limit, problem, pictures } => {
            list::list(context, &problem, if all { UpTo::Identity } else { up_to.into() }, limit, pictures)
        }
        Command::Prove { proof, problem, pictures } if read::is_any_vacancy(&problem) => {
            any_vacancy::prove(context, &problem, proof, pictures)
        }
        Command::Prove { proof, problem, pictures } => prove::prove(context, &problem, proof, pictures),
        Command::Check { logs, problem } => check::check(context, &logs, &problem),
        Command::Replay { moves, problem, pictures } => replay::replay(context, &moves, &problem, pictures),
        Command::Survey(args) => survey::survey(context, &args),
        Command::Batch { lines, ask, max_moves } => batch::batch(context, &lines, ask, max_moves),
        Command::Boards { name, lattice } => boards::boards(context, name.as_deref(), lattice),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "pegproof", &mut script);
            context.out.write_all(&script)?;
            Ok(Status::Answered)
        }
    }
}
