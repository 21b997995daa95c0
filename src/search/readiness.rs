//! How well a position is set up for long moves. Potentials are sums over windows, and hardly see this.

use crate::board::{Board, Jump, Pattern, Patterns, Word};

/// A *link* is a peg between two empty holes in a line, its ends: a peg that comes to either can jump it.
pub(super) struct Readiness<W> {
    links: Patterns,
    ends: Vec<W>,
    jumps: Patterns,
    landings: Vec<W>,
}

/// What the links of one position come to.
pub(super) struct Links {
    /// The holes where two or more meet, so that a move can go on.
    pub joints: u32,
    /// The ends in the largest set of them that hangs together.
    pub largest_web: u32,
    /// The legal jumps that land on an end.
    pub openings: u32,
}

impl<W: Word> Readiness<W> {
    pub fn new(board: &Board) -> Readiness<W> {
        let lines: Vec<Jump> = board.jumps().iter().copied().filter(|jump| jump.from < jump.to).collect();
        let link = |line: &Jump| Pattern { holes: line.holes(), pegs: line.over.into() };
        let legal = |jump: &Jump| Pattern { holes: jump.holes(), pegs: jump.pegs() };
        Readiness {
            links: Patterns::new(board, lines.iter().map(link)),
            ends: lines.iter().map(|line| W::from_holes(line.holes() - line.over)).collect(),
            jumps: Patterns::new(board, board.jumps().iter().map(legal)),
            landings: board.jumps().iter().map(|jump| W::from_holes(jump.to.into())).collect(),
        }
    }

    /// `webs` is room to work in.
    pub fn of(&self, position: W, webs: &mut Vec<W>) -> Links {
        let (mut ends, mut joints, mut openings) = (W::EMPTY, W::EMPTY, 0);
        webs.clear();
        self.links.each_in(position, |link| {
            let (own, mut web) = (self.ends[link], self.ends[link]);
            if ends & own != W::EMPTY {
                webs.retain(|&other| {
                    let is_apart = other & own == W::EMPTY;
                    web = if is_apart { web } else { web | other };
                    is_apart
                });
            }
            webs.push(web);
            (ends, joints) = (ends | own, joints | ends & own);
        });
        self.jumps.each_in(position, |jump| openings += u32::from(self.landings[jump] & ends != W::EMPTY));
        Links {
            joints: joints.pegs(),
            largest_web: webs.iter().map(|web| web.pegs()).max().unwrap_or(1),
            openings,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_join_at_their_ends() {
        let board = Board::named("english").unwrap();
        let pegs = ["a3", "b3", "d3", "e4", "d5", "d1"].map(|name| board.hole(name).unwrap());
        let links =
            Readiness::<u64>::new(&board).of(u64::from_holes(pegs.into_iter().collect()), &mut Vec::new());
        // a3 can jump to c3, from where links lead over d3, e4 and d5. Across them, d2, d4, d6 and f4 are a web too.
        assert_eq!((links.joints, links.largest_web, links.openings), (3, 4, 1));
    }
}
