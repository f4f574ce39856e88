//! Cuts a small JSON body without faults into its fields, in one pass.

use serde_json::{Deserializer, Value};

use super::fields::{BOARD_FIELDS, Fields, LIST_FIELDS, MOST_DEPTH, Sent};
use crate::notation::Plain;

/// `None` if the body has any fault, or a field whose text matters.
pub fn read(body: &str, known: &'static [String]) -> Option<Fields> {
    let (mut fields, mut rest) = (Fields::new(known, false), after(body, b'{')?);
    loop {
        // A name with an escape is not known.
        let quoted = rest.strip_prefix('"')?;
        let (name, after_name) = quoted.split_at(quoted.bytes().position(|byte| byte == b'"')?);
        let name = fields.admit(name).ok()?;
        if ["id", "seed"].contains(&name) || LIST_FIELDS.contains(&name) {
            return None;
        }
        rest = after(&after_name[1..], b':')?;
        let value = match BOARD_FIELDS.contains(&name).then(|| Plain::scan(rest)).flatten() {
            Some(board) => {
                rest = &rest[board.json().len()..];
                Sent::Plain(board)
            }
            None => {
                let mut values = Deserializer::from_str(rest).into_iter();
                let value = values.next()?.ok().filter(|value| is_within(MOST_DEPTH, value))?;
                rest = &rest[values.byte_offset()..];
                Sent::Value(value)
            }
        };
        fields.add(name, value);
        match after(rest, b',') {
            Some(more) => rest = more,
            None => return after(rest, b'}')?.is_empty().then_some(fields),
        }
    }
}

/// What follows a mark that comes next, without the spaces on either side of it.
#[inline]
fn after(text: &str, mark: u8) -> Option<&str> {
    let spaces = |text: &str| text.bytes().take_while(|byte| b" \n\r\t".contains(byte)).count();
    let text = text[spaces(text)..].strip_prefix(char::from(mark))?;
    Some(&text[spaces(text)..])
}

fn is_within(depth: usize, value: &Value) -> bool {
    match value {
        Value::Array(items) => depth > 0 && items.iter().all(|item| is_within(depth - 1, item)),
        other => !other.is_object(),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;

    static KNOWN: LazyLock<[String; 4]> = LazyLock::new(|| ["start", "goal", "a", "b"].map(String::from));

    #[test]
    fn whatever_is_read_is_json_with_those_fields() {
        const SLIPS: [&str; 16] =
            ["", " ", "\n", "\u{c}", "é", ",", ":", "\"", "\\", "[", "]", "{", "}", "0", ".", "A"];
        let bodies = [
            r#"{"start":[[1,2],[3,0]],"goal":"ordered","a":false,"b":-1.5}"#,
            r#" { "a" : "x\"y" , "goal" : ["AB", "C."] , "start" : "1 2/3 ." } "#,
            r#"{"b": null, "goal": [["1", "2"], ["*", "."]], "start": [1, 2, "x", 0]}"#,
        ];
        assert!(bodies.iter().all(|body| read(body, &*KNOWN).is_some()));
        let (mut random, mut accepted) = (fastrand::Rng::with_seed(0), 0);
        for body in bodies.repeat(20_000) {
            let mut body = body.to_owned();
            for _ in 0..random.usize(1..=2) {
                let at = body.floor_char_boundary(random.usize(..body.len()));
                let end = body.ceil_char_boundary(at + random.usize(..2));
                body.replace_range(at..end, SLIPS[random.usize(..SLIPS.len())]);
            }
            let Some(mut fields) = read(&body, &*KNOWN) else { continue };
            let found = KNOWN.iter().filter_map(|name| Some((name, fields.verbatim(name)?)));
            assert_eq!(serde_json::from_str(&body).ok(), Some(found.collect::<Value>()), "{body}");
            accepted += 1;
        }
        assert!(accepted > 3000, "only {accepted} were read");
    }
}
