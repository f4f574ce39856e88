//! Reads the commonest boards straight from their JSON text, far sooner than the general reader.
//!
//! A plain board is a rectangle of at least 2x2, in one of three forms: `[[1, 2], [3, 0]]`, `["AB", "C."]` or
//! `"1 2/3 ."`. Its cells are numbers below 100, capitals, one blank and, in a goal, `*`. No tile comes twice.
//! Whatever is read here, `read_puzzle` reads in just the same way. It is left everything else, and every error.

use serde_json::Value;

use super::reading::{GoalLabels, Label, Labels, Reading};
use crate::puzzle::{Cell, Puzzle, Shape};

/// A symbol below this is a number. The others are characters, with this added, so they sort after numbers.
const CHARACTERS: u8 = 128;
const WILDCARD: u8 = CHARACTERS + b'*';

const ORDERED: &str = "\"ordered\"";

/// Room for a 4x4 board.
const USUAL_CELLS: usize = 16;

/// A field that holds a plain board, or the name `ordered`.
pub struct Plain {
    json: Box<str>,
    /// `None` for the name.
    shape: Option<Shape>,
    cells: Vec<Written>,
}

#[derive(Clone, Copy)]
struct Written {
    symbol: u8,
    is_text: bool,
}

impl Plain {
    /// Reads the JSON value that `text` begins with.
    pub fn scan(text: &str) -> Option<Self> {
        if text.starts_with(ORDERED) {
            return Some(Self { json: ORDERED.into(), shape: None, cells: Vec::new() });
        }
        let mut rows = Rows { cells: Vec::with_capacity(USUAL_CELLS), width: 0, height: 0 };
        let rest = rows.board(text.as_bytes())?;
        let Rows { cells, width, height } = rows;
        let shape = Shape::new(width, height).filter(|shape| !shape.is_line())?;
        Some(Self { json: text[..text.len() - rest.len()].into(), shape: Some(shape), cells })
    }

    pub fn json(&self) -> &str {
        &self.json
    }

    /// For the general reader.
    pub fn to_value(&self) -> Value {
        serde_json::from_str(&self.json).expect("it is valid, shallow and has only small numbers")
    }

    /// As a start, where the request overrides nothing.
    pub fn read_with(&self, goal: &Self) -> Option<Reading> {
        let shape = self.shape.filter(|&shape| goal.shape.is_none_or(|other| other == shape))?;
        // By symbol: one more than the cell of the start that holds it. Every blank counts as 0.
        let mut holders = [0_u16; 256];
        let (mut start, mut kinds) = (Vec::with_capacity(self.cells.len()), 0);
        for (written, after) in self.cells.iter().zip(1..) {
            let key = written.key();
            if key == WILDCARD || std::mem::replace(&mut holders[usize::from(key)], after) != 0 {
                return None;
            }
            start.push(if key == 0 { Cell::BLANK } else { Cell::tile(kinds) });
            kinds += usize::from(key != 0);
        }
        let blank = self.cells[usize::from(holders[0].checked_sub(1)?)].to_value();
        let mut places = Vec::with_capacity(start.len());
        for key in goal.shape.map_or_else(|| self.ordered_keys(), |_| goal.keys()) {
            places.push(match key {
                WILDCARD => Label::Wildcard,
                // Taking it finds a tile that the goal names twice.
                _ => Label::Start(std::mem::take(&mut holders[usize::from(key)]).checked_sub(1)?),
            });
        }
        let wanted = |label: &Label| match *label {
            Label::Start(cell) => start[usize::from(cell)],
            _ => Cell::ANY,
        };
        let goal = places.iter().map(wanted).collect();
        let labels = Labels {
            start: self.cells.iter().map(|written| written.to_value()).collect(),
            goals: vec![GoalLabels { cells: places, own: Vec::new() }],
            blank,
        };
        Some(Reading { puzzle: Puzzle::derived(shape, start, goal), labels, warnings: Vec::new() })
    }

    fn keys(&self) -> Vec<u8> {
        self.cells.iter().map(|written| written.key()).collect()
    }

    /// With the blank last.
    fn ordered_keys(&self) -> Vec<u8> {
        let mut keys = self.keys();
        keys.sort_unstable_by_key(|key| key.wrapping_sub(1));
        keys
    }
}

impl Written {
    /// The symbol, or 0 for any spelling of the blank.
    fn key(self) -> u8 {
        let is_gap = [b'.', b'_'].contains(&self.symbol.wrapping_sub(CHARACTERS));
        if is_gap { 0 } else { self.symbol }
    }

    fn to_value(self) -> Value {
        let text = |bytes: &[u8]| {
            let mut text = String::with_capacity(bytes.len());
            bytes.iter().for_each(|&byte| text.push(char::from(byte & 0x7f)));
            Value::String(text)
        };
        match self.symbol {
            number if !self.is_text => number.into(),
            digit @ 0..10 => text(&[b'0' + digit]),
            number @ 10..CHARACTERS => text(&[b'0' + number / 10, b'0' + number % 10]),
            character => text(&[character - CHARACTERS]),
        }
    }
}

/// The cells so far. Each method reads from the front of a text and returns the rest, or `None` if it is not plain.
struct Rows {
    cells: Vec<Written>,
    width: usize,
    height: usize,
}

impl Rows {
    fn board<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        if let Some(mut rest) = text.strip_prefix(b"\"") {
            let is_spaced = is_spaced(rest);
            loop {
                match self.text_row(rest, is_spaced)? {
                    [b'/', next @ ..] => rest = next,
                    end => return end.strip_prefix(b"\""),
                }
            }
        }
        match trim(text.strip_prefix(b"[")?).strip_prefix(b"\"").map(is_spaced) {
            Some(is_spaced) => {
                array(text, |row| self.text_row(row.strip_prefix(b"\"")?, is_spaced)?.strip_prefix(b"\""))
            }
            None => array(text, |row| {
                let rest = array(row, |cell| self.json_cell(cell))?;
                self.end_row(rest)
            }),
        }
    }

    #[inline(always)]
    fn json_cell<'t>(&mut self, text: &'t [u8]) -> Option<&'t [u8]> {
        match text {
            [b'"', rest @ ..] => self.cell(rest, true, true)?.strip_prefix(b"\""),
            _ => self.cell(text, false, true),
        }
    }

    fn text_row<'t>(&mut self, mut text: &'t [u8], is_spaced: bool) -> Option<&'t [u8]> {
        loop {
            text = match self.cell(text, true, is_spaced)? {
                end @ [b'/' | b'"', ..] => return self.end_row(end),
                rest if is_spaced => rest.strip_prefix(b" ")?,
                rest => rest,
            };
        }
    }

    #[inline(always)]
    fn cell<'t>(&mut self, text: &'t [u8], is_text: bool, may_be_long: bool) -> Option<&'t [u8]> {
        let (symbol, rest) = match *text {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', ref rest @ ..] if may_be_long => {
                ((tens - b'0') * 10 + (ones - b'0'), rest)
            }
            [digit @ b'0'..=b'9', ref rest @ ..] => (digit - b'0', rest),
            // An X may be a blank or a wildcard.
            [character @ (b'A'..=b'W' | b'Y' | b'Z' | b'.' | b'_' | b'*'), ref rest @ ..] if is_text => {
                (CHARACTERS + character, rest)
            }
            _ => return None,
        };
        self.cells.push(Written { symbol, is_text });
        Some(rest)
    }

    fn end_row<'t>(&mut self, rest: &'t [u8]) -> Option<&'t [u8]> {
        if self.height == 0 {
            self.width = self.cells.len();
        }
        self.height += 1;
        (self.cells.len() == self.width * self.height).then_some(rest)
    }
}

/// Whether a space follows a row's first cell, which has two characters at most.
fn is_spaced(row: &[u8]) -> bool {
    row.iter().take_while(|&&byte| byte != b'"').take(3).any(|&byte| byte == b' ')
}

#[inline(always)]
fn array<'t>(text: &'t [u8], mut item: impl FnMut(&'t [u8]) -> Option<&'t [u8]>) -> Option<&'t [u8]> {
    let mut rest = text.strip_prefix(b"[")?;
    loop {
        match item(trim(rest))? {
            [b',', next @ ..] => rest = next,
            end => return trim(end).strip_prefix(b"]"),
        }
    }
}

/// JSON has no other spaces.
#[inline(always)]
fn trim(mut text: &[u8]) -> &[u8] {
    while let [b' ' | b'\n' | b'\r' | b'\t', rest @ ..] = text {
        text = rest;
    }
    text
}
