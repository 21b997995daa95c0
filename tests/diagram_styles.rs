//! Random positions, written in random styles, are read exactly or refused.

use fastrand::Rng;
use pegproof::board::{Board, Cell, Lattice, Position};
use pegproof::text::{Diagram, DiagramOptions};

/// A peg, a hole and a place off the board. Each set is understood without being given.
const SYMBOLS: [[&str; 3]; 10] = [
    ["x", ".", " "],
    ["X", "O", " "],
    ["o", "_", " "],
    ["1", "0", " "],
    ["●", "○", " "],
    ["o", ".", "#"],
    ["*", "O", "."],
    ["x", ".", "-"],
    ["1", "0", "2"],
    ["1", "0", "-1"],
];
/// These mean something else, or nothing, unless they are given.
const UNUSUAL: [[&str; 3]; 5] =
    [["A", "B", " "], [".", "o", " "], ["子", "空", "口"], ["-", "+", " "], ["0", "1", "-"]];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Frame {
    Bare,
    /// One box around the whole diagram.
    Outline,
    /// A box around each hole.
    Boxes,
    Markdown,
    Lists,
}

#[derive(Debug)]
struct Style {
    symbols: [&'static str; 3],
    is_given: bool,
    frame: Frame,
    separator: &'static str,
    margin: &'static str,
    /// The column labels: letters, or numbers from this one.
    header: Option<Option<i32>>,
    /// The first row's label and the step to the next.
    numbers: Option<(i32, i32)>,
    title: &'static str,
    line_end: &'static str,
}

impl Style {
    fn random(rng: &mut Rng, height: i32) -> Style {
        let is_unusual = rng.u8(..5) == 0;
        let frames = [
            Frame::Bare,
            Frame::Bare,
            Frame::Bare,
            Frame::Outline,
            Frame::Boxes,
            Frame::Markdown,
            Frame::Lists,
        ];
        let frame = rng.choice(frames).unwrap();
        let is_labelled = frame != Frame::Lists;
        Style {
            symbols: *rng.choice(if is_unusual { &UNUSUAL[..] } else { &SYMBOLS[..] }).unwrap(),
            is_given: is_unusual || rng.u8(..4) == 0,
            frame,
            separator: match frame {
                Frame::Bare => rng.choice(["", " ", " ", "  ", ",", ", ", ";", "\t"]).unwrap(),
                Frame::Outline => rng.choice(["", " "]).unwrap(),
                Frame::Boxes | Frame::Markdown => " | ",
                Frame::Lists => ", ",
            },
            margin: rng.choice(["", "", " ", "    ", "// ", ";; "]).unwrap(),
            header: rng
                .choice([None, None, Some(None), Some(None), Some(Some(0)), Some(Some(1))])
                .unwrap()
                .filter(|_| is_labelled),
            numbers: rng
                .choice([None, None, Some((1, 1)), Some((0, 1)), Some((height, -1))])
                .unwrap()
                .filter(|_| is_labelled),
            title: rng.choice(["", "", "Where I got stuck", "残局"]).unwrap(),
            line_end: rng.choice(["\n", "\n", "\r\n", "  \n"]).unwrap(),
        }
    }

    fn write(&self, board: &Board, pegs: Position) -> String {
        let [peg, hole, off] = self.symbols;
        let off = match self.frame {
            Frame::Lists if off == " " => "None",
            Frame::Boxes => " ",
            _ => off,
        };
        let (height, width) = size(board);
        let label = |column: i32| match self.header.flatten() {
            Some(first) => (first + column).to_string(),
            None => Cell { row: 0, column }.column_name(),
        };
        let labels: Vec<String> = (0..width).map(label).collect();
        let room = labels
            .iter()
            .filter(|_| self.header.is_some())
            .map(String::len)
            .chain([off.chars().count()])
            .max()
            .unwrap();
        let separator = if self.separator.is_empty() && room > 1 { " " } else { self.separator };
        let join = |cells: &[&str]| {
            cells.iter().map(|cell| format!("{cell:>room$}")).collect::<Vec<_>>().join(separator)
        };
        let line = |label: &str, text: &str| match self.frame {
            _ if self.numbers.is_none() => text.to_owned(),
            Frame::Markdown => format!("| {label} {text}"),
            Frame::Bare if separator.contains([',', ';', '\t']) => format!("{label}{separator}{text}"),
            _ => format!("{label:>3} {text}"),
        };

        let mut lines = vec![self.title.to_owned()];
        let header = join(&labels.iter().map(String::as_str).collect::<Vec<_>>());
        lines.extend(self.header.map(|_| match self.frame {
            Frame::Outline => line("", &format!(" {header}")),
            Frame::Boxes => line("", &format!("  {}", header.replace('|', " "))),
            Frame::Markdown => line("", &format!("| {header} |")),
            _ => line("", &header),
        }));
        let rule = |dashes: usize, repeats: i32| {
            line("", &format!("{}+", format!("+{}", "-".repeat(dashes)).repeat(repeats as usize)))
        };
        let edge = match self.frame {
            Frame::Outline => Some(rule(header.len(), 1)),
            Frame::Boxes => Some(rule(room + 2, width)),
            _ => None,
        };
        lines.extend(
            (self.frame == Frame::Markdown && self.header.is_some()).then(|| "|---|---|---|".to_owned()),
        );
        for row in 0..height {
            lines.extend(edge.clone().filter(|_| row == 0 || self.frame == Frame::Boxes));
            let symbol = |column| {
                board
                    .hole_at(Cell { row, column })
                    .map_or(off, |at| if pegs.contains(at) { peg } else { hole })
            };
            let cells: Vec<&str> = (0..width).map(symbol).collect();
            let text = match self.frame {
                Frame::Bare => join(&cells),
                Frame::Outline => format!("|{}|", join(&cells)),
                Frame::Markdown => format!("| {} |", join(&cells)),
                Frame::Lists => format!("[{}],", join(&cells)),
                Frame::Boxes => {
                    let first = cells.iter().position(|&cell| cell != off).unwrap();
                    let last = cells.iter().rposition(|&cell| cell != off).unwrap();
                    format!("{}| {} |", " ".repeat(first * (room + 3)), join(&cells[first..=last]))
                }
            };
            let number = self.numbers.map_or(0, |(first, step)| first + step * row);
            lines.push(line(&number.to_string(), &text));
        }
        lines.extend(edge);
        lines.iter().map(|line| format!("{}{line}{}", self.margin, self.line_end)).collect()
    }

    fn options(&self) -> DiagramOptions {
        let off = if self.frame == Frame::Lists && self.symbols[2] == " " { "None" } else { self.symbols[2] };
        let symbols = format!("{},{},{off}", self.symbols[0], self.symbols[1]);
        DiagramOptions {
            symbols: self.is_given.then(|| symbols.parse().unwrap()),
            ..DiagramOptions::default()
        }
    }
}

fn size(board: &Board) -> (i32, i32) {
    board
        .cells()
        .iter()
        .fold((0, 0), |(rows, columns), cell| (rows.max(cell.row + 1), columns.max(cell.column + 1)))
}

/// A board of `holes` holes that grows from one, a neighbour at a time.
fn grown(rng: &mut Rng, holes: usize) -> Board {
    let mut cells = vec![Cell { row: 0, column: 0 }];
    while cells.len() < holes {
        let (Cell { row, column }, step) = (*rng.choice(&cells).unwrap(), rng.choice([-1, 1]).unwrap());
        let next =
            if rng.bool() { Cell { row: row + step, column } } else { Cell { row, column: column + step } };
        cells.extend((!cells.contains(&next)).then_some(next));
    }
    Board::new(Lattice::Square, cells).unwrap()
}

/// Writes and reads `count` positions, none of which may be misread. Returns the refusals.
fn refusals(seed: u64, count: usize, board: impl Fn(&mut Rng) -> Board) -> Vec<String> {
    let rng = &mut Rng::with_seed(seed);
    let mut refusals = Vec::new();
    for _ in 0..count {
        let board = board(rng);
        let mut holes: Vec<_> = board.holes().iter().collect();
        rng.shuffle(&mut holes);
        let pegs: Position = holes[..rng.usize(2..holes.len())].iter().copied().collect();
        let (height, width) = size(&board);
        let mut style = Style::random(rng, height);
        // Up to three labels from 0 may be the very symbols, and then nobody could tell them from cells.
        if style.symbols.contains(&"0") && height.min(width) <= 3 {
            (style.header, style.numbers) = (None, None);
        }
        let text = style.write(&board, pegs);
        match Diagram::parse(&text, &style.options()) {
            Ok(read) => assert!(read.board == board && read.pegs == pegs, "misread: {style:?}\n{text}"),
            Err(error) => refusals.push(format!("{error}\n{style:?}\n{text}")),
        }
    }
    refusals
}

#[track_caller]
fn assert_fewer_than(limit: usize, refusals: &[String]) {
    let examples = refusals[..refusals.len().min(8)].join("\n");
    assert!(refusals.len() < limit, "{} refused, such as\n{examples}", refusals.len());
}

#[test]
fn named_boards_are_read_in_every_style() {
    let names = ["english", "french", "wiegleb", "diamond25", "diamond61", "square36", "square81"];
    let refusals = refusals(1, 1000, |rng| Board::named(rng.choice(names).unwrap()).unwrap());
    assert_fewer_than(1, &refusals);
}

#[test]
fn rectangles_up_to_the_limit_are_read_in_every_style() {
    let refusals = refusals(2, 300, |rng| {
        let (rows, columns) = rng.choice([(4, 4), (5, 13), (13, 5), (8, 16), (16, 8), (4, 32)]).unwrap();
        let cells = (0..rows * columns).map(|index| Cell { row: index / columns, column: index % columns });
        Board::new(Lattice::Square, cells).unwrap()
    });
    assert_fewer_than(1, &refusals);
}

#[test]
fn other_boards_are_never_misread_and_mostly_read() {
    const COUNT: usize = 2000;
    let refusals = refusals(3, COUNT, |rng| {
        let holes = rng.choice([3, 4, 6, 9, 12, 20, 33, 64, 65, 128]).unwrap();
        grown(rng, holes)
    });
    // About a third are refused: boards that grow at random often enclose a place that is no hole.
    assert_fewer_than(COUNT * 2 / 5, &refusals);
}
