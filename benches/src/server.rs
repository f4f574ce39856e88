//! A server process of our own on loopback, and what it has used.

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use nix::time::ClockId;
use nix::unistd::Pid;
use serde_json::Value;
use tempfile::TempDir;
use ureq::Agent;

/// The longest wait for a reply, for readiness or for a table.
const PATIENCE: Duration = Duration::from_secs(900);
const READY_POLL: Duration = Duration::from_millis(2);
const BUILD_POLL: Duration = Duration::from_millis(100);

/// Ends when dropped.
pub struct Server {
    pub url: String,
    /// From launch to readiness.
    pub start_up: Duration,
    process: Child,
    agent: Agent,
    _tables: TempDir,
}

/// A reply with status 503.
#[derive(Debug)]
pub struct Overloaded(String);

impl std::fmt::Display for Overloaded {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "status 503: {}", self.0)
    }
}

/// Builds the release server, and returns its path.
pub fn build() -> Result<PathBuf> {
    let output = Command::new(env!("CARGO"))
        .args(["build", "--release", "--bin", "slide-solver", "--message-format", "json-render-diagnostics"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(output.status.success(), "the server does not build");
    let mut messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>().flatten();
    messages
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo built no binary")
}

/// Runs the binary on its defaults, whatever this shell has set.
pub fn command(binary: &Path) -> Command {
    let mut command = Command::new(binary);
    command.env_clear().stdin(Stdio::null()).stdout(Stdio::null());
    command
}

impl Server {
    /// Returns once the server is ready.
    pub fn start(binary: &Path, tables: TempDir, flags: &[&str]) -> Result<Self> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.to_string();
        let mut command = command(binary);
        command
            .args(["--listen", &address, "--table-dir"])
            .arg(tables.path())
            .args(flags)
            .stderr(Stdio::null());
        let config =
            Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(PATIENCE));
        let (began, process) = (Instant::now(), command.spawn().with_context(|| format!("{command:?}"))?);
        let (url, agent) = (format!("http://{address}"), config.build().into());
        let mut server = Self { url, start_up: Duration::ZERO, process, agent, _tables: tables };
        while server.get("/readyz").is_err() {
            if let Some(status) = server.process.try_wait()? {
                bail!("{command:?} ended with {status}");
            }
            ensure!(began.elapsed() < PATIENCE, "the server never became ready");
            sleep(READY_POLL);
        }
        server.start_up = began.elapsed();
        Ok(server)
    }

    fn get(&self, path: &str) -> Result<String> {
        read(self.agent.get(format!("{}{path}", self.url)).call()?)
    }

    pub fn solve(&self, body: &str) -> Result<String> {
        read(self.agent.post(format!("{}/solve", self.url)).content_type("application/json").send(body)?)
    }

    /// Of all its threads, ended ones included, to the nanosecond.
    pub fn cpu_time(&self) -> Result<Duration> {
        Ok(ClockId::pid_cpu_clock_id(Pid::from_raw(self.process.id().try_into()?))?.now()?.into())
    }

    pub fn peak_mebibytes(&self) -> Result<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        Ok(number_after("VmHWM:", &status)? / 1024)
    }

    pub fn nodes(&self) -> Result<u64> {
        number_after("slide_search_nodes_total ", &self.get("/metrics")?)
    }

    pub fn tables_built(&self) -> Result<u64> {
        number_after("slide_tables_built_total ", &self.get("/metrics")?)
    }

    /// Waits for any tables being built in the background.
    pub fn settle(&self) -> Result<()> {
        let began = Instant::now();
        while number_after("slide_tables_building ", &self.get("/metrics")?)? > 0 {
            ensure!(began.elapsed() < PATIENCE, "the server never stopped building tables");
            sleep(BUILD_POLL);
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn read(mut response: ureq::http::Response<ureq::Body>) -> Result<String> {
    let text = response.body_mut().with_config().read_to_string()?;
    ensure!(response.status() != 503, Overloaded(text));
    ensure!(response.status() == 200, "status {}: {text}", response.status());
    Ok(text)
}

/// The number on the line that starts with `prefix`.
pub fn number_after(prefix: &str, text: &str) -> Result<u64> {
    let word = text.lines().find_map(|line| line.strip_prefix(prefix)?.split_whitespace().next());
    Ok(word.with_context(|| format!("no line starts with `{prefix}`"))?.parse::<f64>()? as u64)
}
