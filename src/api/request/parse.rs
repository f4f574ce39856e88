//! Cuts a body, JSON or form, into its fields, and refuses those that would swell in memory.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::fields::{BOARD_FIELDS, Fields, LIST_FIELDS, MOST_DEPTH};
use super::quick;
use crate::api::error::{ApiError, Code, excerpt};
use crate::budget::Reservation;
use crate::puzzle::{MAX_CELLS, MAX_SIDE};
use crate::service::Failure;

const EXAMPLE: &str = r#"{"start": "724/5.6/831", "goal": "ordered"}"#;

/// More than any board holds, so that the readers can explain a small mistake.
const MOST_BOARD_ITEMS: usize = 4 * MAX_CELLS;

/// What each part of a JSON text takes at most, once parsed and read.
const BYTES_PER_BYTE: usize = 4;
const BYTES_PER_ITEM: usize = 96;
const BYTES_PER_ARRAY: usize = 144;
const BYTES_PER_OBJECT: usize = 640;

/// Where parsed fields are accounted for, unless the body is too small to matter.
pub struct Room<'a> {
    pub reservation: &'a mut Reservation,
    pub limit: usize,
}

/// `known` lists the route's fields.
pub fn parse(body: &[u8], known: &'static [String], room: Option<Room>) -> Result<Fields, ApiError> {
    let text = str::from_utf8(body).map_err(|error| {
        malformed(format!(
            "The body is not UTF-8, at byte {}. Save or send it as UTF-8.",
            error.valid_up_to()
        ))
    })?;
    let text = text.trim_start_matches('\u{feff}');
    if room.is_none()
        && let Some(fields) = quick::read(text, known)
    {
        return Ok(fields);
    }
    let is_form = is_form(text);
    let mut parser = Parser { fields: Fields::new(known, is_form), room };
    if is_form {
        parser.read_form(text)?;
    } else {
        parser.read_json(text, known.len())?;
    }
    Ok(parser.fields)
}

fn is_form(text: &str) -> bool {
    let is_in_name = |character: char| character.is_ascii_alphanumeric() || "_-%[]".contains(character);
    // curl sends nothing for a field whose file is empty, but keeps the `&` after it.
    let text = text.trim_start().trim_start_matches('&');
    text.starts_with(char::is_alphabetic) && text.trim_start_matches(is_in_name).starts_with('=')
}

struct Parser<'a> {
    fields: Fields,
    room: Option<Room<'a>>,
}

impl Parser<'_> {
    fn read_form(&mut self, text: &str) -> Result<(), ApiError> {
        for (name, value) in form_urlencoded::parse(text.trim_start().as_bytes()) {
            let name = self.fields.admit(&name)?;
            if value.contains(char::REPLACEMENT_CHARACTER) {
                return Err(ApiError::invalid(format!("`{name}` is not UTF-8. Save or send it as UTF-8.")));
            }
            self.reserve(name, value.len() * BYTES_PER_BYTE)?;
            if !self.add_list(name, &value)? {
                self.add(name, Value::String(value.into_owned()))?;
            }
        }
        Ok(())
    }

    fn read_json(&mut self, text: &str, most_fields: usize) -> Result<(), ApiError> {
        for (name, raw) in members(text, most_fields).map_err(|error| explain(text, &error))? {
            let (name, raw) = (self.fields.admit(&name)?, raw.get());
            if name == "id" {
                // It may be anything, and a batch has read it already.
                self.fields.add(name, Value::Null);
                continue;
            }
            let size = Size::of(raw);
            size.check(name)?;
            self.reserve(name, raw.len() * BYTES_PER_BYTE)?;
            if self.add_list(name, raw)? {
                continue;
            }
            self.reserve(name, size.bytes)?;
            let value = serde_json::from_str(raw)
                .map_err(|error| malformed(format!("`{name}` cannot be read: {error} of its value.")))?;
            // Whole numbers past 64 bits would lose digits, and two seeds would become one.
            let is_long_seed =
                name == "seed" && raw.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
            self.add(name, if is_long_seed { raw.into() } else { value })?;
        }
        Ok(())
    }

    /// Returns whether the field is a list of boards, and its text an array.
    fn add_list(&mut self, name: &'static str, json: &str) -> Result<bool, ApiError> {
        if !LIST_FIELDS.contains(&name) {
            return Ok(false);
        }
        self.reserve(name, Size::of(json).outer_items * BYTES_PER_ITEM)?;
        let Ok(items) = serde_json::from_str::<Vec<&RawValue>>(json) else { return Ok(false) };
        let largest = items.iter().map(|item| Size::of(item.get()).bytes).max().unwrap_or(0);
        self.reserve(name, largest)?;
        let read = |item: &RawValue| match item.get() {
            board if board.starts_with('[') => Ok(Value::from(board)),
            other => serde_json::from_str(other),
        };
        let list = items.into_iter().map(read).collect::<Result<_, _>>();
        self.fields.add(
            name,
            Value::Array(
                list.map_err(|error| malformed(format!("`{name}` cannot be read: {error} of an item.")))?,
            ),
        );
        Ok(true)
    }

    fn add(&mut self, name: &'static str, value: Value) -> Result<(), ApiError> {
        // The readers parse JSON that was pasted as a string.
        if let Some(pasted) = value.as_str().filter(|text| self.room.is_some() && text.contains('[')) {
            self.reserve(name, Size::of(pasted).bytes)?;
        }
        self.fields.add(name, value);
        Ok(())
    }

    fn reserve(&mut self, name: &str, bytes: usize) -> Result<(), ApiError> {
        let Some(room) = &mut self.room else { return Ok(()) };
        let total = room.reservation.bytes() + bytes;
        if total <= room.limit {
            Ok(room.reservation.resize(total).map_err(|_| Failure::NoMemory)?)
        } else if BOARD_FIELDS.contains(&name) {
            Err(board_too_large(name))
        } else {
            let advice = if ["moves", "known"].contains(&name) {
                "Send less, such as moves as a string of UDLR"
            } else {
                "Send less"
            };
            let detail = format!("`{name}` has more items than this server has memory to read. {advice}.");
            Err(ApiError::new(Code::BodyTooLarge, detail))
        }
    }
}

/// An object's first members: one more than `most_fields`, which is enough to hold an unknown or repeated field.
fn members(text: &str, most_fields: usize) -> serde_json::Result<Vec<(String, &RawValue)>> {
    let mut json = serde_json::Deserializer::from_str(text);
    let members = json.deserialize_map(Members { most: most_fields + 1 })?;
    json.end().map(|()| members)
}

struct Members {
    most: usize,
}

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = object.next_entry()? {
            if members.len() < self.most {
                members.push(member);
            }
        }
        Ok(members)
    }
}

#[derive(Default)]
struct Size {
    depth: usize,
    items: usize,
    /// Those that are not nested.
    outer_items: usize,
    bytes: usize,
}

impl Size {
    fn of(json: &str) -> Self {
        let (mut size, mut depth, mut in_string) = (Self::default(), 0_usize, false);
        let mut bytes = json.bytes();
        while let Some(byte) = bytes.next() {
            match (in_string, byte) {
                (_, b'"') => in_string = !in_string,
                (true, b'\\') => drop(bytes.next()),
                (false, b',' | b':') => {
                    size.items += 1;
                    size.outer_items += usize::from(depth == 1);
                }
                (false, b'[' | b'{') => {
                    depth += 1;
                    size.depth = size.depth.max(depth);
                    size.bytes += if byte == b'[' { BYTES_PER_ARRAY } else { BYTES_PER_OBJECT };
                }
                (false, b']' | b'}') => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        size.bytes += size.items * BYTES_PER_ITEM;
        size
    }

    fn check(&self, name: &str) -> Result<(), ApiError> {
        let is_board = BOARD_FIELDS.contains(&name);
        if self.depth > MOST_DEPTH {
            let nested = format!("`{name}` is nested {} deep.", self.depth);
            Err(if is_board {
                ApiError::new(
                    Code::InvalidBoard,
                    format!("{nested} Send an array of rows, each an array of cells."),
                )
            } else {
                ApiError::invalid(format!("{nested} No field takes such a value."))
            })
        } else if is_board && self.items > MOST_BOARD_ITEMS {
            Err(board_too_large(name))
        } else {
            Ok(())
        }
    }
}

fn board_too_large(name: &str) -> ApiError {
    let detail =
        format!("`{name}` is too large. Send at most {MAX_CELLS} cells, and at most {MAX_SIDE} a side.");
    ApiError::new(Code::BoardTooLarge, detail)
}

fn malformed(detail: String) -> ApiError {
    ApiError::new(Code::MalformedJson, detail)
}

/// Says what is wrong with a body that is no JSON object, and guesses at the cause.
fn explain(text: &str, error: &serde_json::Error) -> ApiError {
    if text.trim().is_empty() {
        return malformed(format!("The body is empty. Send a JSON object, such as {EXAMPLE}."));
    }
    let syntax = if error.is_data() { serde_json::from_str::<IgnoredAny>(text).err() } else { None };
    if error.is_data() && syntax.is_none() {
        let shown = excerpt(text.trim());
        return ApiError::invalid(format!("The body is {shown}, and must be an object, such as {EXAMPLE}."));
    }
    let error = syntax.as_ref().unwrap_or(error);
    let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
    let rest = &line[line.floor_char_boundary(error.column().saturating_sub(1))..];
    let near =
        if error.is_eof() || rest.is_empty() { String::new() } else { format!(", at `{}`", excerpt(rest)) };
    let advice = if text.starts_with("--") {
        "Multipart forms are not read: use curl's -d or --data-urlencode in place of -F".to_owned()
    } else if text.starts_with('\'') {
        "The shell kept its single quotes, as cmd.exe does: put the JSON in a file, and send -d @FILE"
            .to_owned()
    } else if error.to_string().starts_with("control character") {
        r"Inside a string, write a line end as \n and a tab as \t".to_owned()
    } else {
        format!("Send one object, with names and text in straight double quotes, such as {EXAMPLE}")
    };
    malformed(format!("The body is not JSON: {error}{near}. {advice}."))
}
