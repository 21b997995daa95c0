//! Reads a log's JSON, strictly and within the format's limits. Nothing here is believed yet.

use serde::Deserialize;

use super::json::{List, Object, present, present_word, word};
use super::rejection::{Rejection, ensure};
use super::set::MAX_HOLES;
use super::statement::{Claim, Counts, Lattice};

/// The largest log that is read.
pub const MAX_BYTES: usize = 32 << 20;
pub const MAX_SOLUTIONS: usize = 100;
const MAX_WINDOWS: usize = 512;
const MAX_STAGES: usize = 4096;
const MAX_POTENTIALS: usize = 1 << 14;
/// The most holes, and the most of several other things, in format 1.
const FORMAT_1_LIMIT: usize = 64;

/// Read first and alone, since another version may have other keys.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Log {
    #[serde(rename = "format")]
    _format: String,
    version: u64,
    lattice: String,
    pub start: List<String, MAX_HOLES>,
    #[serde(default, deserialize_with = "present")]
    pub moving: Option<String>,
    #[serde(default, deserialize_with = "present")]
    pub vacancies: Option<String>,
    pub goal: Object<WrittenGoal>,
    pub claim: Object<WrittenClaim>,
    pub solutions: List<Object<Solution>, MAX_SOLUTIONS>,
    pub argument: Object<Argument>,
    #[serde(default, deserialize_with = "present")]
    pub fewer_pegs: Option<Object<Argument>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WrittenGoal {
    Holes(String),
    Pegs(u32),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenClaim {
    kind: String,
    #[serde(default, deserialize_with = "present")]
    moves: Option<u32>,
    #[serde(default, deserialize_with = "present")]
    all: Option<String>,
    #[serde(default, deserialize_with = "present")]
    up_to_symmetry: Option<String>,
    #[serde(default, deserialize_with = "present")]
    up_to_order: Option<String>,
    #[serde(default, deserialize_with = "present")]
    up_to_route: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solution {
    pub moves: String,
    #[serde(default, deserialize_with = "present")]
    size: Option<String>,
}

/// An argument of either format. [`Argument::plan`] gives the keys that only one has.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Argument {
    pub parity_sets: List<String, MAX_HOLES>,
    pub windows: List<String, MAX_WINDOWS>,
    pub potentials: List<Object<WrittenPotential>, MAX_POTENTIALS>,
    #[serde(default, deserialize_with = "present_word")]
    unit: Option<Unit>,
    #[serde(default, deserialize_with = "present")]
    stages: Option<List<Object<Stage>, MAX_STAGES>>,
    #[serde(default, deserialize_with = "present")]
    listed_jumps: Option<u32>,
    #[serde(default, deserialize_with = "present")]
    layers: Option<List<Object<Layer>, FORMAT_1_LIMIT>>,
}

/// How an argument sweeps.
#[derive(Clone, Copy)]
pub enum Plan<'a> {
    /// Format 2.
    Stages { unit: Unit, stages: &'a [Object<Stage>] },
    /// Format 1.
    Layers { listed_jumps: u32, layers: &'a [Object<Layer>] },
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Move,
    Jump,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    #[serde(rename = "do", deserialize_with = "word")]
    pub action: Action,
    #[serde(deserialize_with = "word")]
    pub end: End,
    #[serde(deserialize_with = "word")]
    pub against: Against,
    pub size: u64,
    pub potentials: List<usize, MAX_POTENTIALS>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Grow,
    Prune,
    Mirror,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Forward,
    Backward,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Against {
    Frontier,
    LastMove,
    Gains,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub pegs: u32,
    pub size: u64,
    pub potentials: List<usize, MAX_POTENTIALS>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenPotential {
    pub step: u16,
    pub tables: String,
}

impl Log {
    pub fn read(bytes: &[u8]) -> Result<Log, Rejection> {
        ensure(bytes.len() <= MAX_BYTES, || Rejection::Limit("the file is larger than 32 MiB"))?;
        // Every string in a log is ASCII, so bytes that do not decode are refused where they stand.
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        ensure(!text.trim().is_empty(), || Rejection::Empty)?;
        ensure(text.trim_start().starts_with('{'), || Rejection::NotALog)?;
        let malformed = |error: serde_json::Error| Rejection::malformed(error.to_string());
        let header: Header = serde_json::from_str(&text).map_err(malformed)?;
        ensure(header.format == "pegproof", || Rejection::malformed("`format` is not \"pegproof\""))?;
        ensure(matches!(header.version, 1 | 2), || Rejection::Version(header.version))?;
        let log: Log = serde_json::from_str(&text).map_err(malformed)?;
        for argument in log.fewer_pegs.iter().chain([&log.argument]) {
            match (log.version, argument.plan()?) {
                (1, Plan::Layers { listed_jumps, .. }) => log.fits_format_1(argument, listed_jumps)?,
                (2, Plan::Stages { .. }) => {}
                _ => return Err(Rejection::malformed("an argument has the keys of another format")),
            }
        }
        Ok(log)
    }

    fn fits_format_1(&self, argument: &Argument, listed_jumps: u32) -> Result<(), Rejection> {
        ensure(self.moving.is_none(), || Rejection::malformed("format 1 has no `moving`"))?;
        ensure(self.vacancies.is_none(), || Rejection::malformed("format 1 has no `vacancies`"))?;
        let holes = self.start.iter().flat_map(|row| row.matches(['x', '.'])).count();
        let longest_row = self.start.iter().map(String::len).max().unwrap_or(0);
        for (count, excess) in [
            (longest_row, "a row is longer than 64"),
            (holes, "the board has more than 64 holes"),
            (self.start.len(), "there are more than 64 rows"),
            (self.claim.moves.unwrap_or(0) as usize, "the claim has more than 64 moves"),
            (argument.parity_sets.len(), "there are more than 64 parity sets"),
            (argument.windows.len(), "there are more than 64 windows"),
            (listed_jumps as usize, "`listed_jumps` is more than 64"),
        ] {
            ensure(count <= FORMAT_1_LIMIT, || Rejection::Limit(excess))?;
        }
        Ok(())
    }

    /// Whether a solution may stand beside `at_least`.
    pub fn allows_upper_bound(&self) -> bool {
        self.version >= 2
    }

    pub fn lattice(&self) -> Result<Lattice, Rejection> {
        match self.lattice.as_str() {
            "square" => Ok(Lattice::Square),
            "diagonal" => Ok(Lattice::Diagonal),
            "triangular" => Ok(Lattice::Triangular),
            _ => Err(Rejection::malformed("the lattice is unknown")),
        }
    }
}

impl Argument {
    pub fn plan(&self) -> Result<Plan<'_>, Rejection> {
        match (self.unit, &self.stages, self.listed_jumps, &self.layers) {
            (Some(unit), Some(stages), None, None) => Ok(Plan::Stages { unit, stages }),
            (None, None, Some(listed_jumps), Some(layers)) => Ok(Plan::Layers { listed_jumps, layers }),
            _ => Err(Rejection::malformed(
                "an argument has `unit` and `stages`, or in format 1 `listed_jumps` and `layers`",
            )),
        }
    }
}

impl WrittenClaim {
    pub fn read(&self) -> Result<Claim, Rejection> {
        ensure(self.moves.is_none_or(|moves| moves as usize <= MAX_HOLES), || {
            Rejection::Limit("the claim has more than 128 moves")
        })?;
        let counts = [&self.all, &self.up_to_symmetry, &self.up_to_order, &self.up_to_route];
        match (self.kind.as_str(), self.moves, counts) {
            ("at_least", Some(moves @ 1..), [None, None, None, None]) => Ok(Claim::AtLeast(moves)),
            ("minimum", Some(moves), [None, None, None, None]) => Ok(Claim::Minimum(moves)),
            ("impossible", None, [None, None, None, None]) => Ok(Claim::Impossible),
            ("counts", Some(moves), [Some(all), Some(symmetry), Some(order), Some(route)]) => {
                let (all, up_to_symmetry) = (count(all)?, count(symmetry)?);
                let (up_to_order, up_to_route) = (count(order)?, count(route)?);
                Ok(Claim::Counts(moves, Counts { all, up_to_symmetry, up_to_order, up_to_route }))
            }
            _ => Err(Rejection::malformed("the claim is not one of the four kinds")),
        }
    }
}

impl Solution {
    pub fn size(&self, wanted: bool) -> Result<Option<u128>, Rejection> {
        let misplaced =
            || Rejection::malformed("a solution has a `size` when the claim has counts, and only then");
        ensure(self.size.is_some() == wanted, misplaced)?;
        self.size.as_deref().map(count).transpose()
    }
}

fn count(digits: &str) -> Result<u128, Rejection> {
    let plain = digits.parse::<u128>().ok().filter(|count| count.to_string() == digits);
    plain.ok_or_else(|| Rejection::malformed("a count is not a plain decimal number below 2^128"))
}
