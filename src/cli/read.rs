//! From options to the problem that they pose.

use anyhow::{Context, Result, bail, ensure};
use pegproof::board::{Hole, Holes, Lattice, Move, Position};
use pegproof::text::{self, Diagram, DiagramOptions, Game, Notation, Role};
use pegproof::{Board, Goal, Problem, Solution};

use super::args::{BoardArgs, Leave, ProblemArgs};
use super::files::Source;
use super::setup::{Diagrams, GoalOrigin, MOVING_LABEL, Setup};
use super::status::Refusal;
use super::words::counted;

/// Whether a list of holes is the word `any`.
pub fn is_any(names: &str) -> bool {
    names.trim().eq_ignore_ascii_case("any")
}

/// Whether the options ask for the best single vacancy.
pub fn is_any_vacancy(args: &ProblemArgs) -> bool {
    args.vacate.as_deref().is_some_and(is_any)
}

/// A board, with the diagrams that are drawn on it.
pub struct Inputs {
    pub board: Board,
    /// The notation that was chosen, if one was.
    notation: Option<Notation>,
    diagrams: Diagrams,
    drawn_start: Option<Position>,
    drawn_goal: Option<Position>,
    /// The name of the moving peg's hole, if the start is a printed problem that has one.
    printed_moving_peg: Option<String>,
}

impl Inputs {
    /// `role` is what the diagram of `--start` is taken for.
    pub fn of_board(args: &BoardArgs, role: Role, notation: Option<Notation>) -> Result<Inputs> {
        let named = || on_lattice(Board::named(args.board.as_deref().unwrap_or("english"))?, args.lattice);
        let bare = |board: Board| -> Result<Inputs> {
            notation.unwrap_or_default().supports(&board)?;
            let (drawn_start, drawn_goal, printed_moving_peg) = (None, None, None);
            Ok(Inputs {
                board,
                notation,
                diagrams: Diagrams::default(),
                drawn_start,
                drawn_goal,
                printed_moving_peg,
            })
        };
        let Some(source) = &args.start else { return bare(named()?) };
        let named = args.board.as_ref().map(|_| named()).transpose()?;
        let triangular = named.as_ref().map(Board::lattice).filter(|&lattice| lattice == Lattice::Triangular);
        let options =
            DiagramOptions { symbols: args.symbols.clone(), lattice: args.lattice.or(triangular), role };
        let (diagram, printed_moving_peg) = source
            .parse(|text| Diagram::parse(text, &options).map(|diagram| (diagram, printed_moving_peg(text))))
            .map_err(|error| match source.missing_file().and_then(classic_start) {
                Some(name) => anyhow::anyhow!("{error:#}; for the classic start, use --pegs {name}"),
                None => error,
            })?;
        let agrees = named.is_none_or(|named| named.cells() == diagram.board.cells());
        ensure!(agrees, "{}: the diagram is not of the board given with --board", source.name());
        let diagrams = Diagrams(vec![("start", diagram.reading)]);
        Ok(Inputs { diagrams, drawn_start: Some(diagram.pegs), printed_moving_peg, ..bare(diagram.board)? })
    }

    fn of_problem(args: &ProblemArgs, notation: Option<Notation>) -> Result<Inputs> {
        let (symbols, has_diagram) =
            (args.board.symbols.as_ref(), args.board.start.is_some() || args.goal.is_some());
        ensure!(has_diagram || symbols.is_none(), "--symbols needs a diagram, from --start or --goal");
        let mut inputs = Inputs::of_board(&args.board, Role::Start, notation)?;
        if let Some(source) = &args.goal {
            let diagram = source.parse(|text| Diagram::parse_goal(text, &inputs.board, symbols))?;
            inputs.drawn_goal = Some(diagram.pegs);
            inputs.diagrams.0.push(("goal", diagram.reading));
        }
        Ok(inputs)
    }

    /// The holes that `--option` names.
    pub fn holes(&self, option: &str, names: &str) -> Result<Holes> {
        let notation = self.notation.unwrap_or_default();
        let holes = notation.parse_holes(&self.board, names).with_context(|| format!("--{option}"))?;
        self.diagrams.check_names(&self.board, holes, notation)?;
        Ok(holes)
    }

    fn start(&self, args: &ProblemArgs) -> Result<Position> {
        let full = self.board.holes();
        let (option, start) = match (&args.pegs, &args.vacate, self.drawn_start) {
            (Some(names), ..) => match classic_start(names) {
                Some(name) => {
                    let elsewhere = || format!("--pegs: {name} is a start on the english board only");
                    ("pegs", self.board.named_start(name).with_context(elsewhere)?)
                }
                None if names.trim().len() > 2 && names.trim().chars().all(char::is_alphabetic) => {
                    let known = Board::start_names().collect::<Vec<_>>().join(", ");
                    bail!("--pegs: give holes, as in d2,c3, or one of the classic starts: {known}")
                }
                None => ("pegs", self.holes("pegs", names)?),
            },
            (_, Some(names), _) => ("vacate", full - self.holes("vacate", names)?),
            (.., Some(drawn)) => {
                ensure!(drawn != full, "--start: the diagram has no empty hole; draw one, or give --vacate");
                return Ok(drawn);
            }
            _ => {
                return Ok(
                    full - self.board.usual_vacancy().context("this board has no centre; give --vacate")?
                );
            }
        };
        let agrees = self.drawn_start.is_none_or(|drawn| [full, start].contains(&drawn));
        ensure!(agrees, "--{option}: the diagram has other empty holes; fill them, or leave out --{option}");
        Ok(start)
    }

    /// The goal that the options choose, if they do.
    fn goal(&self, args: &ProblemArgs) -> Result<Option<Goal>> {
        Ok(Some(match (&args.finish, self.drawn_goal, args.leave) {
            (Some(names), ..) if is_any(names) => Goal::Pegs(1),
            (Some(names), ..) => Goal::Exactly(self.holes("finish", names)?),
            (_, Some(pegs), _) => Goal::Exactly(pegs),
            (.., Some(Leave::Pegs(pegs))) => {
                ensure!(pegs <= self.board.holes().len(), "--leave: the board has fewer than {pegs} holes");
                Goal::Pegs(pegs)
            }
            (.., Some(Leave::Fewest)) => Goal::Pegs(1),
            (None, None, None) => {
                let is_classic = args.pegs.as_deref().and_then(classic_start).is_some();
                return Ok(self
                    .board
                    .centre()
                    .filter(|_| is_classic)
                    .map(|centre| Goal::Exactly(centre.into())));
            }
        }))
    }

    fn setup(&self, problem: Problem, goal_origin: GoalOrigin) -> Result<Setup> {
        Ok(Setup { diagrams: self.diagrams.clone(), ..Setup::new(problem, goal_origin, self.notation)? })
    }
}

/// The classic start with this name, in its own spelling.
pub fn classic_start(name: &str) -> Option<&'static str> {
    Board::start_names().find(|known| known.eq_ignore_ascii_case(name.trim()))
}

/// The hole that [`Setup::print`] named as the moving peg's, if `text` has that line.
fn printed_moving_peg(text: &str) -> Option<String> {
    let line = text.lines().find_map(|line| line.trim_start().strip_prefix(MOVING_LABEL))?;
    let last_word = line.split_whitespace().next_back()?;
    Some(last_word.trim_matches(|symbol: char| !symbol.is_alphanumeric()).to_owned())
}

fn with_moving_peg(problem: Problem, holes: Holes) -> Result<Problem> {
    Ok(problem.with_moving_peg(holes.single().context("only one peg can be moving")?)?)
}

/// A named board with the lattice that the user chose.
pub fn on_lattice(board: Board, lattice: Option<Lattice>) -> Result<Board> {
    let Some(lattice) = lattice.filter(|&lattice| lattice != board.lattice()) else { return Ok(board) };
    let (other, name) = (board.with_lattice(lattice), board.name());
    ensure!(other.name() == name, "the {} board is not on the {lattice} lattice", name.unwrap_or("given"));
    Ok(other)
}

/// The one problem that the options pose.
pub fn problem(args: &ProblemArgs, notation: Option<Notation>) -> Result<Setup> {
    ensure!(
        !is_any_vacancy(args),
        "--vacate any is many problems, and only `pegproof solve` and `pegproof prove` look for the best of them; \
         name a hole, or use `pegproof survey` to answer each"
    );
    let inputs = Inputs::of_problem(args, notation)?;
    let (board, start, chosen) = (&inputs.board, inputs.start(args)?, inputs.goal(args)?);
    let goal = chosen.unwrap_or(Goal::usual(board, start));
    let goal_origin = match (args.leave, chosen, goal) {
        (Some(Leave::Fewest), ..) => GoalOrigin::FewestUnknown,
        (_, None, Goal::Pegs(_)) => GoalOrigin::AnyByDefault,
        _ => GoalOrigin::Given,
    };
    let mut problem = Problem::new(board.clone(), start, goal)?;
    if let Some(name) = &args.moving {
        problem = with_moving_peg(problem, inputs.holes("moving", name)?).context("--moving")?;
    } else if let Some(name) = &inputs.printed_moving_peg {
        let line = || format!("--start: the line `{MOVING_LABEL}`");
        let named = text::parse_holes(board, name).with_context(line)?;
        problem = with_moving_peg(problem, named).with_context(line)?;
    }
    let mut setup = inputs.setup(problem, goal_origin)?;
    if let Some(source) = &args.after {
        let Game { played, notation: written_in, .. } = legal_game(&mut setup, source, notation)?;
        setup.played_moves = setup.problem.moves_in(&played);
        let moves = counted(setup.played_moves, "move");
        setup.readings.push(format!("Played first: {moves}, in the {written_in} notation"));
        setup.problem = setup.problem.after(&played);
        setup.notation = notation.unwrap_or(written_in);
    }
    Ok(setup)
}

/// The problems of `--vacate any`, and whether their goal was chosen. If it was not, each ends in its own vacancy.
pub fn each_vacancy(args: &ProblemArgs, notation: Option<Notation>) -> Result<(Vec<Setup>, bool)> {
    let needs_one_start = [
        ("--after", args.after.is_some()),
        ("--moving", args.moving.is_some()),
        ("--leave fewest", args.leave == Some(Leave::Fewest)),
    ];
    if let Some((option, _)) = needs_one_start.iter().find(|&&(_, is_given)| is_given) {
        bail!("{option} needs one start, so it cannot go with --vacate any");
    }
    let inputs = Inputs::of_problem(args, notation)?;
    ensure!(
        inputs.drawn_start.is_none_or(|drawn| drawn == inputs.board.holes()),
        "--vacate any: the diagram has empty holes; fill them, or leave out --vacate"
    );
    let goal = inputs.goal(args)?;
    let problems = pegproof::each_vacancy(&inputs.board, goal)?.into_iter();
    Ok((
        problems.map(|problem| inputs.setup(problem, GoalOrigin::Given)).collect::<Result<_>>()?,
        goal.is_some(),
    ))
}

/// Plays written moves from the start, and notes how they were read.
pub fn game(setup: &mut Setup, source: &Source, notation: Option<Notation>) -> Result<Game> {
    let game = source.parse(|moves| text::replay_problem(&setup.problem, moves, notation))?;
    if game.notation.has_axes() {
        let illegal = game.illegal.iter().flat_map(|step| [step.from, step.to]);
        let named = game.played.moves().iter().flat_map(Move::route).chain(illegal).collect();
        setup.diagrams.check_names(setup.board(), named, game.notation)?;
    }
    setup.readings.push(format!("Read the moves as: {}", game.reading));
    Ok(game)
}

/// What the notation that was `chosen` for the answer says of written moves. Names with letters are recognised
/// unaided, so choosing them says nothing.
fn written_in(chosen: Option<Notation>) -> Option<Notation> {
    chosen.filter(|chosen| ![Notation::Algebraic, Notation::Letters].contains(chosen))
}

/// Like [`game`], and refuses an illegal move. `chosen` is the notation of the answer.
fn legal_game(setup: &mut Setup, source: &Source, chosen: Option<Notation>) -> Result<Game> {
    let game = game(setup, source, written_in(chosen))?;
    match &game.illegal {
        Some(illegal) => Err(Refusal(format!("{}: illegal {illegal}", source.name())).into()),
        None => Ok(game),
    }
}

/// The solution of `--improve`. With `--leave fewest`, any legal game is one to beat.
pub fn solution(setup: &mut Setup, source: &Source, chosen: Option<Notation>) -> Result<Solution> {
    let game = legal_game(setup, source, chosen)?.played;
    let end = game.play(setup.problem.start());
    ensure!(
        setup.goal_origin.is_fewest() || setup.problem.goal().contains(end),
        "{}: the game does not reach the goal of {}: it leaves {}, in {}",
        source.name(),
        setup.describe_goal(),
        counted(end.len(), "peg"),
        setup.holes(end)
    );
    setup.readings.push(format!("To improve on: {}", counted(setup.problem.moves_in(&game), "move")));
    Ok(game)
}

/// The solution of `--improve` with `--vacate any`. It may begin at any vacancy, and is turned to solve one of
/// `setups`, which have one goal.
pub fn solution_from_any_vacancy(
    setups: &[Setup],
    source: &Source,
    chosen: Option<Notation>,
) -> Result<Solution> {
    let (board, goal) = (setups[0].board(), setups[0].problem.goal());
    let from = |vacancy, moves: &str| {
        let problem = Problem::new(board.clone(), board.holes() - vacancy, goal).ok()?;
        let game = text::replay_problem(&problem, moves, written_in(chosen)).ok()?;
        let mut images = board.symmetries().iter().map(|symmetry| symmetry.solution(&game.played));
        let solves_one = |image: &Solution| setups.iter().any(|setup| setup.problem.is_solved_by(image));
        (game.illegal.is_none() && problem.is_solved_by(&game.played)).then(|| images.find(solves_one))?
    };
    source.parse(|moves| board.holes().iter().find_map(|vacancy: Hole| from(vacancy, moves)).ok_or(NoVacancy))
}

#[derive(Debug, thiserror::Error)]
#[error("the game reaches the goal from no single vacancy; `pegproof replay --vacate HOLE` shows why")]
struct NoVacancy;
