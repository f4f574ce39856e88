//! Which spellings are the blank.

use serde_json::Value;

use super::error::{ReadError, Result};
use super::reading::{Match, Overrides};
use super::token::{Key, Token, is_run_from};
use crate::puzzle::Pieces;

/// The request's own spellings of the blank and the wildcard, and its rules for the labels.
#[derive(Clone)]
pub(super) struct Marks<'a> {
    pub blank: Option<Token<'a>>,
    pub wildcard: Option<Token<'a>>,
    pub target: Option<Token<'a>>,
    pub pieces: Pieces,
    pub matching: Match,
}

impl<'a> Marks<'a> {
    pub fn new(overrides: &Overrides<'a>) -> Result<Self> {
        let read = |field: &str, value: Option<&'a Value>| {
            let token = value.map(Token::from_json).transpose();
            token.map_err(|fault| ReadError::request(format!("`{field}` spells one cell, but {fault}")))
        };
        match (read("blank", overrides.blank)?, read("wildcard", overrides.wildcard)?) {
            (Some(blank), Some(wildcard)) if blank.key == wildcard.key => Err(ReadError::request(format!(
                "`blank` and `wildcard` are both {}. Give each its own spelling.",
                blank.shown()
            ))),
            (blank, wildcard) => Ok(Self {
                blank,
                wildcard,
                target: read("target", overrides.target)?,
                pieces: overrides.pieces,
                matching: overrides.matching,
            }),
        }
    }

    /// Whether a cell looks like a blank before the rest of its board is known.
    pub fn shows_blank(&self, key: &Key) -> bool {
        key.is_gap() || *key == Key::Number(0) || is_like(self.blank.as_ref(), key) || self.is_empty_road(key)
    }

    /// Among cars, `o` is a blank and `x` a wall, as in Fogleman's database, unless the request has a use for them.
    pub fn respell(&self, token: &mut Token) {
        let is_taken =
            || [&self.blank, &self.wildcard].into_iter().flatten().any(|mark| mark.key == token.key);
        if self.is_empty_road(&token.key) && !is_taken() {
            token.key = Key::Char('.');
        } else if self.pieces == Pieces::Cars && token.key == Key::Char('x') && !is_taken() {
            *token = Token::wall();
        }
    }

    fn is_empty_road(&self, key: &Key) -> bool {
        self.pieces == Pieces::Cars && self.blank.is_none() && *key == Key::Char('o')
    }

    /// Whether it does so by a mark, rather than by being empty.
    pub fn spells_blank(&self, key: &Key) -> bool {
        *key != Key::Empty && self.shows_blank(key)
    }

    /// Whether a cell looks like a wildcard before the rest of its board is known.
    pub fn shows_wildcard(&self, key: &Key) -> bool {
        key.is_star() || key.is_x() || is_like(self.wildcard.as_ref(), key)
    }
}

fn is_like(mark: Option<&Token>, key: &Key) -> bool {
    mark.is_some_and(|mark| mark.key.folded() == key.folded())
}

/// A mark as a board spells it: exactly if it can, or else in another letter case.
pub(super) fn as_spelled<'a>(mark: &Token<'a>, tokens: &[Token<'a>]) -> Option<Key<'a>> {
    let exact = tokens.iter().find(|token| token.key == mark.key);
    let found = exact.or_else(|| tokens.iter().find(|token| is_like(Some(mark), &token.key)));
    found.map(|token| token.key.clone())
}

/// Which cells of a start are blanks.
pub(super) enum Blanks<'a> {
    Gaps,
    RareGaps,
    /// Empty cells count too, as they cannot be tiles.
    Spelled(Key<'a>),
}

impl<'a> Blanks<'a> {
    /// Finds at least one.
    pub fn find(field: &str, tokens: &[Token<'a>], marks: &Marks<'a>) -> Result<Self> {
        match &marks.blank {
            Some(mark) => as_spelled(mark, tokens).map(Self::Spelled).ok_or_else(|| {
                ReadError::board(format!(
                    "`blank` is {}, but no cell of `{field}` is spelled so. Give its empty cell's spelling.",
                    mark.shown()
                ))
            }),
            None => Self::detect(tokens).ok_or_else(|| no_blank(field, tokens)),
        }
    }

    fn detect(tokens: &[Token<'a>]) -> Option<Self> {
        let any = |test: fn(&Key<'a>) -> bool| tokens.iter().any(|token| test(&token.key));
        if any(Key::is_gap) {
            Some(Self::Gaps)
        } else if any(|key| *key == Key::Number(0)) {
            Some(Self::Spelled(Key::Number(0)))
        } else if let Some(x) = lone_x(tokens) {
            Some(Self::Spelled(x.clone()))
        } else if open_cells(tokens) > 0 && is_run_from(1, tokens) {
            Some(Self::Spelled(Key::Number(open_cells(tokens))))
        } else {
            any(Key::is_rare_gap).then_some(Self::RareGaps)
        }
    }

    pub fn include(&self, key: &Key<'a>) -> bool {
        match self {
            Self::Gaps => key.is_gap(),
            Self::RareGaps => key.is_rare_gap(),
            Self::Spelled(blank) => key == blank || *key == Key::Empty,
        }
    }
}

fn no_blank(field: &str, tokens: &[Token]) -> ReadError {
    let advice = if field == "goal" && tokens.iter().any(|token| token.key.is_star()) {
        "Send `tiles`, a board with the tiles and the blank that its wildcards stand for."
    } else {
        "Write its empty cell as . or _ or 0, or give that cell's spelling as `blank`."
    };
    ReadError::board(format!("`{field}` has no blank among its cells ({}). {advice}", Token::sample(tokens)))
}

/// The only `x` on a board whose other labels are numbers.
pub(super) fn lone_x<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<&'t Key<'a>> {
    let keys = || tokens.iter().map(|token| &token.key);
    let mut others = keys().filter(|key| !(key.is_number() || key.is_wall() || key.is_star()));
    others.next().filter(|key| key.is_x() && others.next().is_none() && keys().any(Key::is_number))
}

pub(super) fn open_cells(tokens: &[Token]) -> i64 {
    tokens.iter().filter(|token| !token.key.is_wall()).count() as i64
}
