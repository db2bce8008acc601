//! A server process on loopback, and a player at a terminal who reaches it with russh's client.
//! The benchmark shares this file.

use std::io::{BufReader, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

use russh::client::{self, Handle, Msg};
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, Preferred, compression};
use serde::Deserialize;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio::task::AbortHandle;

/// Only a test that is failing waits this long.
pub const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Server {
    pub process: Child,
    pub port: u16,
}

impl Server {
    /// Serves `folder/data` on a free port, and logs to `folder/log`.
    pub fn start(program: &Path, folder: &Path, flags: &[&str]) -> Self {
        let log = std::fs::File::options().create(true).append(true).open(folder.join("log")).unwrap();
        let mut command = Command::new(program);
        command.args(["serve", "--json", "--listen", "127.0.0.1:0", "--dir", "data"]).args(flags);
        command.current_dir(folder).env("SALIENT_HOME", "home").stdout(Stdio::piped()).stderr(log);
        let mut server = Self { process: command.spawn().unwrap(), port: 0 };
        let ready = first_value(server.process.stdout.take().unwrap());
        let ready = ready.unwrap_or_else(|| panic!("{}", std::fs::read_to_string(folder.join("log")).unwrap()));
        server.port = ready["listen"].as_str().unwrap().rsplit(':').next().unwrap().parse().unwrap();
        server
    }
}

fn first_value(output: impl Read) -> Option<serde_json::Value> {
    Deserialize::deserialize(&mut serde_json::Deserializer::from_reader(BufReader::new(output))).ok()
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

pub fn key(number: u32) -> PrivateKey {
    Ed25519Keypair::from_seed(&number.to_le_bytes().repeat(8).try_into().unwrap()).into()
}

pub struct AcceptAnyHostKey;

impl client::Handler for AcceptAnyHostKey {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub async fn dial(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// A link that can be made to stop reading while it goes on writing, by aborting the handle.
pub async fn dial_with_brake(port: u16) -> (tokio::io::DuplexStream, AbortHandle) {
    let (mut incoming, mut outgoing) = dial(port).await.into_split();
    let (near, far) = tokio::io::duplex(4096);
    let (mut from_client, mut to_client) = tokio::io::split(far);
    tokio::spawn(async move { tokio::io::copy(&mut from_client, &mut outgoing).await });
    (near, tokio::spawn(async move { tokio::io::copy(&mut incoming, &mut to_client).await }).abort_handle())
}

/// `None` if the key is refused. The client lets the server send `window` bytes ahead.
pub async fn log_in(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    number: u32,
    window: u32,
) -> Option<Handle<AcceptAnyHostKey>> {
    log_in_with(stream, number, client_config(window, false)).await
}

pub fn client_config(window: u32, compresses: bool) -> client::Config {
    let compression = if compresses { compression::ZLIB_LEGACY } else { compression::NONE };
    let preferred = Preferred { compression: vec![compression].into(), ..Preferred::DEFAULT };
    client::Config { window_size: window, preferred, ..Default::default() }
}

pub async fn log_in_with(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    number: u32,
    config: client::Config,
) -> Option<Handle<AcceptAnyHostKey>> {
    let mut handle = client::connect_stream(Arc::new(config), stream, AcceptAnyHostKey).await.unwrap();
    let key = PrivateKeyWithHashAlg::new(Arc::new(key(number)), None);
    handle.authenticate_publickey(format!("player{number}"), key).await.unwrap().success().then_some(handle)
}

/// What OpenSSH allows.
pub const WINDOW: u32 = 2 << 20;

pub struct Terminal {
    pub channel: Channel<Msg>,
    pub parser: vt100::Parser,
    /// All that came on standard error.
    pub last_words: String,
    _connection: Handle<AcceptAnyHostKey>,
}

impl Terminal {
    pub async fn on(connection: Handle<AcceptAnyHostKey>, (columns, rows): (u16, u16)) -> Self {
        let channel = connection.channel_open_session().await.unwrap();
        channel.request_pty(false, "xterm-256color", columns.into(), rows.into(), 0, 0, &[]).await.unwrap();
        channel.request_shell(false).await.unwrap();
        let parser = vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        Self { channel, parser, last_words: String::new(), _connection: connection }
    }

    pub async fn press(&self, keys: &str) {
        // Only a read notices that the connection has ended. A write that is waiting for room would wait for ever.
        let _ = tokio::time::timeout(TIMEOUT / 6, self.channel.data_bytes(keys.to_owned())).await;
    }

    pub fn text(&self) -> String {
        self.parser.screen().contents()
    }

    /// Shows the next packet of output, and gives its length; or `None` once the connection has ended.
    pub async fn receive(&mut self) -> Option<usize> {
        let message = self.channel.wait().await;
        self.show(message).await
    }

    /// Takes a message from the channel. As a terminal does, it answers when it is asked where its cursor is.
    pub async fn show(&mut self, message: Option<ChannelMsg>) -> Option<usize> {
        match message? {
            ChannelMsg::Data { data } => {
                self.parser.process(&data);
                for _ in 0..data.windows(4).filter(|bytes| bytes == b"\x1b[6n").count() {
                    self.press("\x1b[1;2R").await;
                }
                return Some(data.len());
            }
            ChannelMsg::ExtendedData { data, .. } => self.last_words += &String::from_utf8_lossy(&data),
            _ => {}
        }
        Some(0)
    }

    /// Reads until the screen satisfies `shows`; or gives `None` if the connection ends first.
    pub async fn until(&mut self, shows: impl Fn(&str) -> bool) -> Option<()> {
        while !shows(&self.text()) {
            let received = tokio::time::timeout(TIMEOUT, self.receive()).await;
            received.unwrap_or_else(|_| panic!("the screen stays at:\n{}", self.text()))?;
        }
        Some(())
    }

    /// Presses keys, and waits for words.
    pub async fn press_and_wait(&mut self, keys: &str, words: &str) {
        self.press(keys).await;
        let seen = self.until(|text| text.contains(words)).await;
        assert!(seen.is_some(), "it ended before {words:?}, with {:?} at:\n{}", self.last_words, self.text());
    }
}
