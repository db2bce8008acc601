//! Limits on what one client may use of the server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::lock;

/// The largest screen that is drawn, in columns and rows.
pub const WINDOW: (u16, u16) = (320, 100);
/// The bytes of input allowed each second, and in one burst. A held key sends about a hundred a second.
pub const INPUT_RATE: usize = 2048;
pub const INPUT_BURST: usize = 64 * 1024;
/// The same for all that is read from a connection, as it is on the wire. Each key takes a packet of about 50 bytes.
pub const WIRE_RATE: usize = 16 * 1024;
pub const WIRE_BURST: usize = 128 * 1024;

/// The limits that the host may change.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct ServerLimits {
    /// Connections at once
    #[arg(long = "max-connections", value_name = "N", default_value = "256")]
    pub connections: NonZeroUsize,
    /// Connections at once from one address
    #[arg(long = "max-per-address", value_name = "N", default_value = "16")]
    pub per_address: NonZeroUsize,
    /// Players that the server keeps
    #[arg(long = "max-players", value_name = "N", default_value = "1000")]
    pub players: NonZeroUsize,
    /// Games on one player's list, finished or not
    #[arg(long = "max-games", value_name = "N", default_value = "30")]
    pub games: NonZeroUsize,
    /// Screens that play the effects of moves and fights at once; the others show only the results
    #[arg(long = "max-effects", value_name = "N", default_value = "12")]
    pub effects: u16,
    /// Time to log in and ask for a screen
    #[arg(long = "handshake-seconds", value_name = "N", default_value = "60", value_parser = seconds)]
    pub handshake: Duration,
    /// Time that a client may leave its output unread
    #[arg(long = "stall-seconds", value_name = "N", default_value = "60", value_parser = seconds)]
    pub stall: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let count = text.parse().ok().filter(|count| (1..=86_400).contains(count));
    count.map(Duration::from_secs).ok_or("give a whole number from 1 to 86400")
}

/// Counts connections.
pub struct ConnectionLimiter {
    limits: ServerLimits,
    counts: Arc<Mutex<HashMap<IpAddr, usize>>>,
}

/// Counts as one connection until it is dropped.
pub struct ConnectionPermit {
    origin: IpAddr,
    counts: Arc<Mutex<HashMap<IpAddr, usize>>>,
}

impl ConnectionLimiter {
    pub fn new(limits: ServerLimits) -> Self {
        Self { limits, counts: Arc::default() }
    }

    pub fn admit(&self, address: IpAddr) -> Result<ConnectionPermit, String> {
        // One household has a whole /64 of IPv6.
        let origin = match address.to_canonical() {
            IpAddr::V6(address) => IpAddr::V6(Ipv6Addr::from_bits(address.to_bits() >> 64 << 64)),
            address => address,
        };
        let mut inside = lock(&self.counts);
        let ServerLimits { connections, per_address, .. } = self.limits;
        if inside.values().sum::<usize>() >= connections.get() {
            return Err(format!("This server is full: its limit of connections is {connections}. Try again later."));
        }
        let count = inside.entry(origin).or_default();
        if *count >= per_address.get() {
            return Err(format!("This server's limit of connections from one address is {per_address}. Close one."));
        }
        *count += 1;
        Ok(ConnectionPermit { origin, counts: self.counts.clone() })
    }
}

impl Drop for ConnectionPermit {
    fn drop(&mut self) {
        lock(&self.counts).retain(|origin, count| {
            *count -= usize::from(*origin == self.origin);
            *count > 0
        });
    }
}

/// How much input a connection may still send.
pub struct InputAllowance {
    /// In bytes a second.
    rate: f64,
    burst: f64,
    bytes: f64,
    updated: Instant,
}

impl InputAllowance {
    pub fn new(rate: usize, burst: usize, now: Instant) -> Self {
        Self { rate: rate as f64, burst: burst as f64, bytes: burst as f64, updated: now }
    }

    /// Returns false if the allowance is used up.
    pub fn spend(&mut self, bytes: usize, now: Instant) -> bool {
        let earned = (now - self.updated).as_secs_f64() * self.rate;
        self.bytes = (self.bytes + earned).min(self.burst) - bytes as f64;
        self.updated = now;
        self.bytes >= 0.0
    }
}
