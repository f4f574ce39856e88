//! A request's fields, taken one by one as the type that each must have.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::api::error::{ApiError, excerpt};
use crate::api::reply::Format;
use crate::notation::Plain;

pub const BOARD_FIELDS: [&str; 3] = ["start", "goal", "tiles"];

/// Lists of boards. Each is kept as text, which the readers parse in its turn: all at once would take far more.
pub const LIST_FIELDS: [&str; 2] = ["goals", "stages"];

/// Deeper than any field needs, so that the readers can explain a small mistake.
pub const MOST_DEPTH: usize = 8;

/// A list of so many boards takes long enough to read that it should not hold up an async thread.
const MOST_QUICK_ITEMS: usize = 16;

/// Values for the fields that a request leaves out.
#[derive(Default)]
pub struct Defaults(pub Vec<(&'static str, Value)>);

impl Defaults {
    pub const NONE: &Self = &Self(Vec::new());

    /// CSV is for people who measure, so it has `stats` unless a request says otherwise.
    pub fn for_format(format: Format) -> Self {
        Self(Vec::from_iter((format == Format::Csv).then(|| ("stats", true.into()))))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|&&(own, _)| own == name).map(|(_, value)| value)
    }

    pub(super) fn are_large(&self) -> bool {
        self.0.iter().any(|(_, value)| value.as_array().is_some_and(|list| list.len() > MOST_QUICK_ITEMS))
    }
}

/// A field's value. A plain board is seldom needed as a tree of values, which is slow to build.
pub(super) enum Sent {
    Value(Value),
    Plain(Plain),
}

impl From<Value> for Sent {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl Sent {
    pub fn value(&self) -> Cow<'_, Value> {
        match self {
            Self::Value(value) => Cow::Borrowed(value),
            Self::Plain(board) => Cow::Owned(board.to_value()),
        }
    }

    pub fn unless_plain(&self) -> Option<&Value> {
        if let Self::Value(value) = self { Some(value) } else { None }
    }

    fn into_value(self) -> Value {
        match self {
            Self::Value(value) => value,
            Self::Plain(board) => board.to_value(),
        }
    }

    fn is_null(&self) -> bool {
        matches!(self, Self::Value(Value::Null))
    }
}

pub struct Fields {
    known: &'static [String],
    /// A form has only text, so there `5` and `true` are spelled as text.
    is_form: bool,
    values: Vec<(&'static str, Sent)>,
}

impl Fields {
    pub(super) fn new(known: &'static [String], is_form: bool) -> Self {
        Self { known, is_form, values: Vec::new() }
    }

    /// Refuses a name that the route does not have, or has been given already.
    pub(super) fn admit(&self, name: &str) -> Result<&'static str, ApiError> {
        let Some(name) = self.known.iter().find(|known| *known == name) else {
            let (name, known) = (excerpt(name), self.known.join("`, `"));
            return Err(ApiError::invalid(format!("`{name}` is not a field. This route takes `{known}`.")));
        };
        if self.values.iter().any(|(given, _)| given == name) {
            return Err(ApiError::invalid(format!("`{name}` is given twice. Send it once.")));
        }
        Ok(name)
    }

    pub(super) fn add(&mut self, name: &'static str, value: impl Into<Sent>) {
        self.values.push((name, value.into()));
    }

    /// Adds the defaults that nothing overrides. `goal` and `goals` override each other.
    pub(super) fn or(&mut self, Defaults(defaults): &Defaults) -> &mut Self {
        let field = |name| if name == "goals" { "goal" } else { name };
        for &(name, ref value) in defaults {
            if !self.values.iter().any(|(given, value)| field(*given) == field(name) && !value.is_null()) {
                self.values.retain(|&(given, _)| given != name);
                self.add(name, value.clone());
            }
        }
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    #[inline]
    fn take(&mut self, name: &str) -> Option<Sent> {
        debug_assert!(self.known.iter().any(|known| known == name), "`{name}` is not in the schema");
        let at = self.values.iter().position(|(given, _)| *given == name)?;
        Some(self.values.swap_remove(at).1)
    }

    /// The value as it was sent, null included.
    #[inline]
    pub fn verbatim(&mut self, name: &str) -> Option<Value> {
        self.take(name).map(Sent::into_value)
    }

    /// Null, and a form's field left empty, count as absent.
    #[inline]
    pub fn optional(&mut self, name: &str) -> Option<Value> {
        self.verbatim(name).filter(|value| !(value.is_null() || self.is_form && value == ""))
    }

    pub fn required(&mut self, name: &str, advice: &str) -> Result<Value, ApiError> {
        self.required_board(name, advice).map(Sent::into_value)
    }

    pub(super) fn required_board(&mut self, name: &str, advice: &str) -> Result<Sent, ApiError> {
        let value = self.take(name).filter(|value| !value.is_null());
        value.ok_or_else(|| ApiError::invalid(format!("`{name}` is missing. {advice}")))
    }

    /// One cell's spelling.
    pub fn cell(&mut self, name: &str) -> Result<Option<Value>, ApiError> {
        let is_form = self.is_form;
        match self.verbatim(name).filter(|value| !(is_form && value == "")) {
            Some(value @ (Value::Array(_) | Value::Object(_) | Value::Bool(_))) => {
                Err(refusal(name, &value, "one cell's spelling, as a string or a number"))
            }
            value => Ok(value),
        }
    }

    pub fn whole_number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<Option<u64>, ApiError> {
        self.optional(name).map(|value| self.as_whole(name, &value, range)).transpose()
    }

    /// A value that may be a list, which a form spells as JSON.
    pub fn listable(&mut self, name: &str) -> Option<Value> {
        let value = self.optional(name)?;
        let in_form =
            value.as_str().filter(|_| self.is_form).and_then(|text| serde_json::from_str(text).ok());
        Some(in_form.map_or(value, Value::Array))
    }

    pub fn as_whole(&self, name: &str, value: &Value, range: RangeInclusive<u64>) -> Result<u64, ApiError> {
        let number = if self.is_form && value.is_string() {
            value.as_str().and_then(|text| text.trim().parse().ok())
        } else {
            value.as_f64()
        };
        let whole =
            number.filter(|number| *number >= 0.0 && number.fract() == 0.0).map(|number| number as u64);
        whole.filter(|number| range.contains(number)).ok_or_else(|| {
            let quotes = if value.is_string() && !self.is_form { ", without quotes" } else { "" };
            refusal(name, value, &format!("a whole number from {} to {}{quotes}", range.start(), range.end()))
        })
    }

    pub fn flag(&mut self, name: &str) -> Result<Option<bool>, ApiError> {
        let Some(value) = self.optional(name) else { return Ok(None) };
        let in_form = || value.as_str().filter(|_| self.is_form)?.trim().to_ascii_lowercase().parse().ok();
        let wanted = if self.is_form { "true or false" } else { "true or false, without quotes" };
        value.as_bool().or_else(in_form).map(Some).ok_or_else(|| refusal(name, &value, wanted))
    }

    /// One of some names, in any letter case.
    pub fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>, ApiError> {
        let Some(value) = self.optional(name) else { return Ok(None) };
        chosen(&value, choices).map(Some).ok_or_else(|| refusal(name, &value, &either(choices)))
    }
}

pub fn chosen<T: Copy>(value: &Value, choices: &[(&str, T)]) -> Option<T> {
    let text = value.as_str()?.trim();
    choices.iter().find(|(choice, _)| choice.eq_ignore_ascii_case(text)).map(|&(_, chosen)| chosen)
}

/// Such as `"a", "b" or "c"`.
fn either<T>(choices: &[(&str, T)]) -> String {
    let names: Vec<_> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
    let (last, others) = names.split_last().expect("there is a choice");
    format!("{} or {last}", others.join(", "))
}

pub fn refusal(name: &str, value: &Value, wanted: &str) -> ApiError {
    ApiError::invalid(format!("`{name}` is {}. Send {wanted}.", excerpt(&value.to_string())))
}
