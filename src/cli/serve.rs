//! `salient serve`.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use serde::Serialize;
use tracing::Level;

use super::{CliError, GlobalOptions, output};
use crate::content::{Diagnostics, Library};
use crate::serve::{Server, ServerLimits, ServerOptions};
use crate::store::Home;

/// Host games over SSH
#[derive(clap::Args)]
pub struct ServeArgs {
    /// The address and port; 0.0.0.0:2222 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:2222", value_parser = address)]
    listen: SocketAddr,
    /// Where to keep the host key, players and games, if not beside your own saves
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    /// Admit only the public keys in this file
    #[arg(long, value_name = "FILE")]
    authorized_keys: Option<PathBuf>,
    /// Let the public keys in this file run `ssh HOST admin`
    #[arg(long, value_name = "FILE")]
    admin_keys: Option<PathBuf>,
    /// Run this, with JSON on its input, when an absent player gets the move or is short of time
    #[arg(long, value_name = "PROGRAM")]
    notify: Option<PathBuf>,
    /// For tests: take the time from this file, which holds a number of seconds
    #[arg(long, value_name = "FILE", hide = true)]
    clock_file: Option<PathBuf>,
    /// The name by which players reach this machine, for the commands that are shown to them
    #[arg(long, value_name = "NAME")]
    host: Option<String>,
    /// How much to log to standard error: error, warn, info, or debug for every order
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log: Level,
    #[command(flatten)]
    limits: ServerLimits,
}

#[derive(Serialize)]
struct ServerReady {
    listen: SocketAddr,
    ssh: String,
    host_key: String,
    dir: String,
    /// Whether any key is admitted.
    open: bool,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    found.ok_or("give an address and a port, such as 127.0.0.1:2222, 0.0.0.0:2222 or [::]:2222")
}

pub fn run(args: ServeArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let folder = args.dir.map_or_else(|| Home::locate().map(|home| home.server()), Ok)?;
    let library = options.open_library()?;
    // Players are not shown these, since a warning may tell where a hidden unit stands.
    output::warn(&library.warnings_with_scenarios());
    library.catalog()?;
    // A failure to write the log must not stop any game.
    let log = tracing_subscriber::fmt().with_writer(std::io::stderr).log_internal_errors(false);
    log.with_target(false).with_max_level(args.log).init();
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));

    let dir = folder.display().to_string();
    let open = args.authorized_keys.is_none();
    let ServeArgs { listen, host, authorized_keys, admin_keys, notify, clock_file, limits, .. } = args;
    let mods = options.mod_folders()?;
    let server = Server::open(ServerOptions {
        listen,
        host,
        folder,
        authorized_keys,
        admin_keys,
        notify,
        clock_file,
        library,
        load_library: Box::new(move || reload_library(&mods).map_err(|problems| problems.to_string())),
        limits,
    })?;
    let ready = ServerReady {
        listen: server.address()?,
        ssh: server.ssh_command().into(),
        host_key: server.fingerprint(),
        dir,
        open,
    };
    options.report(&ready, ready_text)?;
    server.run();
    Ok(())
}

/// A running server keeps its battles unless every one of the new ones loads.
fn reload_library(mods: &[PathBuf]) -> Result<Library, Diagnostics> {
    let library = Library::open_for_player(mods, Home::locate_mods().as_deref())?;
    library.catalog()?;
    for id in library.scenario_ids() {
        library.scenario(id.as_str())?;
    }
    Ok(library)
}

fn ready_text(ServerReady { listen, ssh, host_key, dir, open }: &ServerReady) -> String {
    let reach = match (listen.ip().is_loopback(), open) {
        (true, _) => format!("Only this machine can connect: --listen 0.0.0.0:{} lets others in.", listen.port()),
        (false, true) => "Anyone who can reach this port can play: --authorized-keys FILE admits only some.".into(),
        (false, false) => "Only the keys in the authorized keys file are admitted.".into(),
    };
    format!(
        "Salient is serving on {listen}. Join with:\n\n    {ssh}\n\nHost key  {host_key}\nData      {dir}\n{reach}\nCtrl-C stops it."
    )
}
