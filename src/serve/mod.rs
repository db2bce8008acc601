//! The SSH server: the only async code.
//!
//! Each connection has an async task (`connection`, `protocol`) that only moves bytes. It passes input through a
//! `mailbox` to a thread (`client_thread`), which runs the player's `client_session` and `online_game`. Each
//! `hosted_game` is behind a lock of its own, and its `computer` player has a thread for each half-turn. The
//! `timekeeper` and the `notifier` have threads too.

mod accounts;
mod admin;
mod announcer;
mod authorized_keys;
mod backup;
mod client_session;
mod client_thread;
mod clock;
mod computer;
mod connection;
mod effect_limiter;
mod exec;
mod folder;
mod game_actions;
mod game_meta;
mod hosted_game;
mod key_access;
mod keys;
mod limits;
mod link_codes;
mod listings;
mod lobby_messages;
mod mailbox;
mod news_banner;
mod notifier;
mod offers;
mod online_game;
mod player_names;
mod players;
mod presence;
mod protocol;
mod registry;
mod results;
mod spectating;
#[cfg(test)]
mod tests;
mod throttled_stream;
mod timekeeper;

use std::collections::HashMap;
use std::fmt::Display;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use russh::keys::{HashAlg, PrivateKey};
use russh::server::Config;
use russh::{MethodKind, Preferred, SshId, compression};
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tracing::Instrument;

use self::clock::{ServerClock, TimeSource};
use self::effect_limiter::EffectLimiter;
use self::folder::DataFolder;
use self::game_meta::{GameMeta, SlotHolder};
use self::key_access::KeyFiles;
use self::limits::ConnectionLimiter;
use self::mailbox::Mailbox;
use self::notifier::Notifier;
use self::players::Players;
use self::presence::Presence;
use self::registry::{Registry, RegistryOptions};
use self::results::Results;
use self::timekeeper::Timekeeper;
use crate::ai::{Bot, new_bot};
use crate::content::{Library, printable};
use crate::platform;
use crate::player::Player;
use crate::save::WarCache;
use crate::ui::screens::lobby::{GameId, Opponent};

pub use limits::ServerLimits;

/// How long clients have to disconnect when the server stops.
const GRACE: Duration = Duration::from_secs(3);
/// If this many refusals are being sent, further connections are closed without one.
const MAX_REFUSALS: usize = 64;

/// Reads the mods again, or says what is wrong with them.
pub type LibraryLoader = Box<dyn Fn() -> Result<Library, String> + Send + Sync>;
type BotFactory = fn(Player, u64) -> Option<Box<dyn Bot>>;

pub struct ServerOptions {
    pub listen: SocketAddr,
    /// The host name that players use, if it is not the address.
    pub host: Option<String>,
    pub folder: PathBuf,
    pub authorized_keys: Option<PathBuf>,
    pub admin_keys: Option<PathBuf>,
    /// The host's program that tells absent players of their games.
    pub notify: Option<PathBuf>,
    /// For tests: a file that gives the time, in place of the system's clock.
    pub clock_file: Option<PathBuf>,
    pub library: Library,
    pub load_library: LibraryLoader,
    pub limits: ServerLimits,
}

/// What every game shares.
struct ServerShared {
    folder: DataFolder,
    players: Players,
    presence: Presence,
    results: Results,
    clock: ServerClock,
    notifier: Option<Notifier>,
    wars: WarCache,
    effects: EffectLimiter,
    /// The `ssh` command that reaches this server.
    ssh: String,
    make_bot: BotFactory,
}

impl ServerShared {
    fn player_names(&self, meta: &GameMeta) -> [String; 2] {
        meta.chairs.each_ref().map(|slot| self.opponent(slot.holder).to_string())
    }

    fn opponent(&self, holder: SlotHolder) -> Opponent {
        match holder {
            SlotHolder::Player(player) | SlotHolder::Invited(player) => Opponent::Player(self.players.name(player)),
            SlotHolder::Computer(computer) => Opponent::Computer(computer),
            SlotHolder::Anyone => Opponent::Anyone,
        }
    }
}

/// A server that has its data, its key and its port, and is ready to run.
pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    /// Notified when the process is told to stop.
    stop: Arc<Notify>,
    key: PrivateKey,
    registry: Arc<Registry>,
}

impl Server {
    pub fn open(options: ServerOptions) -> Result<Self, Box<dyn std::error::Error>> {
        let ServerOptions { listen, host, folder, library, load_library, limits, .. } = options;
        let key_files = KeyFiles { authorized: options.authorized_keys, admin: options.admin_keys };
        key_files.check().map_err(|problem| problem.to_string())?;
        let notifier = options.notify.as_deref().map(Notifier::start).transpose()?;
        let time_source = options.clock_file.map_or_else(|| TimeSource::Steady(Instant::now()), TimeSource::File);
        let folder = DataFolder::open(&folder).map_err(|problem| problem.to_string())?;
        let key = keys::host_key(&folder.host_key()).map_err(|problem| problem.to_string())?;
        let runtime = tokio::runtime::Builder::new_multi_thread().thread_name("network").enable_all().build()?;
        let listener = (runtime.block_on(TcpListener::bind(listen)))
            .map_err(|error| format!("cannot listen on {listen}: {error}; choose another address with --listen"))?;
        // Requests to stop must be caught before the server says that it is ready.
        let stop = Arc::new(Notify::new());
        let stop_sender = stop.clone();
        platform::watch_stop_requests(move || stop_sender.notify_one())?;
        let ssh = ssh_command(listener.local_addr()?, host);
        let options =
            RegistryOptions { library, load_library, limits, key_files, ssh, time_source, notifier, make_bot: new_bot };
        let registry = Registry::open(folder, options).map_err(|problem| problem.to_string())?;
        Ok(Self { runtime, listener, stop, key, registry: Arc::new(registry) })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    pub fn ssh_command(&self) -> &str {
        &self.registry.shared.ssh
    }

    pub fn fingerprint(&self) -> String {
        self.key.fingerprint(HashAlg::Sha256).to_string()
    }

    /// Serves until the process is told to stop.
    pub fn run(self) {
        let Self { runtime, listener, stop, key, registry } = self;
        let shared = &registry.shared;
        tracing::info!(games = registry.games().len(), players = shared.players.everyone().len(), "serving");
        let timekeeper_registry = registry.clone();
        runtime.spawn_blocking(move || {
            timekeeper_registry.resume();
            Timekeeper::new(timekeeper_registry).run()
        });
        runtime.block_on(accept(listener, stop, Arc::new(config(key)), &registry));
        for hosted in registry.games().iter() {
            hosted.close();
        }
        shared.clock.save(&shared.folder);
        runtime.shutdown_background();
        tracing::info!("stopped, with every game saved");
    }
}

fn ssh_command(address: SocketAddr, host: Option<String>) -> String {
    let ip = address.ip();
    let host = host.unwrap_or_else(|| if ip.is_unspecified() { "HOST".into() } else { ip.to_string() });
    match address.port() {
        22 => format!("ssh {host}"),
        port => format!("ssh -p {port} {host}"),
    }
}

fn config(key: PrivateKey) -> Config {
    Config {
        server_id: SshId::Standard(connection::VERSION.into()),
        keys: vec![key],
        preferred: Preferred {
            key: keys::SIGNATURES.into(),
            // This kind of zlib starts only after the login, so a stranger can make the server inflate nothing.
            compression: [compression::ZLIB_LEGACY, compression::NONE][..].into(),
            ..Preferred::DEFAULT
        },
        methods: [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into(),
        // There is no password to guess, and an agent may offer many keys before the right one.
        auth_rejection_time: Duration::from_millis(50),
        auth_rejection_time_initial: Some(Duration::ZERO),
        max_auth_attempts: 20,
        window_size: 2 * limits::INPUT_BURST as u32,
        event_buffer_size: 2,
        // A player may think for an hour, so only a client that stops answering keepalives is dropped.
        inactivity_timeout: None,
        keepalive_interval: Some(Duration::from_secs(60)),
        keepalive_max: 3,
        ..Config::default()
    }
}

async fn accept(listener: TcpListener, stop: Arc<Notify>, config: Arc<Config>, registry: &Arc<Registry>) {
    let limiter = ConnectionLimiter::new(registry.limits);
    let mut connections = JoinSet::new();
    let mut refusals = JoinSet::new();
    let mut mailboxes = HashMap::new();
    loop {
        let accepted = tokio::select! {
            () = stop.notified() => break,
            Some(_) = refusals.join_next() => continue,
            Some(ended) = connections.join_next_with_id() => {
                mailboxes.remove(&ended.map_or_else(|panic| panic.id(), |(id, ())| id));
                continue;
            }
            accepted = listener.accept() => accepted,
        };
        let (stream, peer) = match accepted {
            Ok(accepted) => accepted,
            // Most likely the process is out of files, which passes as connections end.
            Err(error) => {
                tracing::error!("cannot accept a connection: {error}");
                tokio::time::sleep(Duration::from_millis(200)).await;
                continue;
            }
        };
        match limiter.admit(peer.ip()) {
            Ok(permit) => {
                let _ = stream.set_nodelay(true);
                let mailbox = Arc::new(Mailbox::default());
                let served = connection::serve(registry.clone(), config.clone(), stream, mailbox.clone());
                let task = async move {
                    let ending = served.await;
                    drop(permit);
                    tracing::info!(ending, "disconnected");
                };
                let span = tracing::info_span!("client", %peer, player = tracing::field::Empty);
                mailboxes.insert(connections.spawn(task.instrument(span)).id(), mailbox);
            }
            Err(reason) if refusals.len() < MAX_REFUSALS => {
                tracing::warn!(%peer, reason, "turned away");
                refusals.spawn(connection::refuse(stream, reason));
            }
            Err(_) => {}
        }
    }
    drop(listener);
    tracing::info!(connections = connections.len(), "stopping");
    for mailbox in mailboxes.values() {
        mailbox.close("The server is stopping. Your games are saved.");
    }
    let _ = tokio::time::timeout(GRACE, async { while connections.join_next().await.is_some() {} }).await;
}

/// Locks even a poisoned mutex, so that a panic in one game or session does not spread to the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Text that can neither control a terminal nor start a new line.
fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ")
}

/// Logs the cause, which names the server's files, and returns the message for the player.
fn write_failed(error: io::Error) -> String {
    tracing::error!("{error}");
    format!("The server could not save that ({}), so it has not been done. Tell its host.", error.kind())
}

fn read_failed(game: GameId, cause: impl Display) -> String {
    tracing::error!(%game, "{cause}");
    format!("The save of game {game} cannot be read. The server's log tells its host why.")
}
