//! The field `known`: a solution that the caller has already.

use serde_json::Value;
use utoipa::ToSchema;

use super::fields::{Fields, refusal};
use crate::api::error::{ApiError, Code};
use crate::api::schemas::KnownMoves;
use crate::budget::{ChargedVec, Memory};
use crate::notation::{Reading, read_solution};
use crate::puzzle::{Metric, Move};
use crate::search::Path;
use crate::service::Failure;

/// The moves as they were read, turned for the search, and in the reply.
const COPIES: usize = 3;

#[derive(ToSchema)]
pub struct KnownSolution {
    /// A solution from `start`: the last hint's `plan`, or moves in any form that `/verify` reads. The answer is
    /// never longer. One that does not solve the puzzle is ignored, with a warning.
    #[schema(value_type = KnownMoves, required = false)]
    known: Option<Value>,
}

impl KnownSolution {
    pub fn take(fields: &mut Fields) -> Result<Self, ApiError> {
        match fields.optional("known") {
            known @ (None | Some(Value::String(_) | Value::Array(_))) => Ok(Self { known }),
            Some(other) => Err(refusal("known", &other, "a hint's `plan`, or a string or a list of moves")),
        }
    }

    /// Warns that it is not used, if there is one.
    pub fn ignore(self, reading: &mut Reading, why: &str) {
        reading.warnings.extend(self.known.map(|_| format!("`known` is ignored, as {why}")));
    }

    /// Its moves, which are charged to `memory`.
    pub fn read(
        self,
        reading: &mut Reading,
        metric: Metric,
        memory: &Memory,
    ) -> Result<Option<Path>, ApiError> {
        let Some(known) = &self.known else { return Ok(None) };
        let (mut moves, most) = (ChargedVec::new(memory), memory.limit() / (COPIES * size_of::<Move>()));
        let mut keep = |index, next| {
            moves.truncate(index);
            if index == moves.len() && index < most {
                // A refusal shows in the length.
                let _ = moves.push(next);
            }
        };
        match read_solution(reading, known, metric, &mut keep) {
            Ok(length) if length > most => Err(ApiError::new(
                Code::BodyTooLarge,
                format!("`known` has {length} moves, and this server has memory for {most}. Leave it out."),
            )),
            Ok(length) if length > moves.len() => Err(Failure::NoMemory.into()),
            Ok(length) => {
                moves.truncate(length);
                Ok(Some(moves.into()))
            }
            Err(why) => {
                // Advice on `directions`, which only `/verify` has, would mislead.
                let why = why.split(" Read the other way").next().unwrap_or(&why).replace("`moves", "`known");
                self.ignore(reading, &format!("it does not solve the puzzle. {why}"));
                Ok(None)
            }
        }
    }
}
