import Log.Json
import Log.Statement
/-! Reads a log in format 2. Holes become their numbers. -/

structure Potential where
  step : Nat
  /-- Every window's entries, one window after another. -/
  entries : Array Nat

structure LoggedStage where
  (forward grow lastMove : Bool)
  size : Nat
  potentials : List Nat

structure Log where
  problem : Problem
  /-- The lattice's rotation. -/
  turn : Cell → Cell
  claim : Claim
  /-- The log also claims counts, which `claim` leaves out. -/
  hasCounts : Bool
  solution : List Move
  byJumps : Bool
  paritySets : List (List Nat)
  windows : List (List Nat)
  stages : List LoggedStage
  potentials : List Potential

namespace Log

def maxBytes := 32 * 2 ^ 20
def maxHoles := 128
def maxPotentials := 16384

private def mirrors (json : Json) : Bool :=
  let stages := (json.get "argument").bind (·.list "stages" 4096)
  stages.toOption.any (·.any fun stage => (stage.text "do").toOption == some "mirror")

/-- What the checker does not cover in a log that may well be valid. -/
def uncovered (json : Json) : Option String :=
  if (json.get? "version") matches some (.number 1) then "format 1"
  else if (json.get? "moving").isSome then "a start in mid-move"
  else if (json.get? "goal").bind (·.get? "pegs") matches some (.number (_ + 2)) then "leaving two or more pegs"
  else if (json.get? "vacancies").isSome then "a claim about every vacancy"
  else if mirrors json then "a stage that mirrors"
  else none

private def lattices : List (String × List Cell × (Cell → Cell)) :=
  let bothWays (half : List Cell) := half.flatMap fun (c, r) => [(c, r), (-c, -r)]
  [("square", bothWays [(1, 0), (0, 1)], fun (c, r) => (-r, c)),
   ("diagonal", bothWays [(1, 0), (0, 1), (1, 1), (1, -1)], fun (c, r) => (-r, c)),
   ("triangular", bothWays [(1, 0), (0, 1), (1, 1)], fun (c, r) => (c - r, c))]

/-- The holes, and those with a peg. -/
private def readStart (rows : List String) : Except String (List Cell × Position) := do
  if rows.any (·.length > maxHoles) then throw s!"a row is longer than {maxHoles}"
  let cells := rows.zipIdx.flatMap fun (row, r) => row.toList.zipIdx.map fun (symbol, c) => (symbol, ((c, r) : Cell))
  if cells.any (·.1 ∉ ['x', '.', '-']) then throw "a row may hold only `x`, `.` and `-`"
  let holes := (cells.filter (·.1 ≠ '-')).map (·.2)
  let pegs := (cells.filter (·.1 = 'x')).map (·.2)
  if holes.length > maxHoles then throw s!"the board has more than {maxHoles} holes"
  if pegs.isEmpty then throw "the start has no peg"
  unless holes.any (·.1 = 0) && holes.any (·.2 = 0) do throw "the first row and the first column must each have a hole"
  return (holes, pegs)

private def readHole (holes : List Cell) (name : String) : Except String Cell :=
  (holes.find? (cellName · = name)).elim (throw s!"`{name}` is not a hole") pure

private def readHoles (holes : List Cell) (names : String) : Except String (List Cell) := do
  let cells ← (names.splitOn " ").mapM (readHole holes)
  if cells.eraseDups ≠ cells then throw s!"`{names}` repeats a hole"
  return cells

private def readGoals (holes : List Cell) (goal : Json) : Except String (List Position) := do
  if (goal.get? "pegs") matches some (.number 1) then
    goal.hasKeys ["pegs"]
    return holes.map ([·])
  goal.hasKeys ["holes"]
  return [← readHoles holes (← goal.text "holes")]

private def readSolution (holes : List Cell) (text : String) : Except String (List Move) :=
  if text.isEmpty then pure [] else (text.splitOn ", ").mapM fun move => do
    let stops ← (move.splitOn "-").mapM (readHole holes)
    return List.zipWith (fun a c => ⟨a, ((a.1 + c.1) / 2, (a.2 + c.2) / 2), c⟩) stops stops.tail

private def readClaim (claim : Json) (solutions : List (List Move)) : Except String Claim := do
  let kind ← claim.text "kind"
  let keys ← claim.choice "kind" [("at_least", ["moves"]), ("minimum", ["moves"]), ("impossible", []),
    ("counts", ["moves", "all", "up_to_symmetry", "up_to_order", "up_to_route"])]
  claim.hasKeys ("kind" :: keys)
  let moves := claim.nat "moves" maxHoles
  match kind, solutions with
  | "impossible", [] => return .impossible
  | "at_least", [] => .atLeast <$> moves
  | "at_least", [solution] => return .between (← moves) solution.length
  | "minimum", [_] | "counts", _ :: _ => .minimum <$> moves
  | _, _ => throw s!"a claim of `{kind}` cannot list {solutions.length} solutions"

private def readStage (potentials : Nat) (stage : Json) : Except String LoggedStage := do
  stage.hasKeys ["do", "end", "against", "size", "potentials"]
  let indexes ← (← stage.list "potentials" maxPotentials).mapM (·.toNat "potentials" maxPotentials)
  if indexes.any (· ≥ potentials) then throw "a stage names a potential that is not there"
  return {
    forward := ← stage.choice "end" [("forward", true), ("backward", false)]
    grow := ← stage.choice "do" [("grow", true), ("prune", false)]
    -- The goals are listed, and their highest value is no more than what the gains give.
    lastMove := ← stage.choice "against" [("frontier", false), ("last_move", true), ("gains", false)]
    size := ← stage.nat "size" (2 ^ 64 - 1)
    potentials := indexes }

private def base64 (c : Char) : Except String Nat :=
  if c.isUpper then pure (c.toNat - 'A'.toNat)
  else if c.isLower then pure (c.toNat - 'a'.toNat + 26)
  else if c.isDigit then pure (c.toNat - '0'.toNat + 52)
  else if c = '+' then pure 62
  else if c = '/' then pure 63
  else throw s!"`{c}` is not a base-64 digit"

private def readPotential (entries : Nat) (potential : Json) : Except String Potential := do
  potential.hasKeys ["step", "tables"]
  let digits ← (← potential.text "tables").toList.toArray.mapM base64
  if digits.size ≠ 2 * entries then throw "a potential's tables do not match the windows"
  return ⟨← potential.nat "step" 65535, (Array.range entries).map fun i => 64 * digits[2 * i]! + digits[2 * i + 1]!⟩

def read (json : Json) : Except String Log := do
  json.choice "format" [("pegproof", ())]
  unless (json.get? "version") matches some (.number 2) do throw "`version` must be 2"
  json.hasKeys ["format", "version", "lattice", "start", "goal", "claim", "solutions", "argument"]
  let (directions, turn) ← json.choice "lattice" lattices
  let (holes, start) ← readStart (← json.texts "start" maxHoles)
  let goals ← readGoals holes (← json.get "goal")

  let claim ← json.get "claim"
  let hasCounts := (← claim.text "kind") == "counts"
  let solutions ← (← json.list "solutions" 100).mapM fun solution => do
    solution.hasKeys (if hasCounts then ["moves", "size"] else ["moves"])
    readSolution holes (← solution.text "moves")
  let claim ← readClaim claim solutions

  let argument ← json.get "argument"
  argument.hasKeys ["unit", "parity_sets", "windows", "stages", "potentials"]
  let byJumps ← argument.choice "unit" [("move", false), ("jump", true)]
  if byJumps && !(claim matches .impossible) then throw "an argument by jumps can only prove `impossible`"
  let holeLists (key : String) (most : Nat) : Except String (List (List Nat)) := do
    (← argument.texts key most).mapM fun names => return (← readHoles holes names).map holes.idxOf
  let windows ← holeLists "windows" 512
  if windows.any (·.length > 6) then throw "a window has more than 6 holes"
  let potentials ← (← argument.list "potentials" maxPotentials).mapM (readPotential (windows.map (2 ^ ·.length)).sum)
  return {
    problem := { holes, directions, start, goals }, turn, claim, hasCounts, byJumps, windows, potentials
    solution := solutions.headD []
    paritySets := ← holeLists "parity_sets" maxHoles
    stages := ← (← argument.list "stages" 4096).mapM (readStage potentials.length) }

end Log
