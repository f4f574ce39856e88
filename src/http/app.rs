use std::sync::Arc;

use super::metrics::Metrics;
use crate::service::Service;

/// What every handler shares.
pub struct App {
    pub service: Arc<Service>,
    pub metrics: Metrics,
    pub max_time_ms: u64,
}
