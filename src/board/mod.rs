//! Boards, positions and problems. Jumps and symmetries are derived from a board's shape alone.

mod byte_map;
mod holes;
mod lattice;
mod moves;
mod named;
mod patterns;
mod position_class;
mod problem;
mod starts;
mod symmetry;
mod vacancies;
mod word;

pub(crate) use byte_map::ByteMap;
pub use holes::{Hole, Holes, HolesIter, Position};
pub use lattice::{Cell, Lattice};
pub(crate) use moves::{Edge, Levels};
pub use moves::{Jump, Move, Solution};
pub(crate) use patterns::{Pattern, Patterns};
pub use position_class::PositionClasses;
pub use problem::{Goal, Impossibility, Problem, ProblemError};
pub use symmetry::Symmetry;
pub(crate) use word::{Word, ones};

/// The most holes that a board may have, and also the most rows or columns that it may span.
pub const MAX_HOLES: usize = 128;

/// Why a set of cells is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// There are no cells.
    #[error("the board has no holes")]
    Empty,
    /// There are more than [`MAX_HOLES`] cells.
    #[error("the board has {0} holes, and the limit is {MAX_HOLES}")]
    TooManyHoles(usize),
    /// The cells span more than [`MAX_HOLES`] rows or columns.
    #[error("the board spans more than {MAX_HOLES} rows or columns")]
    TooWide,
    /// No named board has this name.
    #[error("there is no board named `{name}`; {}", named::suggestion(*nearest))]
    UnknownName {
        /// The name as it was given.
        name: String,
        /// The name that it is a slip of the finger away from, if any.
        nearest: Option<&'static str>,
    },
}

/// Up to 128 holes on a lattice.
///
/// ```
/// use pegproof::board::Board;
///
/// //     x x x
/// //     x x x
/// // x x x x x x x
/// // x x x . x x x
/// // x x x x x x x
/// //     x x x
/// //     x x x
/// let board = Board::named("english")?;
/// assert_eq!((board.holes().len(), board.jumps().len(), board.symmetries().len()), (33, 76, 8));
/// assert_eq!(board.centre(), board.hole("d4"));
/// # Ok::<(), pegproof::board::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    lattice: Lattice,
    cells: Vec<Cell>,
    jumps: Vec<Jump>,
    /// Hole `i` starts the jumps `first_jump[i]..first_jump[i + 1]`.
    first_jump: Vec<usize>,
    symmetries: Vec<Symmetry>,
}

impl Board {
    /// The board with a hole at each of `cells`, moved so that its first row and first column are 0.
    ///
    /// # Errors
    ///
    /// If there are no cells, or more than [`MAX_HOLES`], or they span more rows or columns than that.
    pub fn new(lattice: Lattice, cells: impl IntoIterator<Item = Cell>) -> Result<Board, BoardError> {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        cells.dedup();
        match cells.len() {
            0 => return Err(BoardError::Empty),
            holes if holes > MAX_HOLES => return Err(BoardError::TooManyHoles(holes)),
            _ => {}
        }
        let cells = at_origin(&cells);
        if cells.iter().any(|cell| cell.row.max(cell.column) >= MAX_HOLES as i32) {
            return Err(BoardError::TooWide);
        }
        let mut board =
            Board { lattice, cells, jumps: Vec::new(), first_jump: vec![0], symmetries: Vec::new() };
        for from in board.holes().iter() {
            for &direction in lattice.directions() {
                let over = board.cell(from).offset(direction);
                if let (Some(over), Some(to)) = (board.hole_at(over), board.hole_at(over.offset(direction))) {
                    board.jumps.push(Jump { from, over, to });
                }
            }
            board.first_jump.push(board.jumps.len());
        }
        let permutation =
            |image: &Vec<Cell>| at_origin(image).into_iter().map(|c| board.hole_at(c)).collect();
        let mut symmetries: Vec<Symmetry> =
            lattice.images(&board.cells).iter().filter_map(permutation).map(Symmetry).collect();
        // On a single line of holes, two motions of the plane are the same permutation.
        symmetries.sort_unstable();
        symmetries.dedup();
        Ok(Board { symmetries, ..board })
    }

    /// The same holes with other directions to jump in.
    pub fn with_lattice(&self, lattice: Lattice) -> Board {
        Board::new(lattice, self.cells.iter().copied()).expect("these cells already form a board")
    }

    /// The directions in which pegs jump.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Every hole.
    pub fn holes(&self) -> Holes {
        Holes(u128::MAX >> (MAX_HOLES - self.cells.len()))
    }

    /// The cell of each hole, in reading order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Where a hole lies. The cell displays as the hole's name.
    pub fn cell(&self, hole: Hole) -> Cell {
        self.cells[hole.index()]
    }

    /// The hole at `cell`, if there is one.
    pub fn hole_at(&self, cell: Cell) -> Option<Hole> {
        self.cells.binary_search(&cell).ok().map(|index| Hole(index as u8))
    }

    /// The hole with a name such as `d4`, in either letter case.
    pub fn hole(&self, name: &str) -> Option<Hole> {
        self.holes().iter().find(|&hole| self.cell(hole).to_string().eq_ignore_ascii_case(name))
    }

    /// The one hole that every symmetry leaves in place, if there is exactly one.
    pub fn centre(&self) -> Option<Hole> {
        let fixed = |&hole: &Hole| self.symmetries.iter().all(|symmetry| symmetry.hole(hole) == hole);
        self.holes().iter().filter(fixed).collect::<Holes>().single()
    }

    /// Every jump, in order of its starting hole and then of its landing.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// The jumps that start at `hole`.
    pub fn jumps_from(&self, hole: Hole) -> &[Jump] {
        &self.jumps[self.first_jump[hole.index()]..self.first_jump[hole.index() + 1]]
    }

    /// The jump from `from` that lands on `to`, if there is one.
    pub fn jump(&self, from: Hole, to: Hole) -> Option<Jump> {
        self.jumps_from(from).iter().copied().find(|jump| jump.to == to)
    }

    /// The rotations and reflections that map the board to itself, the identity first.
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }
}

fn at_origin(cells: &[Cell]) -> Vec<Cell> {
    let top = cells.iter().map(|cell| cell.row).min().unwrap_or(0);
    let left = cells.iter().map(|cell| cell.column).min().unwrap_or(0);
    cells
        .iter()
        .map(|c| Cell { row: c.row.saturating_sub(top), column: c.column.saturating_sub(left) })
        .collect()
}
