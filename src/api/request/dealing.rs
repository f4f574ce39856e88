//! The fields of the routes that take a goal and its pieces, but no start.

use std::ops::RangeInclusive;

use serde_json::Value;
use utoipa::ToSchema;

use super::fields::{Fields, chosen, refusal};
use super::shared::{GOAL_ADVICE, Rules};
use crate::api::error::ApiError;
use crate::api::schemas::Board;
use crate::notation::{self, Reading};
use crate::puzzle::MAX_SIDE;
use crate::solver::scramble::Distance;

const DISTANCES: RangeInclusive<u64> = 0..=1_000_000;

#[derive(ToSchema)]
pub struct Supply {
    /// A board, or a name (see `/solve`) with `width` and `height`, which gives the tiles 1, 2, ... and the blank 0.
    #[schema(value_type = Board)]
    goal: Value,
    /// A board that supplies the tiles, when the goal has wildcards. With blocks or cars, only the positions that it
    /// can reach count.
    #[schema(value_type = Option<Board>)]
    tiles: Option<Value>,
    /// The rows of a named goal.
    #[schema(minimum = 1, maximum = 100)]
    height: Option<u64>,
}

impl Supply {
    pub fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        Ok(Self {
            goal: fields.required("goal", GOAL_ADVICE)?,
            tiles: fields.optional("tiles"),
            height: fields.whole_number("height", 1..=MAX_SIDE as u64)?,
        })
    }

    pub fn read(&self, rules: &Rules) -> Result<Reading, ApiError> {
        let (tiles, height) = (self.tiles.as_ref(), self.height.map(|height| height as usize));
        let overrides = rules.overrides(tiles.or(Some(&self.goal)), [&self.goal]);
        Ok(notation::read_scramble(&self.goal, tiles, height, &overrides)?)
    }
}

pub fn take_distance(fields: &mut Fields) -> Result<Distance, ApiError> {
    let Some(value) = fields.listable("distance") else { return Ok(Distance::Any) };
    let whole = |value| fields.as_whole("distance", value, DISTANCES).map(|number| number as u32);
    let Value::Array(ends) = &value else {
        return chosen(&value, &[("max", Distance::Max)])
            .map_or_else(|| whole(&value).map(Distance::Exactly), Ok)
            .map_err(|mut error| {
                error.detail += " It may also be a range such as [20, 25], or \"max\".";
                error
            });
    };
    match ends.iter().map(whole).take(3).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[least, most]) if least == most => Ok(Distance::Exactly(least)),
        Ok(&[least, most]) if least < most => Ok(Distance::Between(least, most)),
        _ => Err(refusal(
            "distance",
            &value,
            &format!(
                "a range as two whole numbers up to {}, the less first, such as [20, 25]",
                DISTANCES.end()
            ),
        )),
    }
}
