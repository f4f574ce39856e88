//! Cuts a batch into its requests.

use std::fmt;

use bytes::Bytes;
use serde::Deserializer;
use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::api::error::{ApiError, Code};

const EXAMPLE: &str = r#"{"start": "724/5.6/831", "goal": "ordered"}"#;

/// Whether text begins as requests do, rather than as boards.
pub fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let inside = text.strip_prefix('[').unwrap_or(text).trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '}']))
}

/// The items of an array; or else objects, however they are spaced; or else lines, of which any may be bad.
pub fn split(body: &Bytes, most: usize) -> Result<Vec<Bytes>, ApiError> {
    let text = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body).trim_ascii();
    let items = match text.first() {
        None => {
            return Err(malformed(format!("The batch is empty. Send a request a line, such as {EXAMPLE}.")));
        }
        Some(b'[') => array(text, most)?,
        Some(_) => objects(text, most),
    };
    let items = items.unwrap_or_else(|| lines(text).take(most + 1).collect());
    if items.len() > most {
        return Err(ApiError::invalid(format!(
            "The batch has over {most} requests. Send the rest in another."
        )));
    }
    Ok(items.into_iter().map(|item| body.slice_ref(item)).collect())
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b"\r\n".contains(byte)).map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
}

/// `None` if only the first of several lines is an array.
fn array(text: &[u8], most: usize) -> Result<Option<Vec<&[u8]>>, ApiError> {
    let mut json = serde_json::Deserializer::from_slice(text);
    match json.deserialize_seq(Items { most }).and_then(|items| json.end().map(|()| items)) {
        Ok(items) => Ok(Some(items)),
        Err(_)
            if lines(text).next().is_some_and(|line| serde_json::from_slice::<IgnoredAny>(line).is_ok()) =>
        {
            Ok(None)
        }
        Err(error) => Err(malformed(format!(
            "The batch begins as an array, but is not JSON: {error}. Mend it, or send a request a line."
        ))),
    }
}

/// `curl -d` drops the line ends between objects, and a pretty printer adds some inside them.
fn objects(text: &[u8], most: usize) -> Option<Vec<&[u8]>> {
    let values = serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>().take(most + 1);
    values.map(|value| Some(value.ok()?.get().as_bytes()).filter(|json| json.starts_with(b"{"))).collect()
}

/// An array's items, up to one more than `most`.
struct Items {
    most: usize,
}

impl<'de> Visitor<'de> for Items {
    type Value = Vec<&'de [u8]>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = array.next_element::<&RawValue>()? {
            if items.len() <= self.most {
                items.push(item.get().as_bytes());
            }
        }
        Ok(items)
    }
}

fn malformed(detail: String) -> ApiError {
    ApiError::new(Code::MalformedJson, detail)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn items(body: &'static str) -> Result<Vec<Bytes>, Code> {
        split(&body.into(), 3).map_err(|error| error.code)
    }

    #[test]
    fn lines_arrays_and_loose_objects_give_the_same_requests() {
        for body in ["{\"a\":1}\n{}\n", "\u{feff}{\"a\":1}\r\n\r\n {}", "{\"a\":1}{}", " [{\"a\":1},\n {}]"] {
            assert_eq!(items(body).unwrap(), ["{\"a\":1}", "{}"], "{body}");
        }
        assert_eq!(items("{\n\"a\":1\n}\n{}").unwrap(), ["{\n\"a\":1\n}", "{}"]);
    }

    #[test]
    fn a_bad_line_stays_one_item() {
        assert_eq!(items("{\"a\":\n{}\n1 2").unwrap(), ["{\"a\":", "{}", "1 2"]);
        assert_eq!(items("[1]\n{}").unwrap(), ["[1]", "{}"]);
    }

    #[test]
    fn a_batch_that_is_empty_broken_or_too_long_is_refused() {
        assert_eq!([" \n", "[{},\n{}"].map(items), [Err(Code::MalformedJson), Err(Code::MalformedJson)]);
        for body in ["{}{}{}{}", "[1,2,3,4]", "a\nb\nc\nd"] {
            assert_eq!(items(body), Err(Code::InvalidRequest));
        }
        assert_eq!(items("[]"), Ok(Vec::new()));
    }
}
