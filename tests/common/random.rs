//! Seeded random problems, small enough for the naive search.

use fastrand::Rng;
use pegproof::board::{Cell, Hole, Holes, Lattice};
use pegproof::{Board, Goal, Problem};

/// A problem with at most `most_pegs` pegs. Many are symmetric, some start in mid-move, and most can be solved.
pub fn problem(seed: u64, most_pegs: usize) -> Problem {
    let random = &mut Rng::with_seed(seed);
    let lattice = [Lattice::Square, Lattice::Diagonal, Lattice::Triangular][seed as usize % 3];
    let board = board(random, lattice);
    let mirror = random.choice(board.symmetries()).unwrap().clone();
    let (mut start, mut holes) = (Holes::EMPTY, board.holes().iter().collect::<Vec<Hole>>());

    // Pegs near one another, or there would be no moves.
    let middle = board.cell(*random.choice(&holes).unwrap());
    holes.sort_by_cached_key(|&hole| {
        (board.cell(hole).row - middle.row).abs()
            + (board.cell(hole).column - middle.column).abs()
            + random.i32(0..4)
    });
    let wanted = random.usize(most_pegs / 2..=most_pegs).min(holes.len() - 1).max(1);
    for hole in holes {
        let orbit = std::iter::successors(Some(hole), |&hole| Some(mirror.hole(hole))).take(6);
        let more = start | orbit.collect::<Holes>();
        if start.is_empty() || more.len() as usize <= wanted {
            start = more;
        }
    }

    let mut end = start;
    while random.u8(..16) > 0 {
        let legal: Vec<_> = board.jumps().iter().filter(|jump| jump.is_legal(end)).collect();
        let Some(jump) = random.choice(legal) else { break };
        end ^= jump.holes();
    }
    let goal = match random.u8(..8) {
        0 => Goal::Pegs(1),
        1 => Goal::Pegs((end.len() - 1).max(1)),
        2 | 3 => Goal::Pegs(end.len()),
        4 => Goal::Exactly(random.choice(board.holes().iter().collect::<Vec<_>>()).unwrap().into()),
        _ => Goal::Exactly(end),
    };
    let movers: Vec<Hole> =
        board.jumps().iter().filter(|jump| jump.is_legal(start)).map(|jump| jump.from).collect();
    let problem = Problem::new(board, start, goal).unwrap();
    match random.choice(movers).filter(|_| random.u8(..4) == 0) {
        Some(hole) => problem.with_moving_peg(hole).unwrap(),
        None => problem,
    }
}

fn board(random: &mut Rng, lattice: Lattice) -> Board {
    let named = |name| Board::named(name).unwrap().with_lattice(lattice);
    let (rows, columns, gaps) = match random.u8(..10) {
        0 => return named("square64"),
        8 => (5, 13, 0),
        9 => (32, 4, 0),
        1 => return named(if lattice == Lattice::Triangular { "triangle15" } else { "diamond13" }),
        2 => return named(if lattice == Lattice::Triangular { "triangle21" } else { "diamond25" }),
        3 | 4 => (random.i32(1..=5), random.i32(3..=5), 0),
        _ => (random.i32(3..=6), random.i32(3..=6), 2),
    };
    let cells = (0..rows * columns).filter(|&i| i < 2 || random.u8(..10) >= gaps);
    Board::new(lattice, cells.map(|i| Cell { row: i / columns, column: i % columns })).unwrap()
}

/// Boards of each lattice that the naive search can take with one vacancy.
pub fn small_boards() -> Vec<Board> {
    let rectangle = |lattice, (rows, columns): (i32, i32)| {
        Board::new(lattice, (0..rows * columns).map(|i| Cell { row: i / columns, column: i % columns }))
            .unwrap()
    };
    let lattices = [Lattice::Square, Lattice::Diagonal, Lattice::Triangular];
    let rectangles = lattices
        .into_iter()
        .flat_map(|lattice| [(1, 6), (2, 5), (3, 3), (3, 4)].map(|size| rectangle(lattice, size)));
    rectangles
        .chain(["triangle10", "triangle15", "diamond13"].map(|name| Board::named(name).unwrap()))
        .collect()
}
