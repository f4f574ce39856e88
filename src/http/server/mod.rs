//! Accepts connections up to a cap, and ends gracefully on a signal.

mod connection;
mod idle;
mod paced;

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket};
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::access::Access;
use super::app::App;
use super::metrics::Metrics;
use super::router::Routes;
use crate::host;
use crate::service::Service;
use connection::Notice;

const BACKLOG: u32 = 4096;

/// Open files that are not connections: tables, the shared store, the runtime's own.
const OTHER_FILES: usize = 64;

/// While every place is taken, a connection that stays idle for this long loses its own.
const IDLE_WHEN_FULL: Duration = Duration::from_millis(250);

/// Accepting fails when the process is out of files, and would fail again at once.
const ACCEPT_PAUSE: Duration = Duration::from_millis(20);

/// After SIGTERM the server still listens for this long, while load balancers learn that it is going.
const LINGER: Duration = Duration::from_secs(1);

/// Then the replies under way get this long.
const LAST_REPLIES: Duration = Duration::from_secs(6);

pub struct Server {
    pub address: SocketAddr,
    listener: TcpListener,
    signals: Signals,
}

impl Server {
    /// `[::]` is every address of both families, or of IPv4 on a machine that has no other.
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        let listener = listen(address).or_else(|error| {
            let lacks_ipv6 =
                address.ip() == Ipv6Addr::UNSPECIFIED && error.kind() != io::ErrorKind::AddrInUse;
            if lacks_ipv6 { listen((Ipv4Addr::UNSPECIFIED, address.port()).into()) } else { Err(error) }
        })?;
        Ok(Self { address: listener.local_addr()?, listener, signals: Signals::new()? })
    }

    /// Returns once a signal has come and the last replies are sent.
    pub async fn run(mut self, service: Arc<Service>, access: Access) {
        let metrics = Metrics::new(Arc::clone(&service));
        let app = Arc::new(App { service: Arc::clone(&service), metrics, max_time_ms: access.max_time_ms });
        let notices = watch::Sender::new(Notice::MakeRoom);
        let signalled = async {
            let linger = self.signals.next().await;
            tracing::info!("shutting down");
            service.close();
            sleep(linger).await;
        };
        tokio::select! {
            () = signalled => {}
            never = accept(self.listener, app, &access, &notices) => match never {},
        }
        notices.send_replace(Notice::Close);
        let _ = timeout(LAST_REPLIES, notices.closed()).await;
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    if address.is_ipv6() {
        SockRef::from(&socket).set_only_v6(false)?;
    }
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

async fn accept(
    listener: TcpListener,
    app: Arc<App>,
    access: &Access,
    notices: &watch::Sender<Notice>,
) -> Infallible {
    let files = host::allow_open_files(app.service.shares.connections + OTHER_FILES);
    let places = Arc::new(Semaphore::new(files.saturating_sub(OTHER_FILES).max(1)));
    let routes = Arc::new(Routes::new(Arc::clone(&app), access));
    let mut last_full = None::<Instant>;
    loop {
        let Ok((socket, _)) = listener.accept().await else {
            sleep(ACCEPT_PAUSE).await;
            continue;
        };
        // A notice wakes every connection, so it is not sent for each newcomer.
        if places.available_permits() == 0 && last_full.is_none_or(|last| last.elapsed() >= IDLE_WHEN_FULL) {
            last_full = Some(Instant::now());
            notices.send_replace(Notice::Full);
        }
        let place = loop {
            match timeout(IDLE_WHEN_FULL, Arc::clone(&places).acquire_owned()).await {
                Ok(place) => break place,
                Err(_) => notices.send_replace(Notice::MakeRoom),
            };
        };
        let open = app.metrics.connections.clone();
        let connection = connection::serve(
            socket,
            Arc::clone(&app),
            Arc::clone(&routes),
            access.idle_timeout,
            notices.subscribe(),
        );
        tokio::spawn(async move {
            let _place = place;
            open.inc();
            connection.await;
            open.dec();
        });
    }
}

/// Listens from its creation, so that no signal finds the server unprepared.
struct Signals {
    #[cfg(unix)]
    terminate: tokio::signal::unix::Signal,
}

impl Signals {
    fn new() -> io::Result<Self> {
        Ok(Self {
            #[cfg(unix)]
            terminate: tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?,
        })
    }

    /// How long to go on listening. Ctrl-C comes from a person, who has no load balancer to wait for.
    async fn next(&mut self) -> Duration {
        #[cfg(unix)]
        let terminated = self.terminate.recv();
        #[cfg(not(unix))]
        let terminated = std::future::pending::<()>();
        tokio::select! {
            _ = terminated => LINGER,
            Ok(()) = tokio::signal::ctrl_c() => Duration::ZERO,
        }
    }
}
