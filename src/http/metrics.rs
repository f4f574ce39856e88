//! Metrics for Prometheus.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeLabelSet, EncodeMetric, text};
use prometheus_client::metrics::counter::{ConstCounter, Counter};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::api::ending::Ending;
use crate::host;
use crate::service::{Figure, Sample, Service};

/// Any other path counts as `other`, so that callers cannot make up labels.
const ROUTES: [&str; 9] =
    ["/solve", "/batch", "/hint", "/verify", "/scramble", "/analyze", "/healthz", "/readyz", "/metrics"];

const BUCKET_SECONDS: [f64; 14] =
    [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 65.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Route {
    route: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RouteOutcome {
    route: &'static str,
    outcome: &'static str,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<RouteOutcome, Counter>,
    streamed: Family<RouteOutcome, Counter>,
    durations: Family<Route, Histogram>,
    pub connections: Gauge,
}

impl Metrics {
    pub fn new(service: Arc<Service>) -> Self {
        let (requests, streamed, connections) = (Family::default(), Family::default(), Gauge::default());
        let durations = Family::<Route, Histogram>::new_with_constructor(|| Histogram::new(BUCKET_SECONDS));
        let mut registry = Registry::with_prefix("slide");
        registry.register("requests", "Requests, by route and outcome", requests.clone());
        registry.register(
            "streamed_replies",
            "Lines of batches, and results after progress",
            streamed.clone(),
        );
        registry.register("request_duration_seconds", "Time until the reply began", durations.clone());
        registry.register("connections", "Open connections", connections.clone());
        registry.register_collector(Box::new(Figures(service)));
        Self { registry, requests, streamed, durations, connections }
    }

    pub fn record(&self, path: &str, outcome: &'static str, elapsed: Duration) {
        let route = ROUTES.into_iter().find(|&route| route == path).unwrap_or("other");
        self.requests.get_or_create(&RouteOutcome { route, outcome }).inc();
        self.durations.get_or_create(&Route { route }).observe(elapsed.as_secs_f64());
    }

    /// For a reply that comes after its request was logged.
    pub fn record_streamed(&self, route: &'static str, Ending { outcome, bug, .. }: &Ending) {
        self.streamed.get_or_create(&RouteOutcome { route, outcome }).inc();
        if let Some(bug) = bug {
            tracing::error!(path = route, outcome, bug, "streamed reply");
        }
    }

    pub fn text(&self) -> String {
        let mut page = String::new();
        text::encode(&mut page, &self.registry).expect("a string takes any text");
        page
    }
}

/// Reads the service's figures at each scrape.
struct Figures(Arc<Service>);

impl fmt::Debug for Figures {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("Figures")
    }
}

impl Collector for Figures {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let resident = host::resident_bytes().into_iter().flat_map(|(now, peak)| {
            [
                Figure::level("memory_resident_bytes", "Memory that the process holds", now),
                Figure::level("memory_peak_bytes", "The most that it has held", peak),
            ]
        });
        for Figure { name, help, value } in self.0.figures().into_iter().chain(resident) {
            let metric: &dyn EncodeMetric = match value {
                Sample::Total(total) => &ConstCounter::new(total),
                Sample::Level(level) => &ConstGauge::new(level as i64),
            };
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)?;
        }
        Ok(())
    }
}
