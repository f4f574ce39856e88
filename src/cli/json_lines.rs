//! Log events as JSON lines.
//!
//! The stock formatter checks and copies a line in some sixty pieces, which is a twentieth of an easy request.

use std::fmt::Debug;
use std::io::Write;

use serde::Serialize;
use tracing::field::{Field, Visit};
use tracing::{Event, Subscriber};
use tracing_subscriber::fmt::MakeWriter;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::time::{FormatTime, SystemTime};
use tracing_subscriber::layer::{Context, Layer};

/// Room for a request's line.
const LINE_BYTES: usize = 256;

/// Writes each event as one object, in one write: `timestamp`, `level` and the event's fields.
pub struct JsonLines<W>(pub W);

impl<S: Subscriber, W: for<'a> MakeWriter<'a> + 'static> Layer<S> for JsonLines<W> {
    fn on_event(&self, event: &Event, _: Context<S>) {
        let mut start = String::with_capacity(LINE_BYTES);
        start.push_str(r#"{"timestamp":""#);
        let _ = SystemTime.format_time(&mut Writer::new(&mut start));
        start.extend([r#"","level":""#, event.metadata().level().as_str(), "\""]);
        let mut line = Line(start.into_bytes());
        event.record(&mut line);
        line.0.extend_from_slice(b"}\n");
        let _ = self.0.make_writer().write_all(&line.0);
    }
}

struct Line(Vec<u8>);

impl Line {
    fn add(&mut self, field: &Field, value: impl Serialize) {
        self.0.push(b',');
        self.write(field.name());
        self.0.push(b':');
        self.write(value);
    }

    fn write(&mut self, value: impl Serialize) {
        // A vector takes any bytes, and a logger must not panic.
        let _ = serde_json::to_writer(&mut self.0, &value);
    }
}

impl Visit for Line {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.add(field, value);
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.add(field, value);
    }

    fn record_u64(&mut self, field: &Field, value: u64) {
        self.add(field, value);
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.add(field, value);
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.add(field, value);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.add(field, format_args!("{value:?}"));
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::{Value, json};
    use tracing_subscriber::prelude::*;

    use super::JsonLines;

    #[test]
    fn an_event_is_one_line_whose_fields_keep_their_types_and_their_text() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let logs = tracing_subscriber::registry().with(JsonLines(file.reopen().unwrap()));
        let text = "\"},\n\\\u{1b}[0m é";
        tracing::subscriber::with_default(logs, || {
            tracing::warn!(text, shown = %text, whole = 3u16, signed = -3, real = 0.5, flag = true, "a {text}");
            tracing::info!(absent = None::<u64>, undefined = f64::NAN);
        });

        let written = fs::read_to_string(file.path()).unwrap();
        let mut lines: Vec<Value> = written.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        for line in &mut lines {
            let timestamp = line.as_object_mut().unwrap().remove("timestamp").unwrap();
            let form = timestamp.as_str().unwrap().replace(|digit: char| digit.is_ascii_digit(), "0");
            assert_eq!(form, "0000-00-00T00:00:00.000000Z");
        }
        let first = json!({
            "level": "WARN", "message": format!("a {text}"), "text": text, "shown": text,
            "whole": 3, "signed": -3, "real": 0.5, "flag": true,
        });
        assert_eq!(lines, [first, json!({"level": "INFO", "undefined": null})]);
    }
}
