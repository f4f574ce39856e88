//! Settles how a start and a goal are read together.

use serde_json::Value;

use super::draft::{Context, Draft, Drafts, Standing, shape};
use super::error::{ErrorKind, ReadError, Result, count, quote, size};
use super::marks::Marks;
use super::meaning::Start;
use super::named::{NAMES, Name};
use super::reading::{Match, Overrides, Reading};
use super::token::{Key, Token, trim};
use super::{advice, forms, further, paste, warnings};
use crate::puzzle::{Cell, MAX_SIDE, Pieces, Shape};

pub fn read_puzzle(start: &Value, goal: &Value, overrides: &Overrides) -> Result<Reading> {
    check_target(overrides, [goal])?;
    read("start", start, goal, None, overrides)
}

/// Any one of the goals will do. The start is read together with the first.
pub fn read_several(start: &Value, goals: &[Value], overrides: &Overrides) -> Result<Reading> {
    let (first, others) = goals.split_first().expect("there is a goal");
    check_target(overrides, goals)?;
    let Reading { puzzle, mut labels, warnings } =
        read("start", start, first, None, overrides).map_err(|error| error.about("goals[0]"))?;
    let mut cells = Vec::new();
    let mut spellings = Vec::new();
    further::read(&puzzle, &labels, ("goals", 1), others, overrides, |goal, spelling| {
        cells.extend_from_slice(goal);
        spellings.push(spelling);
    })?;
    labels.goals.extend(spellings);
    Ok(Reading { puzzle: puzzle.with_other_goals(cells), labels, warnings })
}

/// A `target` that no goal uses is a mistake.
fn check_target<'a>(overrides: &Overrides, goals: impl IntoIterator<Item = &'a Value>) -> Result<()> {
    let is_exit = |goal| {
        paste::unwrap("goal", goal).is_ok_and(|goal| Name::read(&goal, overrides.pieces) == Some(Name::Exit))
    };
    if overrides.target.is_none() || goals.into_iter().any(is_exit) {
        return Ok(());
    }
    Err(ReadError::request(
        "`target` is only for the goal \"exit\", with `pieces` of \"blocks\" or \"cars\". \
         Send those, or leave `target` out.",
    ))
}

/// The reading's start supplies the tiles, and need not be able to reach the goal.
pub fn read_scramble(
    goal: &Value,
    tiles: Option<&Value>,
    height: Option<usize>,
    overrides: &Overrides,
) -> Result<Reading> {
    check_target(overrides, [goal])?;
    if let Some(tiles) = tiles {
        return read("tiles", tiles, goal, height, overrides);
    }
    let drawn = paste::unwrap("goal", goal)?;
    let needs_tiles = || {
        ReadError::request(
            "Blocks and cars are dealt among the positions that some board can reach, and `goal` does not show \
             them all. Send such a board as `tiles`.",
        )
    };
    match (Name::read(&drawn, overrides.pieces), overrides.pieces) {
        (Some(_), Pieces::Tiles) => read("goal", &numbered(height, overrides)?, goal, height, overrides),
        (None, Pieces::Tiles) => read("goal", goal, goal, height, overrides),
        (Some(_), _) => Err(needs_tiles()),
        (None, _) => {
            let as_tiles = Overrides { pieces: Pieces::Tiles, ..*overrides };
            let loose = settle("goal", goal, goal, height, &as_tiles);
            if loose.is_ok_and(|loose| loose.puzzle.goal().contains(&Cell::ANY)) {
                return Err(needs_tiles());
            }
            read("goal", goal, goal, height, overrides)
        }
    }
}

/// The tiles 1, 2, ... and a blank, for a goal that is only a name.
fn numbered(height: Option<usize>, overrides: &Overrides) -> Result<Value> {
    let Some((width, height)) = overrides.width.zip(height) else {
        return Err(ReadError::request(
            "A named `goal` needs a size. Send both `width` and `height`, or a board as `tiles`.",
        ));
    };
    check_sides(Some(width), Some(height))?;
    let cells = shape("goal", width, height)?.cells();
    let blank = Marks::new(overrides)?.blank;
    if let Some(Key::Number(tile)) = blank.map(|blank| blank.key)
        && (1..cells as i64).contains(&tile)
    {
        return Err(ReadError::request(format!(
            "`blank` is {tile}, which is a tile. Leave it out to get 0."
        )));
    }
    let blank = overrides.blank.cloned().unwrap_or(0.into());
    let tiles: Vec<_> = (1..cells).map(Value::from).chain([blank]).collect();
    Ok(tiles.chunks(width).collect())
}

fn check_sides(width: Option<usize>, height: Option<usize>) -> Result<()> {
    for (field, side) in [("width", width), ("height", height)] {
        if let Some(side) = side.filter(|side| !(1..=MAX_SIDE).contains(side)) {
            let kind = if side == 0 { ErrorKind::InvalidRequest } else { ErrorKind::BoardTooLarge };
            return Err(ReadError { kind, detail: format!("`{field}` is {side}. Send 1 to {MAX_SIDE}.") });
        }
    }
    Ok(())
}

fn read(
    field: &'static str,
    start: &Value,
    goal: &Value,
    height: Option<usize>,
    overrides: &Overrides,
) -> Result<Reading> {
    settle(field, start, goal, height, overrides).map_err(|mut error| {
        // The start as its own goal shows how it reads by itself.
        let alone = |pieces| {
            settle(field, start, start, height, &Overrides { pieces, matching: Match::Label, ..*overrides })
                .ok()
        };
        if overrides.pieces == Pieces::Tiles && error.kind != ErrorKind::BoardTooLarge {
            let on_tiles = alone(Pieces::Tiles).and_then(|reading| advice::on_pieces(&reading.puzzle));
            let has_cars = |reading: &Reading| reading.puzzle.census().len() > 2;
            let on_cars = || alone(Pieces::Cars).filter(has_cars).map(|_| advice::ON_CARS);
            error.detail += on_tiles.or_else(on_cars).unwrap_or_default();
        }
        error
    })
}

fn settle(
    field: &'static str,
    start: &Value,
    goal: &Value,
    height: Option<usize>,
    overrides: &Overrides,
) -> Result<Reading> {
    check_sides(overrides.width, height)?;
    let marks = Marks::new(overrides)?;
    let (start, goal) = (paste::unwrap(field, start)?, paste::unwrap("goal", goal)?);
    let name = Name::read(&goal, overrides.pieces);
    let request = Request { field, start: &start, goal: &goal, name, width: overrides.width, height, marks };
    let fair = match request.settle(Standing::Fair) {
        Err(Unsettled::None(failure)) if failure.kind != ErrorKind::BoardTooLarge => failure,
        settled => return settled.map_err(Unsettled::into_error),
    };
    request.settle(Standing::Remote).map_err(|unsettled| match unsettled {
        Unsettled::None(_) => request.unknown_name().unwrap_or(fair),
        Unsettled::Two(ambiguity) => ambiguity,
    })
}

struct Request<'a> {
    /// The name of the board that is read as a start.
    field: &'static str,
    start: &'a Value,
    goal: &'a Value,
    name: Option<Name>,
    width: Option<usize>,
    height: Option<usize>,
    marks: Marks<'a>,
}

/// How many readings there were, in place of one.
enum Unsettled {
    None(ReadError),
    Two(ReadError),
}

impl Unsettled {
    fn into_error(self) -> ReadError {
        let (Self::None(error) | Self::Two(error)) = self;
        error
    }
}

/// A draft of the start, and one of the goal unless that is named.
type Pair<'d, 'a> = (&'d Draft<'a>, Option<&'d Draft<'a>>);

impl<'a> Request<'a> {
    /// The one reading among the pairs of drafts with this standing.
    fn settle(&self, standing: Standing) -> std::result::Result<Reading, Unsettled> {
        let context = |field| Context { field, marks: &self.marks, thorough: standing == Standing::Remote };
        let starts = forms::drafts(context(self.field), self.start);
        let goals = match self.name {
            Some(_) => Drafts::default(),
            None => forms::drafts(context("goal"), self.goal),
        };
        let each_goal = || goals.list.iter().map(Some).chain(self.name.map(|_| None));
        let pairs = starts.list.iter().flat_map(|start| each_goal().map(move |goal| (start, goal)));
        let (mut found, mut failure) = (None::<(Reading, Pair)>, None::<ReadError>);
        for pair in pairs.filter(|&pair| self.standing(pair) == Some(standing)) {
            match (self.interpret(pair), &found) {
                (Ok(reading), None) => found = Some((reading, pair)),
                (Ok(reading), Some((first, rival))) if reading.puzzle != first.puzzle => {
                    return Err(Unsettled::Two(self.ambiguity((first, *rival), (&reading, pair))));
                }
                (Ok(_), Some(_)) => {}
                // A mismatch comes from drafts that got further, and so were likelier meant.
                (Err(error), _) => {
                    let further =
                        |old: &ReadError| old.kind != error.kind && error.kind == ErrorKind::GoalMismatch;
                    if failure.as_ref().is_none_or(further) {
                        failure = Some(error);
                    }
                }
            }
        }
        found.map(|(reading, _)| reading).ok_or_else(|| {
            let unread = if starts.fair().next().is_none() { &starts } else { &goals };
            let failure = failure.or_else(|| unread.failure.clone());
            Unsettled::None(failure.unwrap_or_else(|| ReadError::empty(self.field)))
        })
    }

    /// `None` when nothing vouches for a remote draft's shape.
    fn standing(&self, (start, goal): Pair) -> Option<Standing> {
        let standings = [Some(start.standing), goal.map(|goal| goal.standing)];
        if !standings.contains(&Some(Standing::Remote)) {
            return Some(Standing::Fair);
        }
        (self.width.is_some() || standings.contains(&Some(Standing::Fair))).then_some(Standing::Remote)
    }

    fn interpret(&self, (start, goal): Pair<'_, 'a>) -> Result<Reading> {
        let shape = self.shape(start, goal)?;
        let understood = Start::new(self.field, shape, &start.tokens, &self.marks)?;
        let paired = match (goal, self.name) {
            (Some(goal), _) => understood.with_draft(goal, &self.marks),
            (None, name) => {
                understood.with_named_goal(name.expect("a goal is drafted unless it is named"), &self.marks)
            }
        };
        let mut reading = understood.into_reading(paired?);
        let is_order = self.name.is_some_and(|name| name != Name::Exit);
        let on_numbers = is_order.then(|| warnings::on_numbers(self.field, &reading.puzzle, &start.tokens));
        let on_goal = goal.filter(|_| self.field != "goal").and_then(|goal| warnings::on_title("goal", goal));
        let found = [warnings::on_title(self.field, start), on_goal, on_numbers.flatten()];
        reading.warnings.extend(found.into_iter().flatten());
        Ok(reading)
    }

    fn shape(&self, start: &Draft, goal: Option<&Draft>) -> Result<Shape> {
        let (field, cells) = (self.field, start.tokens.len());
        let asked = self.width.or(self.height.map(|height| cells.div_ceil(height)));
        let width = match (start.width.or(asked), goal) {
            (Some(width), _) => width,
            (None, Some(goal @ Draft { width: Some(_), .. })) if goal.tokens.len() != cells => {
                return Err(goal.other_shape(field, &count(cells, "cell")));
            }
            (None, Some(&Draft { width: Some(width), .. })) => width,
            (None, _) if cells.isqrt().pow(2) == cells => cells.isqrt(),
            (None, _) => {
                return Err(ReadError::board(format!(
                    "`{field}` is one list of {cells} cells ({}), which make no square. \
                     Send `width`, or split it into rows.",
                    Token::sample(&start.tokens)
                )));
            }
        };
        let sides = [("width", self.width, width), ("height", self.height, cells / width)];
        for (side, asked, found) in sides {
            if let Some(asked) = asked.filter(|&asked| asked != found || !cells.is_multiple_of(width)) {
                return Err(ReadError::board(format!(
                    "`{side}` is {asked}, which does not fit `{field}`: that has {}. \
                     Mend one, or leave `{side}` out.",
                    start.extent()
                )));
            }
        }
        shape(field, width, cells / width)
    }

    fn ambiguity(&self, first: (&Reading, Pair), second: (&Reading, Pair)) -> ReadError {
        let in_goal = std::ptr::eq(first.1.0, second.1.0);
        let describe = |(reading, (start, goal)): (&Reading, Pair)| {
            let (draft, shape) = (goal.filter(|_| in_goal).unwrap_or(start), reading.puzzle.shape());
            let note = draft.note.map(|note| format!(", {note}")).unwrap_or_default();
            let row = Token::sample(&draft.tokens[..shape.width()]);
            format!("as {}{note} (first row: {row})", size(shape.width(), shape.height()))
        };
        ReadError::board(format!(
            "`{}` can be read in two ways: {}, or {}. To choose, send only its cells as an array of arrays, \
             or send the other board in the shape you mean.",
            if in_goal { "goal" } else { self.field },
            describe(first),
            describe(second),
        ))
    }

    /// A goal that is one word, and fails as a board, was meant as a name unless it spells tiles.
    fn unknown_name(&self) -> Option<ReadError> {
        let word = trim(self.goal.as_str().filter(|_| self.name.is_none())?);
        let in_name = |byte: u8| byte.is_ascii_alphabetic() || b"_- ".contains(&byte);
        let is_word = word.bytes().all(in_name) && word.split(' ').all(|part| part.len() > 1);
        let starts =
            forms::drafts(Context { field: self.field, marks: &self.marks, thorough: false }, self.start);
        let start = starts.fair().next()?;
        let is_letter = |token: &Token| matches!(token.key, Key::Char(letter) if letter.is_alphabetic());
        let spells_tiles = start.tokens.len() == word.len() && start.tokens.iter().any(is_letter);
        (is_word && (!spells_tiles || self.field == "goal")).then(|| {
            if Name::read(self.goal, Pieces::Blocks) == Some(Name::Exit) {
                return ReadError::request(
                    "The goal \"exit\" is for `pieces` of \"blocks\" or \"cars\". For tiles, draw the goal.",
                );
            }
            ReadError::request(format!(
                "`goal` is {}, which is neither a goal's name nor a board that fits. \
                 Send {}, or a board.",
                quote(word),
                if self.marks.pieces == Pieces::Tiles { NAMES } else { "\"exit\"" }
            ))
        })
    }
}
