//! Boards and labels for a terminal.

use serde_json::Value;
use unicode_segmentation::UnicodeSegmentation;

use crate::puzzle::Shape;

/// One line a row, each ending in a newline, with the columns aligned to the right.
pub fn draw<'a>(shape: Shape, cells: impl IntoIterator<Item = &'a Value>) -> String {
    let labels: Vec<_> = cells.into_iter().map(label).collect();
    let widest = labels.iter().map(|label| columns(label)).max().unwrap_or(0);
    let mut drawing = String::with_capacity(labels.len() * (widest + 1));
    for (cell, label) in labels.iter().enumerate() {
        drawing.extend(std::iter::repeat_n(' ', widest - columns(label)));
        drawing.push_str(label);
        drawing.push(if (cell + 1).is_multiple_of(shape.width()) { '\n' } else { ' ' });
    }
    drawing
}

/// A cell as visible text.
pub fn label(cell: &Value) -> String {
    match cell {
        Value::Null => ".".to_owned(),
        Value::String(text) if text.trim().is_empty() => ".".to_owned(),
        Value::String(text) => harmless(text.trim()),
        other => other.to_string(),
    }
}

/// Spells out the characters that would steer a terminal or reorder a line.
pub fn harmless(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

pub(super) fn columns(label: &str) -> usize {
    if label.is_ascii() {
        return label.len();
    }
    label.graphemes(true).map(|grapheme| 1 + usize::from(grapheme.chars().any(is_wide))).sum()
}

/// East Asian scripts and emoji take two columns.
fn is_wide(character: char) -> bool {
    matches!(character,
        '\u{1100}'..='\u{115f}' | '\u{2b1b}'..='\u{2b1c}' | '\u{2e80}'..='\u{a4cf}' | '\u{ac00}'..='\u{d7a3}'
        | '\u{f900}'..='\u{faff}' | '\u{fe0f}' | '\u{ff01}'..='\u{ff60}' | '\u{1f1e6}'..='\u{1faff}'
        | '\u{20000}'..='\u{3ffff}')
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn columns_line_up_and_control_characters_are_spelled_out() {
        let shape = Shape::new(2, 2).unwrap();
        assert_eq!(draw(shape, &[json!(1), json!(10), json!(null), json!("🟥")]), " 1 10\n . 🟥\n");
        assert_eq!(label(&json!("\u{1b}[2J\u{202e}")), "\\u{1b}[2J\\u{202e}");
    }
}
