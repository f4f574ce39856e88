//! JSON for the replies to `/solve` and `/hint`, written straight into a sink.
//!
//! Serde escapes every name and label each time that it comes up, which would be much of an easy request.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serializer;
use serde_json::Value;
use serde_json::value::RawValue;

pub use super::sink::Sink;
use crate::puzzle::{Metric, Pieces};

pub trait Json {
    fn write(&self, sink: &mut Sink) -> io::Result<()>;
}

/// An object without its braces, which may be part of a larger one.
pub trait Members {
    fn write_members(&self, sink: &mut Sink) -> io::Result<()>;
}

/// Writes a struct as an object. Every field must be listed. The one after `..` adds its own members.
macro_rules! json_object {
    ($type:ty { $first:ident $(, $field:ident)* $(, ..$rest:ident)? $(,)? }) => {
        impl $crate::api::reply::json::Members for $type {
            fn write_members(&self, sink: &mut $crate::api::reply::json::Sink) -> std::io::Result<()> {
                use std::io::Write;
                let Self { $first, $($field,)* $($rest)? } = self;
                sink.write_all(concat!('"', stringify!($first), "\":").as_bytes())?;
                $crate::api::reply::json::Json::write($first, sink)?;
                $(
                    sink.write_all(concat!(",\"", stringify!($field), "\":").as_bytes())?;
                    $crate::api::reply::json::Json::write($field, sink)?;
                )*
                $(
                    sink.write_all(b",")?;
                    $rest.write_members(sink)?;
                )?
                Ok(())
            }
        }
    };
}
pub(crate) use json_object;

/// Leaves these types to serde.
macro_rules! json_by_serde {
    ($($type:ty),*) => {$(
        impl $crate::api::reply::json::Json for $type {
            fn write(&self, sink: &mut $crate::api::reply::json::Sink) -> std::io::Result<()> {
                Ok(serde_json::to_writer(sink, self)?)
            }
        }
    )*};
}
pub(super) use json_by_serde;

json_by_serde!(bool, u32, u64, usize, f64, &str, &[String], Box<RawValue>, Metric, Pieces);

impl<T: Members> Json for T {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        sink.write_all(b"{")?;
        self.write_members(sink)?;
        sink.write_all(b"}")
    }
}

impl<T: Json> Json for Option<T> {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        match self {
            Some(value) => value.write(sink),
            None => sink.write_all(b"null"),
        }
    }
}

impl<T: Json> Json for Vec<T> {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        write_array(sink, self, |sink, item| item.write(sink))
    }
}

impl Json for &Value {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        write_value(sink, self)
    }
}

#[inline(always)]
pub fn write_value(out: &mut impl Write, value: &Value) -> io::Result<()> {
    match value.as_str().map(str::as_bytes) {
        // Most labels are one character, which needs no escape.
        Some(&[only @ (b'#'..=b'[' | b'a'..=b'z')]) => out.write_all(&[b'"', only, b'"']),
        _ => Ok(serde_json::to_writer(out, value)?),
    }
}

#[inline]
pub fn write_array<T>(
    sink: &mut Sink,
    items: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut Sink, T) -> io::Result<()>,
) -> io::Result<()> {
    let mut before = b'[';
    for item in items {
        sink.write_all(&[std::mem::replace(&mut before, b',')])?;
        write(sink, item)?;
    }
    if before == b'[' { sink.write_all(b"[]") } else { sink.write_all(b"]") }
}

/// Text that is written as it is made.
pub struct Streamed<'a>(pub &'a dyn Display);

impl Json for Streamed<'_> {
    fn write(&self, sink: &mut Sink) -> io::Result<()> {
        Ok(serde_json::Serializer::new(sink).collect_str(self.0)?)
    }
}

/// Which request of a batch a reply is for.
#[derive(Clone)]
pub struct Tag {
    pub index: usize,
    pub id: Option<Box<RawValue>>,
}

json_object!(Tag { index, id });

/// A whole reply, which begins with the tag's fields if it is a line of a batch.
pub fn write_line(sink: &mut Sink, tag: Option<&Tag>, reply: &impl Members) -> io::Result<()> {
    sink.write_all(b"{")?;
    if let Some(tag) = tag {
        tag.write_members(sink)?;
        sink.write_all(b",")?;
    }
    reply.write_members(sink)?;
    sink.write_all(b"}\n")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::api::reply::sink::unbounded;

    #[test]
    fn every_short_label_is_written_as_serde_writes_it() {
        let characters = ('\0'..='\u{ff}').map(|only| json!(only));
        for label in characters.chain([json!(""), json!("a\"b"), json!(7), json!(-1.5), Value::Null]) {
            assert_eq!(unbounded(|sink| write_value(sink, &label)), label.to_string().as_bytes());
        }
    }

    #[test]
    fn objects_nest_and_join() {
        struct Inner {
            none: Option<bool>,
            empty: Vec<u32>,
        }
        struct Outer {
            list: Vec<Inner>,
            rest: Inner,
        }
        json_object!(Inner { none, empty });
        json_object!(Outer { list, ..rest });
        let inner = || Inner { none: None, empty: Vec::new() };
        let (outer, tag) =
            (Outer { list: vec![inner(), inner()], rest: inner() }, Tag { index: 3, id: None });
        let inner = r#""none":null,"empty":[]"#;
        assert_eq!(
            String::from_utf8(unbounded(|sink| write_line(sink, Some(&tag), &outer))).unwrap(),
            format!("{{\"index\":3,\"id\":null,\"list\":[{{{inner}}},{{{inner}}}],{inner}}}\n")
        );
    }
}
