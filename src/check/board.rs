//! The board. Its jumps and symmetries come from its shape, never from the log.

use super::rejection::{Rejection, ensure};
use super::set::{MAX_HOLES, Set, only, set_of};
use super::statement::{Cell, Lattice};

#[derive(Clone, Copy)]
pub struct Jump {
    pub from: usize,
    pub over: usize,
    pub to: usize,
    /// All three.
    pub holes: Set,
    /// `from` and `over`.
    pub pegs: Set,
}

impl Jump {
    pub fn is_legal(self, position: Set) -> bool {
        position & self.holes == self.pegs
    }
}

#[derive(Clone)]
pub struct Board {
    pub lattice: Lattice,
    /// The holes, in reading order.
    pub cells: Vec<Cell>,
    /// The jumps that start at each hole.
    pub leaving: Vec<Vec<Jump>>,
}

impl Board {
    /// The board that `rows` draw, and the pegs on it.
    pub fn read(lattice: Lattice, rows: &[String]) -> Result<(Board, Set), Rejection> {
        let (mut cells, mut pegs) = (Vec::new(), 0);
        for (row, text) in (0..).zip(rows) {
            ensure(text.len() <= MAX_HOLES, || Rejection::Limit("a row is longer than 128"))?;
            for (column, symbol) in (0..).zip(text.chars()).filter(|&(_, symbol)| symbol != '-') {
                let known = symbol == 'x' || symbol == '.';
                ensure(known, || Rejection::malformed("`start` may hold only x . and -"))?;
                ensure(cells.len() < MAX_HOLES, || Rejection::Limit("the board has more than 128 holes"))?;
                if symbol == 'x' {
                    pegs |= only(cells.len());
                }
                cells.push((column, row));
            }
        }
        ensure(pegs != 0, || Rejection::malformed("the start has no pegs"))?;
        ensure(shifted(&cells) == cells, || Rejection::malformed("the first row or column has no hole"))?;
        let mut board = Board { lattice, cells, leaving: Vec::new() };
        board.leaving = board.holes().map(|hole| board.find_jumps(hole)).collect();
        Ok((board, pegs))
    }

    pub fn holes(&self) -> std::ops::Range<usize> {
        0..self.cells.len()
    }

    /// The position with a peg in every hole.
    pub fn full(&self) -> Set {
        set_of(self.holes())
    }

    pub fn jumps(&self) -> impl Iterator<Item = Jump> {
        self.leaving.iter().flatten().copied()
    }

    pub fn jump(&self, from: usize, to: usize) -> Option<Jump> {
        self.leaving[from].iter().copied().find(|jump| jump.to == to)
    }

    fn at(&self, cell: Cell) -> Option<usize> {
        self.cells.iter().position(|&hole| hole == cell)
    }

    fn find_jumps(&self, from: usize) -> Vec<Jump> {
        let axes: &[Cell] = match self.lattice {
            Lattice::Square => &[(1, 0), (0, 1)],
            Lattice::Diagonal => &[(1, 0), (0, 1), (1, 1), (1, -1)],
            Lattice::Triangular => &[(1, 0), (0, 1), (1, 1)],
        };
        let directions = axes.iter().flat_map(|&(c, r)| [(c, r), (c.strict_neg(), r.strict_neg())]);
        directions.filter_map(|direction| self.jump_towards(from, direction)).collect()
    }

    fn jump_towards(&self, from: usize, (dc, dr): Cell) -> Option<Jump> {
        let next = |(c, r): Cell| self.at((c.strict_add(dc), r.strict_add(dr)));
        let over = next(self.cells[from])?;
        let to = next(self.cells[over])?;
        Some(Jump { from, over, to, holes: set_of([from, over, to]), pegs: set_of([from, over]) })
    }

    /// The board's distinct symmetries, the identity first, each as the image of every hole.
    pub fn symmetries(&self) -> Vec<Vec<usize>> {
        /// No lattice has more distinct turns.
        const TURNS: usize = 6;
        let mut symmetries = Vec::new();
        let mut turned = self.cells.clone();
        for _ in 0..TURNS {
            let mirrored: Vec<Cell> = turned.iter().map(|&(c, r)| (r, c)).collect();
            for image in [&turned, &mirrored] {
                let onto_board: Option<Vec<usize>> =
                    shifted(image).into_iter().map(|cell| self.at(cell)).collect();
                symmetries.extend(onto_board.filter(|symmetry| !symmetries.contains(symmetry)));
            }
            turned = turned.iter().map(|&cell| self.turn(cell)).collect();
        }
        symmetries
    }

    fn turn(&self, (c, r): Cell) -> Cell {
        match self.lattice {
            Lattice::Square | Lattice::Diagonal => (r.strict_neg(), c),
            Lattice::Triangular => (c.strict_sub(r), c),
        }
    }

    pub fn hole(&self, name: &str) -> Option<usize> {
        let (letters, digits) = name.split_at(name.find(|c| ('1'..='9').contains(&c))?);
        let column = match *letters.as_bytes() {
            [single] => letter(single)?,
            [high, low] => letter(high)?.strict_add(1).strict_mul(26).strict_add(letter(low)?),
            _ => return None,
        };
        self.at((column, digits.parse::<i32>().ok()?.strict_sub(1)))
    }

    /// The holes of a hole list, in the order written.
    pub fn hole_list(&self, names: &str) -> Result<Vec<usize>, Rejection> {
        let mut list = Vec::new();
        for name in names.split(' ') {
            match self.hole(name) {
                Some(hole) if !list.contains(&hole) => list.push(hole),
                _ => return Err(Rejection::malformed(format!("a hole is unknown or repeated: `{name}`"))),
            }
        }
        Ok(list)
    }
}

/// The place of a letter in the alphabet, from 0.
fn letter(byte: u8) -> Option<i32> {
    byte.is_ascii_lowercase().then(|| byte.strict_sub(b'a').into())
}

/// `cells` moved so that their least column and row are 0.
fn shifted(cells: &[Cell]) -> Vec<Cell> {
    let left = cells.iter().map(|&(c, _)| c).min().unwrap_or(0);
    let top = cells.iter().map(|&(_, r)| r).min().unwrap_or(0);
    cells.iter().map(|&(c, r)| (c.strict_sub(left), r.strict_sub(top))).collect()
}
