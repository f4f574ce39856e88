//! Shares costly answers between replicas through Valkey or Redis. Any trouble with it is only a miss.

mod record;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use redis::aio::MultiplexedConnection;
use redis::{AsyncConnectionConfig, Client, Cmd, FromRedisValue, RedisResult};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::cache::Known;
use super::limits::{is_bulky, most_moves};
use super::queue::Queue;
use crate::budget::Memory;
use crate::puzzle::Problem;
use record::Record;

/// A request waits for the store for a quarter of its own time, within these bounds.
const LEAST_PATIENCE: Duration = Duration::from_millis(20);
const MOST_PATIENCE: Duration = Duration::from_millis(100);

/// A store that takes longer than this over anything is given up, until it answers again.
const DEAD_AFTER: Duration = Duration::from_secs(1);
const RECONNECT_PAUSE: Duration = Duration::from_millis(500);
const KEEP_FOR: Duration = Duration::from_secs(30 * 24 * 3600);

/// Calls that may be under way at once. A frozen store takes them all, and then delays nobody.
const MOST_CALLS: usize = 16;

pub struct SharedStore {
    connection: watch::Sender<Option<MultiplexedConnection>>,
    calls: Arc<Semaphore>,
    memory: Memory,
    pub hits: AtomicU64,
    pub misses: AtomicU64,
    pub errors: AtomicU64,
    pub writes: AtomicU64,
}

impl SharedStore {
    /// Connects in the background, and again whenever the connection fails.
    pub fn open(client: Client, memory: Memory) -> Arc<Self> {
        let [hits, misses, errors, writes] = Default::default();
        let (connection, calls) = (watch::Sender::new(None), Arc::new(Semaphore::new(MOST_CALLS)));
        let store = Arc::new(Self { connection, calls, memory, hits, misses, errors, writes });
        tokio::spawn(Arc::clone(&store).stay_connected(client));
        store
    }

    pub fn is_connected(&self) -> bool {
        self.connection.borrow().is_some()
    }

    pub async fn fetch(
        self: &Arc<Self>,
        problem: &Problem,
        deadline: Instant,
        queue: &Queue,
    ) -> Option<Known> {
        let known = self.try_fetch(problem, deadline, queue).await;
        if known.is_some() { &self.hits } else { &self.misses }.fetch_add(1, Relaxed);
        known
    }

    async fn try_fetch(
        self: &Arc<Self>,
        problem: &Problem,
        deadline: Instant,
        queue: &Queue,
    ) -> Option<Known> {
        let record = Record::new(problem);
        let room = self.memory.reserve(record.most_bytes()).ok()?;
        let call = Arc::clone(&self.calls).try_acquire_owned().ok()?;
        let (store, command) = (Arc::clone(self), read_command(&record));
        // A task of its own outlives this request's patience, to see whether the store is dead or only slow.
        let reply = tokio::spawn(async move {
            let _call = call;
            store.call::<Vec<u8>>(&command).await.map(|bytes| (bytes, room))
        });
        let patience =
            (deadline.saturating_duration_since(Instant::now()) / 4).clamp(LEAST_PATIENCE, MOST_PATIENCE);
        let (bytes, _room) = timeout(patience, reply).await.ok()?.ok()??;
        queue
            .run(is_bulky(&problem.puzzle, bytes.len() / size_of::<u32>()), || record.decode(&bytes))
            .await
            .ok()?
    }

    /// Adds to what the store knows, in the background. No replica would fetch a very long solution.
    pub fn share(self: &Arc<Self>, problem: Arc<Problem>, known: Known) {
        if known.findings.length().is_some_and(|length| length as usize > most_moves(problem.puzzle.shape()))
        {
            return;
        }
        let Ok(call) = Arc::clone(&self.calls).try_acquire_owned() else { return };
        let store = Arc::clone(self);
        tokio::spawn(async move {
            let _call = call;
            store.merge(&problem, &known).await
        });
    }

    async fn merge(&self, problem: &Problem, known: &Known) -> Option<()> {
        let record = Record::new(problem);
        let _room = self.memory.reserve(2 * record.most_bytes()).ok()?;
        let held: Vec<u8> = self.call(&read_command(&record)).await?;
        let bytes = tokio::task::block_in_place(|| {
            record.encode(&known.merged(&record.decode(&held).unwrap_or_default()))
        });
        if bytes != held {
            drop(held);
            let mut command = redis::cmd("SET");
            command.arg(record.key()).arg(bytes).arg("EX").arg(KEEP_FOR.as_secs());
            self.call::<()>(&command).await?;
            self.writes.fetch_add(1, Relaxed);
        }
        Some(())
    }

    async fn call<T: FromRedisValue>(&self, command: &Cmd) -> Option<T> {
        let mut connection = self.connection.borrow().clone()?;
        let reply = timeout(DEAD_AFTER, command.query_async::<T>(&mut connection)).await;
        let is_broken = match reply {
            Ok(Ok(value)) => return Some(value),
            // A refusal spoils only this call, unless a failover has left the connection on a replica.
            Ok(Err(error)) => matches!(error.code(), None | Some("READONLY")),
            Err(_) => true,
        };
        self.errors.fetch_add(1, Relaxed);
        if is_broken {
            self.connection.send_replace(None);
        }
        None
    }

    async fn stay_connected(self: Arc<Self>, client: Client) {
        let mut has_warned = false;
        loop {
            match connect(&client).await {
                Ok(connection) => {
                    self.connection.send_replace(Some(connection));
                    tracing::info!("connected to the shared store");
                    let _ = self.connection.subscribe().wait_for(Option::is_none).await;
                    tracing::warn!("lost the shared store");
                    has_warned = false;
                }
                Err(error) if !has_warned => {
                    tracing::warn!(%error, "cannot reach the shared store; serving without it");
                    has_warned = true;
                }
                Err(_) => {}
            }
            sleep(RECONNECT_PAUSE).await;
        }
    }
}

async fn connect(client: &Client) -> RedisResult<MultiplexedConnection> {
    let config = AsyncConnectionConfig::new()
        .set_connection_timeout(Some(2 * DEAD_AFTER))
        .set_response_timeout(Some(DEAD_AFTER));
    let mut connection = client.get_multiplexed_async_connection_with_config(&config).await?;
    redis::cmd("PING").exec_async(&mut connection).await?;
    Ok(connection)
}

/// Unlike `GET`, this bounds the reply. A missing key reads as empty.
fn read_command(record: &Record) -> Cmd {
    let mut command = redis::cmd("GETRANGE");
    command.arg(record.key()).arg(0).arg(record.most_bytes() - 1);
    command
}
