/// How a request ended, for the log, the metrics and the command's exit status.
#[derive(Clone)]
pub struct Ending {
    pub outcome: &'static str,
    pub cached: bool,
    pub bug: Option<String>,
}

impl Ending {
    pub const UNSOLVABLE: &str = "unsolvable";
    pub const TIMEOUT: &str = "timeout";

    pub fn new(outcome: &'static str) -> Self {
        Self { outcome, cached: false, bug: None }
    }
}
