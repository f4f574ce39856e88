//! Boards as text.

use unicode_segmentation::UnicodeSegmentation;

use super::token::trim;

pub(super) fn cells(row: &str) -> Vec<&str> {
    if trim(row).contains(' ') { row.split_whitespace().collect() } else { row.graphemes(true).collect() }
}
