//! Replicas that share answers, through a stand-in for Valkey.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::harness::{SMALL, Server, eventually};
use crate::referee::Game;

/// Speaks just enough of the protocol.
#[derive(Default)]
struct Mock {
    values: Mutex<HashMap<Vec<u8>, Vec<u8>>>,
    is_frozen: AtomicBool,
    is_dead: AtomicBool,
}

impl Mock {
    fn start() -> (Arc<Self>, String) {
        let (mock, listener) = (Arc::new(Self::default()), TcpListener::bind("127.0.0.1:0").unwrap());
        let (url, served) =
            (format!("redis://:s3cret@{}", listener.local_addr().unwrap()), Arc::clone(&mock));
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mock = Arc::clone(&served);
                std::thread::spawn(move || mock.serve(&stream));
            }
        });
        (mock, url)
    }

    fn serve(&self, mut stream: &TcpStream) -> Option<()> {
        let mut input = BufReader::new(stream);
        loop {
            let command = read_command(&mut input).filter(|_| !self.is_dead.load(Relaxed))?;
            if !self.is_frozen.load(Relaxed) {
                stream.write_all(&self.answer(&command)).ok()?;
            }
        }
    }

    fn answer(&self, command: &[Vec<u8>]) -> Vec<u8> {
        let mut values = self.values.lock().unwrap();
        match &command[0][..] {
            b"GETRANGE" => {
                let value = values.get(&command[1]).map_or(&[][..], Vec::as_slice);
                return [format!("${}\r\n", value.len()).as_bytes(), value, b"\r\n"].concat();
            }
            b"SET" => drop(values.insert(command[1].clone(), command[2].clone())),
            _ => {}
        }
        b"+OK\r\n".to_vec()
    }
}

fn read_command(input: &mut impl BufRead) -> Option<Vec<Vec<u8>>> {
    fn length(input: &mut impl BufRead) -> Option<usize> {
        input.lines().next()?.ok()?.get(1..)?.parse().ok()
    }
    let argument = |input: &mut _| {
        let mut bytes = vec![0; length(input)? + 2];
        Read::read_exact(input, &mut bytes).ok()?;
        Some(bytes[..bytes.len() - 2].to_vec())
    };
    (0..length(input)?).map(|_| argument(input)).collect()
}

/// It has no cache of its own, so an answer that is `cached` came from the store.
fn replica(url: &str) -> Server {
    let server = Server::start(&[&SMALL[..], &["--cache-size", "0", "--valkey-url", url]].concat());
    server.ready().await_metric("store_connected", 1);
    server
}

#[test]
fn replicas_share_answers_and_outlive_a_corrupt_frozen_or_dead_store() {
    let (mock, url) = Mock::start();
    let (first, second, game) = (replica(&url), replica(&url), Game::shuffled(6, 0));
    let ask = |server: &Server, time_limit_ms| {
        let reply = server.ask("/solve", &game.request(time_limit_ms));
        game.judge(&reply);
        reply
    };
    assert_eq!(ask(&first, 1000)["cached"], false);
    first.await_metric("store_writes_total", 1);
    assert!(mock.values.lock().unwrap().keys().all(|key| key.starts_with(b"slide-solver:v1:")));
    // On a busy machine, a fetch may be too slow to count.
    eventually("the other replica serves it", || ask(&second, 500)["cached"] == true);

    mock.values.lock().unwrap().values_mut().for_each(|value| value[150] ^= 1);
    assert_eq!(ask(&second, 500)["cached"], false);
    eventually("the damaged entry is written anew", || ask(&first, 500)["cached"] == true);

    for trouble in [&mock.is_frozen, &mock.is_dead] {
        trouble.store(true, Relaxed);
        assert_eq!(ask(&second, 500)["cached"], false);
        second.await_metric("store_connected", 0);
        trouble.store(false, Relaxed);
        second.await_metric("store_connected", 1);
        eventually("the store serves again", || ask(&second, 500)["cached"] == true);
    }
    assert!(second.log().iter().all(|line| !line.contains("s3cret")));
}
