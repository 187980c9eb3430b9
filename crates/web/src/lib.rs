//! The browser front of halfmove: one embedded page, and the server behind it.
//!
//! The server holds the game being played, and keeps it in a [`Record`]. The game under analysis
//! is the page's, which sends it with each request as PGN, and has it saved beside the record.
//!
//! ```no_run
//! use std::sync::atomic::AtomicBool;
//!
//! let server = halfmove_web::Server::bind(0, halfmove_play::Record::for_user()?)?;
//! println!("http://{}/", server.address());
//! server.run(&AtomicBool::new(false))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod api;
mod assets;
mod connections;
mod edit;
mod guard;
mod jobs;
mod notes;
mod refusal;
mod shared_game;
mod view;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use halfmove_engine::EngineError;
use halfmove_play::{Openings, OpeningsError, Record};

use shared_game::SharedGame;

/// For lists and imported files, each of which may take hundreds of megabytes.
const READING_THREADS: usize = 2;

/// A server that is listening on the loopback interface.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    game: Arc<SharedGame>,
}

/// Why the server cannot run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ServeError {
    /// The port is taken or forbidden.
    #[error("cannot listen on port {0}: {1}")]
    Bind(u16, io::Error),
    /// The system would not give the server what it needs.
    #[error("cannot start the server: {0}")]
    Start(io::Error),
    /// The engine could not be made.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// The user's list of openings is faulty.
    #[error(transparent)]
    Openings(#[from] OpeningsError),
}

impl Server {
    /// Listens on `port`, or on a free one for 0. The record's latest unfinished game is the one
    /// on the board.
    pub fn bind(port: u16, record: Record) -> Result<Server, ServeError> {
        let refused = |error| ServeError::Bind(port, error);
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        Ok(Server {
            listener,
            address,
            game: Arc::new(SharedGame::new(record, Arc::new(Openings::for_user()?))?),
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` is set. Searches end with it.
    pub fn run(self, stop: &AtomicBool) -> Result<(), ServeError> {
        let serve = || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .max_blocking_threads(READING_THREADS)
                .build()?;
            let served = runtime.block_on(async {
                self.listener.set_nonblocking(true)?;
                let listener = tokio::net::TcpListener::from_std(self.listener)?;
                let routes = api::routes(Arc::clone(&self.game)).merge(assets::routes());
                tokio::spawn(connections::accept(listener, guard::protect(routes)));
                while !stop.load(Relaxed) {
                    tokio::time::sleep(Duration::from_millis(50)).await;
                }
                Ok(())
            });
            // Nobody waits any longer for a file that is still being read.
            runtime.shutdown_background();
            served
        };
        let served = serve().map_err(ServeError::Start);
        self.game.close();
        served
    }
}
