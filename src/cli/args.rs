//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use pegproof::UpTo;
use pegproof::board::Lattice;
use pegproof::text::{Notation, Symbols};
use serde::Deserialize;

use super::files::Source;
use super::units;

/// Finds, counts and proves the shortest solutions of peg solitaire
#[derive(Parser)]
#[command(version, arg_required_else_help = true, max_term_width = 100)]
#[command(after_help = "A move is a chain of jumps by one peg. Start here:
  pegproof prove -o central.proof   # prove that the central game takes 18 moves, and show how
  pegproof check central.proof      # verify that proof again, without the search
  pegproof help solve               # the options and examples of a command

Exit status:
  0 answered, 1 log rejected or move illegal, 2 bad usage or input, 3 limit reached, 130 interrupted")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub general: General,
}

#[derive(Subcommand)]
pub enum Command {
    /// The fewest moves and one such solution, or why there is none
    #[command(after_help = "Examples:
  pegproof solve
  pegproof solve --board triangle15 --vacate c5 --finish a1 --steps
  pegproof solve --start docs/games/cross.txt --finish d4
  pegproof solve --pegs pyramid
  pegproof solve --board diamond13 --leave fewest
  pegproof solve --board triangle21 --vacate any --finish any
  pegproof solve --improve docs/games/dudeney.txt")]
    Solve {
        /// Start from this written solution, and look for a shorter one
        #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
        improve: Option<Source>,
        #[command(flatten)]
        problem: ProblemArgs,
        #[command(flatten)]
        pictures: PicturesAndGraph,
    },
    /// The fewest moves, and how many solutions have them
    #[command(after_help = "Examples:
  pegproof count
  pegproof count --board french --vacate c1 --finish b4 --json
  pegproof count --board triangle15 --any-length")]
    Count {
        /// Count the solutions of every length, and the positions on them
        #[arg(long, conflicts_with = "max_moves")]
        any_length: bool,
        #[command(flatten)]
        problem: ProblemArgs,
    },
    /// For each legal jump: does it still win, and in how few moves
    #[command(after_help = "Examples:
  echo 'd2-d4, d5-d3, b4-d4' | pegproof hint --after -
  pegproof hint --pegs fireplace")]
    Hint {
        #[command(flatten)]
        problem: ProblemArgs,
    },
    /// The minimal solutions, one a line
    #[command(after_help = "Examples:
  pegproof list --up-to route --html central.html
  pegproof list --all --limit 5 --notation digits")]
    List {
        /// Print one solution of each class
        #[arg(long, value_name = "CLASS", default_value = "symmetry", ignore_case = true)]
        up_to: Classes,
        /// Print every solution
        #[arg(long, conflicts_with = "up_to")]
        all: bool,
        /// Stop after this many
        #[arg(long, value_name = "N")]
        limit: Option<u64>,
        #[command(flatten)]
        problem: ProblemArgs,
        #[command(flatten)]
        pictures: PicturesAndGraph,
    },
    /// The fewest moves, the counts and the classes, with a proof log that has been checked
    #[command(after_help = "Examples:
  pegproof prove -o central.proof
  pegproof prove --board french
  pegproof prove --board wiegleb --claim minimum -o wiegleb.proof
  pegproof prove --board triangle28 --vacate any --finish any -o record.proof
  pegproof prove --max-moves 15 --improve docs/games/dudeney.txt -o bounds.proof")]
    Prove {
        #[command(flatten)]
        proof: ProofArgs,
        #[command(flatten)]
        problem: ProblemArgs,
        #[command(flatten)]
        pictures: PicturesAndGraph,
    },
    /// Verify proof logs and print what each proves
    #[command(after_help = "Given problem options, it also requires that each log is about that problem.

Examples:
  pegproof check central.proof
  pegproof check central.proof --board english --vacate d4 --finish d4")]
    Check {
        /// Proof logs; - is standard input
        #[arg(required = true, value_name = "FILE")]
        logs: Vec<PathBuf>,
        #[command(flatten)]
        problem: ProblemArgs,
    },
    /// Play a written solution: is it legal, how good is it, where did it go wrong
    #[command(after_help = "Whatever needs a search gets 5 seconds, unless --time-limit says otherwise.

Examples:
  pegproof replay docs/games/dudeney.txt
  echo 'd2-d4, d5-d3, b4-d4' | pegproof replay - --steps")]
    Replay {
        /// The written moves; - is standard input
        #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
        moves: Source,
        #[command(flatten)]
        problem: ProblemArgs,
        #[command(flatten)]
        pictures: Pictures,
    },
    /// Every one-vacancy, one-survivor problem of a board, up to symmetry
    #[command(
        after_help = "Problems that position class rules out are left out. --time-limit applies to each problem.

Examples:
  pegproof survey
  pegproof survey --board triangle15 --counts --csv
  pegproof survey --board triangle21 --finish any
  pegproof survey --board triangle21 -o logs --markdown
  pegproof survey --board triangle28 -o more-logs --jobs > jobs.txt"
    )]
    Survey(SurveyArgs),
    /// Many problems in one process: JSON lines in, JSON lines out
    #[command(
        after_help = r#"Each line is a `problem` as --json prints it, or has these keys, which mean what the options do:
  board, lattice, pegs, vacate, finish, leave, moving, symbols, notation, max_moves, ask
  start, goal, after   the text itself, not the name of a file
  id                   anything; it comes back in the answer
--time-limit applies to each line.

Examples:
  echo '{"pegs": "d2,d3", "finish": "d4"}' | pegproof batch
  pegproof survey --board triangle15 --json | pegproof batch --ask any-length"#
    )]
    Batch {
        /// One problem a line; - is standard input
        #[arg(value_name = "FILE", default_value = "-")]
        lines: PathBuf,
        /// What to find out, where a line does not say
        #[arg(long, default_value = "solve", ignore_case = true)]
        ask: Ask,
        /// Look no further than this many moves, where a line does not say
        #[arg(long, value_name = "N")]
        max_moves: Option<u32>,
    },
    /// The named boards and starts, or one board drawn with its hole names
    #[command(after_help = "Examples:
  pegproof boards
  pegproof boards triangle15 --notation numbers")]
    Boards {
        /// The board to draw
        name: Option<String>,
        /// The directions of jumps
        #[arg(long, value_parser = lattice(), ignore_case = true)]
        lattice: Option<Lattice>,
    },
    /// A script that teaches a shell to complete these commands
    #[command(after_help = "Example:
  source <(pegproof completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Classes {
    /// Rotations and reflections are the same solution
    Symmetry,
    /// So are the same moves in another order
    Order,
    /// So are moves that differ only in their route
    Route,
}

impl From<Classes> for UpTo {
    fn from(classes: Classes) -> UpTo {
        match classes {
            Classes::Symmetry => UpTo::Symmetry,
            Classes::Order => UpTo::Order,
            Classes::Route => UpTo::Route,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ClaimKind {
    /// Only the fewest moves, which is quicker
    Minimum,
    /// The fewest moves and the four counts
    Counts,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ask {
    /// As `solve` does
    Solve,
    /// As `count` does
    Count,
    /// As `count --any-length` does
    AnyLength,
    /// As `hint` does
    Hint,
}

#[derive(Args)]
pub struct ProofArgs {
    /// Save the proof log
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// What to prove [default: counts]
    #[arg(long, ignore_case = true)]
    pub claim: Option<ClaimKind>,
    /// Spend seconds on making the log small
    #[arg(long)]
    pub compact: bool,
    /// Start from this written solution; a log of a lower bound then holds an upper bound too
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub improve: Option<Source>,
}

#[derive(Args)]
pub struct SurveyArgs {
    /// Count the minimal solutions too
    #[arg(long)]
    pub counts: bool,
    /// Print comma-separated values
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print a Markdown table, with links to any logs
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    pub markdown: bool,
    /// Keep a proof log of each problem in this folder, and go on from the logs that are there
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub output: Option<PathBuf>,
    /// Spend seconds on making each log small
    #[arg(long, requires = "output")]
    pub compact: bool,
    /// Show what the logs in the folder prove, and search nothing
    #[arg(long, requires = "output")]
    pub verify_only: bool,
    /// Print a shell command for each problem that the folder does not settle, and search nothing
    #[arg(long, requires = "output", conflicts_with_all = ["verify_only", "only"])]
    pub jobs: bool,
    #[command(flatten)]
    pub board: BoardArgs,
    /// Only the problems whose vacancy is one of these
    #[arg(long, value_name = "HOLE,...")]
    pub vacate: Option<String>,
    /// Only the problems whose finish is one of these, or `any` for one problem a vacancy
    #[arg(long, value_name = "HOLE,...")]
    pub finish: Option<String>,
    /// Only these problems of the survey, named as their logs are
    #[arg(long, value_name = "VACATE-FINISH,...", value_delimiter = ',')]
    pub only: Vec<String>,
}

#[derive(Args, Default, PartialEq, Eq)]
#[command(next_help_heading = "Problem")]
pub struct BoardArgs {
    /// A named board [default: english]
    #[arg(long, value_name = "NAME")]
    pub board: Option<String>,
    /// Board and pegs from a diagram
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub start: Option<Source>,
    /// The directions of jumps: 4, 8 or 6
    #[arg(long, value_parser = lattice(), ignore_case = true)]
    pub lattice: Option<Lattice>,
    /// What a diagram's symbols mean
    #[arg(long, value_name = "PEG,HOLE[,OFF]", allow_hyphen_values = true)]
    pub symbols: Option<Symbols>,
    /// Look no further than this many moves
    #[arg(long, value_name = "N")]
    pub max_moves: Option<u32>,
}

#[derive(Args, Default, PartialEq, Eq)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// Start from the full board less these; `solve`, `prove` and `check` also take `any`, for the best single vacancy [default: the centre]
    #[arg(long, value_name = "HOLE,...")]
    pub vacate: Option<String>,
    /// Start with exactly these pegs, or from cross, plus, fireplace, pyramid, arrow or diamond, which end in the centre
    #[arg(long, value_name = "HOLE,...|NAME", conflicts_with = "vacate")]
    pub pegs: Option<String>,
    /// Start in mid-move: this peg has just jumped, and may go on at no cost
    #[arg(long, value_name = "HOLE")]
    pub moving: Option<String>,
    /// Play these written moves first; the goal stays, and the last peg to jump may go on at no cost
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub after: Option<Source>,
    /// End with exactly these pegs, or `any` for one peg anywhere [default: the empty hole if the start has just one, else any]
    #[arg(long, value_name = "HOLE,...", group = "ending")]
    pub finish: Option<String>,
    /// End with the pegs of a diagram
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath, group = "ending")]
    pub goal: Option<Source>,
    /// End with N pegs anywhere, or `fewest`
    #[arg(long, value_name = "N", group = "ending", value_parser = leave)]
    pub leave: Option<Leave>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leave {
    Pegs(u32),
    Fewest,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Pictures")]
pub struct Pictures {
    /// Draw each move in the terminal
    #[arg(long, conflicts_with = "json")]
    pub steps: bool,
    /// Write a page on which the solutions play
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write a printable sheet, one small board a move
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Pictures")]
pub struct PicturesAndGraph {
    #[command(flatten)]
    pub pictures: Pictures,
    /// Write the graph of all minimal solutions, for Graphviz
    #[arg(long, value_name = "FILE")]
    pub dot: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "General")]
pub struct General {
    /// How holes are named: d4, 44, 17, 16, x or (4,4)
    #[arg(long, global = true, value_parser = notation(), ignore_case = true)]
    pub notation: Option<Notation>,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads to use [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Stop after this long: 90, 90s, 5m
    #[arg(long, global = true, value_name = "TIME", value_parser = units::duration)]
    pub time_limit: Option<Duration>,
    /// Stop at this much memory: 2G, 512MiB [default: most of what is free]
    #[arg(long, global = true, value_name = "SIZE", value_parser = units::size)]
    pub memory_limit: Option<u64>,
    /// Log each sweep and each growth of a frontier
    #[arg(short, long, global = true, conflicts_with = "quiet")]
    pub verbose: bool,
    /// Show no progress
    #[arg(short, long, global = true)]
    pub quiet: bool,
}

/// Parses one of `values` by the name that it displays as.
fn one_of<T, const N: usize>(values: [T; N]) -> impl TypedValueParser<Value = T>
where
    T: std::fmt::Display + Copy + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.map(|value| value.to_string())).map(move |name| {
        values.into_iter().find(|value| value.to_string().eq_ignore_ascii_case(&name)).expect("clap chose it")
    })
}

pub const LATTICES: [Lattice; 3] = [Lattice::Square, Lattice::Diagonal, Lattice::Triangular];

fn lattice() -> impl TypedValueParser<Value = Lattice> {
    one_of(LATTICES)
}

fn notation() -> impl TypedValueParser<Value = Notation> {
    one_of(Notation::ALL)
}

pub fn leave(text: &str) -> Result<Leave, &'static str> {
    match text.parse() {
        Ok(pegs) => Ok(Leave::Pegs(pegs)),
        Err(_) if text.eq_ignore_ascii_case("fewest") => Ok(Leave::Fewest),
        Err(_) => Err("give a number of pegs, or `fewest`"),
    }
}
