//! Writes format 2, as `docs/proof-format.md` defines it, one line for each thing that a reader might look for.

use serde_json::{Value, json};

use crate::board::{Board, Cell, Goal, Holes, PositionClasses, Problem, Solution};
use crate::bound::{End, Potential, Unit};
use crate::check::Claim;
use crate::search::{Action, Against, Certificate, Stage};
use crate::text::Notation;

const VERSION: u32 = 2;
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// A solution in a log, with the size of its class if the claim has counts.
pub(super) type Listed = (Solution, Option<u128>);

fn argument(board: &Board, certificate: &Certificate) -> String {
    let lists =
        |sets: &[Holes]| Value::from_iter(sets.iter().map(|&holes| hole_list(board, holes))).to_string();
    let keys = [
        ("unit", json!(if certificate.unit == Unit::Move { "move" } else { "jump" }).to_string()),
        ("parity_sets", lists(PositionClasses::new(board).parity_sets())),
        ("windows", lists(&certificate.windows)),
        ("stages", block("[]", certificate.stages.iter().map(stage))),
        ("potentials", block("[]", certificate.potentials.iter().map(potential))),
    ];
    block("{}", keys.map(member))
}

fn stage(stage: &Stage) -> String {
    let against = match stage.against {
        Against::Frontier => "frontier",
        Against::LastMove => "last_move",
        Against::Gains => "gains",
    };
    let action = match stage.action {
        Action::Prune => "prune",
        Action::Grow => "grow",
        Action::Mirror => "mirror",
    };
    line([
        ("do", json!(action)),
        ("end", json!(if stage.end == End::Forward { "forward" } else { "backward" })),
        ("against", json!(against)),
        ("size", json!(stage.size)),
        ("potentials", json!(stage.potentials)),
    ])
}

fn potential(potential: &Potential) -> String {
    let digits = potential.entries.iter().flat_map(|&entry| [entry >> 6, entry & 63]);
    let tables: String = digits.map(|digit| char::from(DIGITS[usize::from(digit)])).collect();
    line([("step", json!(potential.step)), ("tables", json!(tables))])
}

/// With `vacancies` the claim is about every single vacancy, for which those stand.
pub(super) fn log(
    (problem, vacancies): (&Problem, Option<Holes>),
    claim: Claim,
    solutions: &[Listed],
    certificate: &Certificate,
    fewer_pegs: Option<&Certificate>,
) -> String {
    let board = problem.board();
    let (rows, columns) =
        board.cells().iter().fold((0, 0), |(rows, columns), c| (c.row.max(rows), c.column.max(columns)));
    let symbol =
        |cell| board.hole_at(cell).map_or('-', |hole| if problem.start().contains(hole) { 'x' } else { '.' });
    let row =
        |row| json!((0..=columns).map(|column| symbol(Cell { row, column })).collect::<String>()).to_string();
    let goal = match problem.goal() {
        Goal::Exactly(holes) => line([("holes", json!(hole_list(board, holes)))]),
        Goal::Pegs(pegs) => line([("pegs", json!(pegs))]),
    };
    let count = |count: u128| json!(count.to_string());
    let claim = match claim {
        Claim::AtLeast(moves) => line([("kind", json!("at_least")), ("moves", json!(moves))]),
        Claim::Minimum(moves) => line([("kind", json!("minimum")), ("moves", json!(moves))]),
        Claim::Impossible => line([("kind", json!("impossible"))]),
        Claim::Counts(moves, counts) => line([
            ("kind", json!("counts")),
            ("moves", json!(moves)),
            ("all", count(counts.all)),
            ("up_to_symmetry", count(counts.up_to_symmetry)),
            ("up_to_order", count(counts.up_to_order)),
            ("up_to_route", count(counts.up_to_route)),
        ]),
    };
    let solution = |(solution, size): &Listed| {
        let moves = ("moves", json!(Notation::Algebraic.solution(board, solution)));
        line(std::iter::once(moves).chain(size.map(|size| ("size", count(size)))))
    };
    let keys = [
        ("format", Some(json!("pegproof").to_string())),
        ("version", Some(VERSION.to_string())),
        ("lattice", Some(json!(board.lattice().to_string()).to_string())),
        ("start", Some(block("[]", (0..=rows).map(row)))),
        ("moving", problem.moving_peg().map(|hole| json!(hole_list(board, hole.into())).to_string())),
        ("vacancies", vacancies.map(|holes| json!(hole_list(board, holes)).to_string())),
        ("goal", Some(goal)),
        ("claim", Some(claim)),
        ("solutions", Some(block("[]", solutions.iter().map(solution)))),
        ("argument", Some(argument(board, certificate))),
        ("fewer_pegs", fewer_pegs.map(|certificate| argument(board, certificate))),
    ];
    block("{}", keys.into_iter().filter_map(|(key, value)| Some(member((key, value?))))) + "\n"
}

fn hole_list(board: &Board, holes: Holes) -> String {
    holes.iter().map(|hole| board.cell(hole).to_string()).collect::<Vec<_>>().join(" ")
}

fn member((key, value): (&str, impl std::fmt::Display)) -> String {
    format!("{}: {value}", json!(key))
}

/// An object on one line.
fn line<'k>(members: impl IntoIterator<Item = (&'k str, Value)>) -> String {
    format!("{{{}}}", members.into_iter().map(member).collect::<Vec<_>>().join(", "))
}

/// Items one to a line, between the two `brackets`.
fn block(brackets: &str, items: impl IntoIterator<Item = String>) -> String {
    let (open, close) = brackets.split_at(1);
    let lines = items.into_iter().collect::<Vec<_>>().join(",\n").replace('\n', "\n  ");
    if lines.is_empty() { brackets.to_owned() } else { format!("{open}\n  {lines}\n{close}") }
}
