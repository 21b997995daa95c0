//! Counts of any length, sweeps, starts without a file, `--vacate any`, `--improve`, and errors in JSON.

use serde_json::{Value, json};

use super::{Folder, SMALL, values};

const DUDENEY: &str = include_str!("../../docs/games/dudeney.txt");

fn sum<'a>(counts: impl IntoIterator<Item = &'a Value>) -> u128 {
    counts.into_iter().map(|count| count.as_str().unwrap().parse::<u128>().unwrap()).sum()
}

#[test]
fn the_triangles_solutions_of_any_length() {
    let folder = Folder::new();
    let json = folder.json("count --board triangle15 --any-length");
    assert_eq!(values(&json, "status moves total"), json!(["solved", 10, "6816"]));
    assert_eq!(json["by_moves"]["10"], "1362");
    assert_eq!(sum(json["by_moves"].as_object().unwrap().values()), 6816);
    assert_eq!(json["winning_positions"].as_array().unwrap().len(), 14);
    folder
        .run(0, "count --board triangle15 --any-length --finish any")
        .says("29,760 solutions of any length");

    let none = folder.json("count --board triangle15 --any-length --finish b3");
    assert_eq!(values(&none, "status total by_moves winning_positions"), json!(["impossible", "0", {}, []]));
    let stopped = folder.run(3, "count --any-length --time-limit 0 --json").json();
    assert_eq!(values(&stopped, "status total stopped"), json!(["unknown", null, "time"]));
    folder.run(2, "count --any-length --max-moves 18").complains("cannot be used with");
}

#[test]
#[ignore = "takes seconds"]
fn the_central_games_solutions_of_any_length() {
    let json = Folder::new().json("count --any-length");
    assert_eq!(values(&json, "moves total"), json!([18, "40861647040079968"]));
    assert_eq!(json["by_moves"]["18"], "7488");
    assert_eq!(sum(json["winning_positions"].as_array().unwrap()), 1_679_072);
}

#[test]
#[ignore = "takes seconds"]
fn a_total_past_128_bits_is_an_error() {
    // Five pegs each jump along a lane of their own, in any order: the total is a multinomial coefficient.
    let count = |status, first_jumps: usize| {
        let folder = Folder::new();
        for (file, lane) in [("start", ["x", "x.", ""]), ("goal", ["", "..", "x"])] {
            let lane = |jumps| [lane[0], &lane[1].repeat(jumps), lane[2]].concat();
            let rows = [[lane(first_jumps), lane(12), lane(12)].join("-"), [lane(12), lane(12)].join("-")];
            folder.write(file, rows.map(|row| format!("{row:-<80}\n")).concat());
        }
        folder.run(status, "count --any-length --start start --goal goal --symbols x,.,- --json").json()
    };
    // 60! / 12!^5 is 97% of 2^128.
    assert_eq!(count(0, 12)["total"], "329981831728425465309559251123033960000");
    assert_eq!(values(&count(3, 13), "total stopped"), json!([null, "overflow"]));
}

#[test]
fn count_gives_the_longest_sweeps() {
    let folder = Folder::new();
    for (vacate, sweeps) in [("b3", [2, 1]), ("c5", [5, 5])] {
        let json = folder.json(&format!("count --board triangle15 --vacate {vacate} --finish c5"));
        assert_eq!(values(&json, "longest_sweep longest_finishing_sweep"), json!(sweeps));
    }
    let csv = folder.run(0, "survey --board triangle15 --counts --csv");
    csv.says("up_to_route,longest_sweep,longest_finishing_sweep\n")
        .says("\nb3,c5,solved,11,,,308,154,5,5,2,1\n");
}

#[test]
fn each_classic_start_solves_to_the_centre() {
    let folder = Folder::new();
    let starts =
        [("cross", 6), ("plus", 9), ("Fireplace", 11), ("pyramid", 16), ("arrow", 17), ("diamond", 24)];
    for (name, pegs) in starts {
        let json = folder.json(&format!("solve --pegs {name}"));
        assert_eq!(json["status"], "solved", "{name}");
        assert_eq!(json["problem"]["start"]["pegs"], pegs);
        assert_eq!(json["problem"]["goal"]["holes"], json!(["d4"]));
    }
    for wrong in ["solve --board pyramid", "solve --start pyramid", "boards pyramid"] {
        folder.run(2, wrong).complains("use --pegs pyramid");
    }
    folder.run(2, "solve --pegs piramid").complains("fireplace, pyramid");
    folder.run(2, "solve --pegs cross --board french").complains("english board only");
}

#[test]
fn pegs_give_a_start_without_a_file() {
    let folder = Folder::new();
    let json = folder.json("solve --pegs d2,d3");
    assert_eq!((&json["solution"], &json["problem"]["goal"]["pegs"]), (&json!("d2-d4"), &json!(1)));
    folder.run(2, "solve --pegs d2,d2").complains("listed twice");
    folder.run(2, "solve --pegs d2,d3 --vacate d4").complains("cannot be used with");
    folder.write("row", "x x . x");
    folder.run(2, "solve --start row --pegs a1,b1").complains("other empty holes");
}

/// The record must be that of the vacancy that it names.
fn assert_record(board: &str, moves: u32) {
    let folder = Folder::new();
    let json = folder.json(&format!("solve --board {board} --vacate any --finish any"));
    assert_eq!(json["moves"], moves, "{board}");
    folder.write("moves", json["solution"].as_str().unwrap());
    let vacate = json["vacate"].as_str().unwrap();
    let played =
        folder.json(&format!("replay moves --board {board} --vacate {vacate} --finish any --max-moves 0"));
    assert_eq!(values(&played, "wins moves"), json!([true, moves]));
}

#[test]
fn the_records_of_small_triangles() {
    for (board, moves) in [("triangle10", 5), ("triangle15", 9), ("triangle21", 9)] {
        assert_record(board, moves);
    }
}

#[test]
#[ignore = "takes seconds"]
fn the_records_of_larger_boards() {
    for (board, moves) in [("triangle28", 12), ("triangle36", 13), ("english", 15)] {
        assert_record(board, moves);
    }
}

#[test]
fn any_vacancy_is_the_best_of_each() {
    let folder = Folder::new();
    let holes = folder.json("boards triangle15")["names"].clone();
    for goal in ["", "--finish a4", "--finish b3", "--leave 3"] {
        let moves = |vacate: &str| {
            folder.json(&format!("solve --board triangle15 --vacate {vacate} {goal}"))["moves"].as_u64()
        };
        let each = holes.as_array().unwrap().iter().filter_map(|hole| moves(hole.as_str().unwrap()));
        assert_eq!(moves("any"), each.min(), "{goal}");
    }
    folder
        .run(0, "solve --board triangle15 --vacate any")
        .says("in the hole that was empty")
        .says("Best vacancy: a3.");
    folder.run(0, "solve --board french --vacate any").says("impossible from every vacancy");
}

#[test]
fn any_vacancy_has_true_bounds_and_is_refused_where_one_start_is_needed() {
    let (folder, record) = (Folder::new(), "solve --board triangle15 --vacate any --finish any");
    let bound = folder.json(&format!("{record} --max-moves 8"));
    assert_eq!(values(&bound, "status lower_bound vacate"), json!(["unknown", 9, null]));
    let stopped =
        folder.run(3, "solve --board triangle78 --vacate any --finish any --time-limit 0.5 --json").json();
    assert!((1..=25).contains(&stopped["lower_bound"].as_u64().unwrap()) && stopped["stopped"] == "time");
    for command in ["count", "list", "hint"] {
        folder.run(2, &format!("{command} --vacate any")).complains("only `pegproof solve`");
    }
    for option in ["--moving d2", "--after moves", "--leave fewest", "--dot graph"] {
        folder.run(2, &format!("solve --vacate any {option}")).complains("needs one start");
    }
}

#[test]
fn one_log_proves_the_best_of_every_vacancy() {
    let (folder, record) = (Folder::new(), "--board triangle15 --vacate any --finish any");
    folder
        .run(0, &format!("prove {record} --max-moves 7 -o log"))
        .says("at least 8 moves. That holds for every vacancy.");
    let proved = folder.json(&format!("prove {record} -o log"));
    assert_eq!(values(&proved, "moves vacate"), json!([9, "a3"]));
    assert_eq!(values(&folder.json(&format!("check log {record}")), "moves every_vacancy"), json!([9, true]));
    folder.run(0, "check log").says("at least 9 moves from every single vacancy");
    // Its start is another, but it is about the same problem.
    folder.run(0, &format!("prove {record} --max-moves 7 -o log")).says("holds a stronger log");

    let one = "--board triangle15 --vacate a3 --finish any";
    folder.run(0, &format!("prove {one} --claim minimum -o log")).says("holds a stronger log");
    folder.run(0, &format!("prove {one} --claim minimum -o one"));
    folder.run(1, &format!("check one {record}")).complains("another start");
    assert!(folder.json("check one").get("every_vacancy").is_none());
    folder.run(1, "check log --board triangle15 --vacate any --finish a3").complains("another goal");
    for command in ["prove", "check log"] {
        folder.run(2, &format!("{command} --vacate any")).complains("one goal for every vacancy");
    }
    folder.run(2, &format!("prove {record} --claim counts")).complains("needs one start");
    folder.run(0, "prove --board french --vacate any --finish a4").says("impossible from every vacancy");
}

#[test]
fn a_solution_from_any_vacancy_is_the_upper_bound_for_all() {
    let (folder, record) = (Folder::new(), "--board triangle15 --vacate any --finish any");
    // No problem of the command begins at e5, which is an image of a1.
    let game = folder.json("solve --board triangle15 --vacate e5 --finish e5")["solution"].clone();
    folder.write("game", game.as_str().unwrap());
    for command in ["solve", "prove -o log"] {
        let bounds = folder.json(&format!("{command} {record} --improve game --max-moves 7"));
        assert_eq!(values(&bounds, "lower_bound upper_bound vacate"), json!([8, 10, "a1"]), "{command}");
        assert_eq!(
            folder.json(&format!("{command} {record} --improve game").replace("-o log", ""))["moves"],
            9
        );
    }
    assert_eq!(
        values(&folder.json("check log"), "lower_bound upper_bound every_vacancy"),
        json!([8, 10, true])
    );

    folder.write("unfinished", "a3-a1, c3-a3");
    folder.run(2, &format!("solve {record} --improve unfinished")).complains("from no single vacancy");
    folder
        .run(2, "solve --board triangle15 --vacate any --finish b3 --improve game")
        .complains("from no single vacancy");
    folder
        .run(2, "solve --board triangle15 --vacate any --improve game")
        .complains("one goal for every vacancy");
}

#[test]
fn leave_fewest_shows_its_best_game_at_a_limit() {
    let folder = Folder::new();
    for command in ["solve", "count", "prove"] {
        let json =
            folder.run(3, &format!("{command} --board french --leave fewest --time-limit 0 --json")).json();
        assert_eq!(
            (&json["problem"]["goal"], &json["upper_bound"]),
            (&json!({ "fewest": true }), &Value::Null)
        );
        folder.write("moves", json["solution"].as_str().unwrap());
        assert_eq!(folder.json("replay moves --board french")["pegs_left"], json["pegs_left"]);
    }
    folder.run(3, "solve --board french --leave fewest --time-limit 0").says("The best game seen leaves");
    // The search for the minimum finds nothing this short, and still has the game that showed how few.
    let bounds = folder.json("solve --board triangle15 --leave fewest --max-moves 2");
    assert_eq!(values(&bounds, "lower_bound pegs_left"), json!([3, 1]));
    assert!(bounds["upper_bound"].as_u64().unwrap() >= 10);
}

#[test]
fn improve_starts_from_a_written_solution() {
    let folder = Folder::new();
    folder.write("known", DUDENEY);
    assert_eq!(folder.json("solve --improve known")["moves"], 18);
    assert_eq!(folder.run(3, "solve --improve known --time-limit 0 --json").json()["upper_bound"], 19);
    assert_eq!(
        values(&folder.json("solve --improve known --max-moves 5"), "lower_bound upper_bound"),
        json!([6, 19])
    );
    let both = "The minimum is at least 6 moves and at most 19.";
    folder.run(0, "prove --improve known --max-moves 5 -o log").says(both).says("Proved:");
    folder.run(0, "check log").says(both);
}

#[test]
fn improve_refuses_what_is_no_solution_and_protects_its_file() {
    let folder = Folder::new();
    folder.write("illegal", "a4-a2, a4-a2");
    folder.write("short", "a4-a2");
    folder.write("known", DUDENEY);
    for command in ["solve", "prove"] {
        folder.run(1, &format!("{command} {SMALL} --improve illegal")).complains("illegal move 2");
        folder.run(2, &format!("{command} {SMALL} --improve short")).complains("does not reach the goal");
        folder.run(2, &format!("{command} --improve known --finish d1")).complains("does not reach the goal");
        folder.run(2, &format!("{command} --improve known --html known")).complains("would replace");
    }
    folder.run(2, "prove --improve known -o known").complains("would replace");
    assert_eq!(folder.read("known"), DUDENEY);
}

#[test]
fn with_json_an_error_is_json() {
    let folder = Folder::new();
    folder.write("illegal", "d4-d2");
    for (status, command, cause) in [
        (2, "solve --board nowhere", "no board named"),
        (2, "count --start missing", "cannot read missing"),
        (2, "solve --no-such-option", "--no-such-option"),
        (2, "replay", "<FILE>"),
        (1, "hint --after illegal", "illegal move 1"),
    ] {
        let printed = folder.run(status, &format!("{command} --json"));
        assert!(printed.complains(cause).json()["error"].as_str().unwrap().contains(cause), "{command}");
    }
}
