//! More goals for a start that has been read: the rest of several, or stages on the way.

use serde_json::Value;

use super::draft::{Context, Standing};
use super::error::{ErrorKind, ReadError, Result};
use super::marks::Marks;
use super::meaning::{Paired, Start};
use super::named::Name;
use super::reading::{GoalLabels, Labels, Overrides, Reading};
use super::token::Token;
use super::{forms, paste};
use crate::puzzle::{Cell, Puzzle};

/// A name is a few bytes however large its board, so the size of a request is no limit.
const MOST_CELLS: usize = 1 << 20;

/// Goals to meet on the way, each with its spellings.
pub fn read_stages(
    reading: &Reading,
    stages: &[Value],
    overrides: &Overrides,
) -> Result<Vec<(Vec<Cell>, GoalLabels)>> {
    let mut found = Vec::new();
    let keep = |goal: &[Cell], labels| found.push((goal.to_vec(), labels));
    read(&reading.puzzle, &reading.labels, ("stages", 0), stages, overrides, keep)?;
    Ok(found)
}

/// `goals` are the items of the request's `list` from the index `first`.
pub(super) fn read(
    puzzle: &Puzzle,
    labels: &Labels,
    (list, first): (&str, usize),
    goals: &[Value],
    overrides: &Overrides,
    mut keep: impl FnMut(&[Cell], GoalLabels),
) -> Result<()> {
    let (shape, boards) = (puzzle.shape(), first + goals.len());
    if boards * shape.cells() > MOST_CELLS {
        let detail = format!(
            "`{list}` has {boards} boards of {} cells. Send at most {MOST_CELLS} cells in all.",
            shape.cells()
        );
        return Err(ReadError { kind: ErrorKind::BoardTooLarge, detail });
    }
    let marks = Marks::new(overrides)?;
    let tokens: Vec<_> = labels.start.iter().filter_map(|label| Token::from_json(label).ok()).collect();
    let spelled_out = Marks { blank: Token::from_json(&labels.blank).ok(), ..marks.clone() };
    let start = Start::new("start", shape, &tokens, &spelled_out)?;
    for (goal, index) in goals.iter().zip(first..) {
        let paired = paste::unwrap("goal", goal).and_then(|goal| pair(&start, &goal, &marks));
        let Paired { puzzle, labels } = paired.map_err(|error| error.about(&format!("{list}[{index}]")))?;
        keep(puzzle.goal(), labels);
    }
    Ok(())
}

/// The one reading of a goal that fits the start.
fn pair<'a>(start: &Start<'_, 'a>, goal: &'a Value, marks: &Marks<'a>) -> Result<Paired> {
    if let Some(name) = Name::read(goal, marks.pieces) {
        return start.with_named_goal(name, marks);
    }
    let mut failure = None;
    for standing in [Standing::Fair, Standing::Remote] {
        let drafts =
            forms::drafts(Context { field: "goal", marks, thorough: standing == Standing::Remote }, goal);
        let mut found = None::<Paired>;
        for draft in drafts.list.iter().filter(|draft| draft.standing == standing) {
            match (start.with_draft(draft, marks), &found) {
                (Ok(paired), Some(first)) if paired.puzzle != first.puzzle => {
                    return Err(ReadError::board(
                        "`goal` can be read in two ways. To choose, send only its cells, as an array of arrays.",
                    ));
                }
                (Ok(paired), _) => found = found.or(Some(paired)),
                (Err(error), _) => failure = failure.or(Some(error)),
            }
        }
        if let Some(paired) = found {
            return Ok(paired);
        }
        failure = failure.or(drafts.failure);
    }
    Err(failure.unwrap_or_else(|| ReadError::empty("goal")))
}
