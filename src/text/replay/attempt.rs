//! Plays steps in one notation.

use std::cmp::Reverse;

use super::error::NotationError;
use super::game::{Cause, Game, GameReading, IllegalStep};
use super::steps::{Script, Step};
use super::tokens::{Direction, Token};
use crate::board::{Board, Hole, Jump, Lattice, Position, Solution, Symmetry};
use crate::text::glyph::{Place, excerpt};
use crate::text::notation::Notation;

/// With fewer jumps than this, a game may be legal in some unusual reading by chance.
pub(super) const CONVINCING_JUMPS: usize = 3;

/// What is written as one jump, whether or not it is one.
struct Hop {
    from: Hole,
    to: Hole,
    /// Which step it belongs to.
    step: usize,
    place: Place,
}

/// A script, read in one notation.
pub(super) struct Attempt<'a> {
    pub game: Game,
    board: &'a Board,
    start: Position,
    script: &'a Script,
    hops: Vec<Hop>,
    /// The first name or direction that leads to no hole, and how many steps have one.
    unknown: Option<(NotationError, usize)>,
}

impl<'a> Attempt<'a> {
    pub fn new(board: &'a Board, start: Position, script: &'a Script, notation: Notation) -> Attempt<'a> {
        let directions = script.steps.iter().flat_map(|step| &step.route).any(|it| it.direction.is_some());
        let skipped = script.skipped.iter().copied().collect();
        let game = Game {
            notation,
            reading: GameReading { notation, triples: false, directions, skipped },
            played: Solution::default(),
            written_moves: script.steps.chunk_by(Step::is_bracketed_with).count(),
            illegal: None,
        };
        let mut attempt = Attempt { game, board, start, script, hops: Vec::new(), unknown: None };
        for index in 0..script.steps.len() {
            if let Err((token, from)) = attempt.add_hops(index) {
                let error = || (unknown(board, notation, token, from), 0);
                attempt.unknown.get_or_insert_with(error).1 += 1;
            }
        }
        attempt.play();
        attempt
    }

    /// Adds a step's hops, or fails with a token that leads to no hole, and the hole before it.
    fn add_hops(&mut self, step: usize) -> Result<(), (&'a Token, Option<Hole>)> {
        let (board, notation, route) = (self.board, self.game.notation, &self.script.steps[step].route);
        let find = |token: &Token| notation.find(board, &token.text).filter(|_| token.direction.is_none());
        let mut from = find(&route[0]).ok_or((&route[0], None))?;
        let mut rest = route[1..].iter().peekable();
        while let Some(token) = rest.next() {
            let landing = token.direction.map_or_else(|| find(token), |way| landing(board, from, way));
            let mut to = landing.ok_or((token, Some(from)))?;
            let beyond = rest.peek().and_then(|next| board.jump(from, find(next)?));
            if let Some(jump) = beyond.filter(|jump| jump.over == to) {
                (to, self.game.reading.triples) = (jump.to, true);
                rest.next();
            }
            self.hops.push(Hop { from, to, step, place: token.place });
            from = to;
        }
        Ok(())
    }

    fn play(&mut self) {
        let mut position = self.start;
        for &Hop { from, to, step, place } in &self.hops {
            let played = &mut self.game.played;
            match legal_jump(self.board, position, from, to, self.game.notation) {
                Ok(jump) => {
                    played.push(jump);
                    position ^= jump.holes();
                }
                Err(cause) => {
                    let continues = played.moves().last().is_some_and(|last| last.to() == from);
                    let number = played.len() + u32::from(!continues);
                    let (line, written) = (place.line, self.written(step));
                    self.game.illegal =
                        Some(IllegalStep { number, line, written, from, to, cause, position });
                    return;
                }
            }
        }
    }

    fn written(&self, step: usize) -> String {
        let route = &self.script.steps[step].route;
        let link =
            if route.iter().any(|it| it.direction.is_some()) { " " } else { self.game.notation.link() };
        excerpt(&route.iter().map(|token| token.text.as_str()).collect::<Vec<_>>().join(link))
    }

    pub fn jumps(&self) -> usize {
        self.game.played.jumps().count()
    }

    pub fn is_legal(&self) -> bool {
        self.unknown.is_none() && self.game.illegal.is_none()
    }

    fn misshapen(&self) -> impl Iterator<Item = &Hop> {
        self.hops.iter().filter(|hop| self.board.jump(hop.from, hop.to).is_none())
    }

    /// Greater is better: many legal jumps, few that lack even the shape of one, and no unknown holes.
    pub fn fit(&self) -> (usize, Reverse<usize>, bool) {
        let unknown = self.unknown.as_ref().map_or(0, |&(_, steps)| steps);
        (self.jumps(), Reverse(self.misshapen().count() + unknown), unknown == 0)
    }

    /// Whether `symmetry` maps everything that is written in this reading to the other.
    pub fn maps_to(&self, other: &Attempt, symmetry: &Symmetry) -> bool {
        let images = self.hops.iter().map(|hop| (symmetry.hole(hop.from), symmetry.hole(hop.to)));
        images.eq(other.hops.iter().map(|hop| (hop.from, hop.to)))
    }

    /// Why the text is more likely misunderstood than illegal. The notation `is_guessed` unless the user chose it.
    pub fn doubt(&self, is_guessed: bool) -> Option<NotationError> {
        if let Some((error, _)) = &self.unknown {
            return Some(error.clone());
        }
        let (line, notation) = (self.game.illegal.as_ref()?.line, self.game.notation);
        let misshapen = self.misshapen().count();
        let is_numeric = !matches!(notation, Notation::Algebraic | Notation::Letters);
        let is_nonsense = (misshapen > 1 && 3 * misshapen > self.hops.len())
            || (misshapen == self.hops.len() && is_guessed && is_numeric);
        // Where only blanks or commas join the holes, a long step may be several moves.
        let may_be_several =
            |hop: &&Hop| !self.script.is_linked && self.script.steps[hop.step].route.len() > 2;
        if let Some(hop) = self.misshapen().find(|hop| is_nonsense || may_be_several(hop)) {
            let place = self.script.steps[hop.step].route[0].place;
            return Some(NotationError::NotJumps { place, text: self.written(hop.step) });
        }
        if let Some((place, text)) =
            self.script.aside.clone().filter(|it| it.0 < self.hops[self.jumps()].place)
        {
            return Some(NotationError::WordsBetween { place, text });
        }
        let is_legal_image = |symmetry: &Symmetry| {
            let play =
                |position, hop: &Hop| symmetry.jump(self.board.jump(hop.from, hop.to)?).try_play(position);
            self.hops.iter().try_fold(self.start, play).is_some()
        };
        (is_guessed
            && self.hops.len() >= CONVINCING_JUMPS
            && self.board.symmetries().iter().any(is_legal_image))
        .then_some(NotationError::Mirrored { line, notation })
    }
}

/// Where a jump from `from` lands, given its direction on the page.
fn landing(board: &Board, from: Hole, Direction { right, down }: Direction) -> Option<Hole> {
    let columns = match board.lattice() {
        Lattice::Triangular if right == 0 => return None,
        Lattice::Triangular if down != 0 => (right + down) / 2,
        _ => right,
    };
    let to = board.hole_at(board.cell(from).offset((2 * columns, 2 * down)))?;
    board.jump(from, to).map(|jump| jump.to)
}

fn unknown(board: &Board, notation: Notation, token: &Token, from: Option<Hole>) -> NotationError {
    let place = token.place;
    match from.filter(|_| token.direction.is_some()) {
        Some(from) => NotationError::NoSuchDirection {
            place,
            from: notation.hole(board, from),
            direction: token.text.clone(),
        },
        None => NotationError::UnknownHole { place, notation, error: notation.unknown(board, &token.text) },
    }
}

fn legal_jump(
    board: &Board,
    position: Position,
    from: Hole,
    to: Hole,
    notation: Notation,
) -> Result<Jump, Cause> {
    let name = |hole| notation.hole(board, hole);
    match board.jump(from, to) {
        None => Err(Cause::NotAJump(name(from), name(to))),
        Some(_) if !position.contains(from) => Err(Cause::NoPeg(name(from))),
        Some(jump) if !position.contains(jump.over) => Err(Cause::NothingToJump(name(jump.over))),
        Some(_) if position.contains(to) => Err(Cause::Occupied(name(to))),
        Some(jump) => Ok(jump),
    }
}
