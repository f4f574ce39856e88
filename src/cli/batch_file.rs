//! The requests of a file for `solve --batch`.

use std::io::{self, BufRead, Read};
use std::path::Path;

use bytes::Bytes;
use serde::de::IgnoredAny;
use serde_json::json;

use super::arguments::Rules;
use super::input::{self, Reader};
use crate::api::batch;
use crate::api::request::{Defaults, MOST_BODY_BYTES};

/// Of a file that must be read whole.
const MOST_REQUESTS: usize = 1_000_000;

pub struct Requests {
    /// Unless they are read as they are needed.
    pub count: Option<usize>,
    pub lines: Box<dyn Iterator<Item = io::Result<Bytes>> + Send>,
}

/// JSON Lines are read as they come, so there may be any number. Other forms may take up to `most_bytes`.
pub fn read(path: &Path, rules: &Rules, defaults: &Defaults, most_bytes: usize) -> Result<Requests, String> {
    let unreadable = |error| input::unreadable(path, &error);
    let mut reader = input::open(path).map_err(unreadable)?;
    let mut head = Vec::new();
    while head.trim_ascii().is_empty()
        && head.len() <= MOST_BODY_BYTES
        && read_line(&mut reader, &mut head).map_err(unreadable)?
    {}
    if head.trim_ascii().starts_with(b"{") && serde_json::from_slice::<IgnoredAny>(&head).is_ok() {
        let rest = std::iter::from_fn(move || next_request(&mut reader).transpose());
        let first = Bytes::copy_from_slice(head.trim_ascii());
        return Ok(Requests { count: None, lines: Box::new([Ok(first)].into_iter().chain(rest)) });
    }
    let text = input::read_rest(reader, head, most_bytes).map_err(unreadable)?;
    if text.lines().any(batch::is_json) || batch::is_json(&text) {
        let requests = batch::split(&text.into(), MOST_REQUESTS).map_err(|error| error.detail)?;
        return Ok(Requests { count: Some(requests.len()), lines: Box::new(requests.into_iter().map(Ok)) });
    }
    let goal = defaults.get("goal").or_else(|| defaults.get("goals")?.get(0));
    if text.trim().is_empty() {
        return Err(unreadable(io::Error::other("it is empty")));
    } else if goal.is_none() {
        return Err(
            "the file holds boards, and a goal is never assumed: add one, such as --goal ordered".to_owned()
        );
    }
    let boards = rules.split(&text, goal)?;
    let range = |board: &str| {
        let offset = board.as_ptr().addr() - text.as_ptr().addr();
        offset..offset + board.len()
    };
    let boards: Vec<_> = boards.into_iter().map(|(line, board)| (line, range(board))).collect();
    let (count, request) = (Some(boards.len()), move |(line, range): (usize, std::ops::Range<usize>)| {
        Ok(json!({"id": line, "start": &text[range]}).to_string().into())
    });
    Ok(Requests { count, lines: Box::new(boards.into_iter().map(request)) })
}

/// Adds a line to `bytes`, but no more of it than shows that it is too long. Returns false at the end.
fn read_line(reader: &mut Reader, bytes: &mut Vec<u8>) -> io::Result<bool> {
    Ok(reader.take(MOST_BODY_BYTES as u64 + 3).read_until(b'\n', bytes)? > 0)
}

fn next_request(reader: &mut Reader) -> io::Result<Option<Bytes>> {
    let mut line = Vec::new();
    while read_line(reader, &mut line)? {
        if line.len() > MOST_BODY_BYTES && !line.ends_with(b"\n") {
            reader.skip_until(b'\n')?;
            return Ok(Some(line.into()));
        } else if !line.trim_ascii().is_empty() {
            return Ok(Some(Bytes::copy_from_slice(line.trim_ascii())));
        }
        line.clear();
    }
    Ok(None)
}
