//! One connection from first byte to last, with a deadline on everything that the client could drag out.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;
use std::time::Duration;

use russh::keys::ssh_encoding::Encode;
use russh::server::{Config, Handle, Msg};
use russh::{ChannelWriteHalf, Disconnect};
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::client_thread::{self, ClientInfo, ClientOutput};
use super::exec::{self, ExecOutput};
use super::key_access::Login;
use super::mailbox::Mailbox;
use super::protocol::{OpenedSession, SessionRequest, SshHandler};
use super::registry::Registry;
use super::throttled_stream::ThrottledStream;

pub const VERSION: &str = "SSH-2.0-salient";
/// How long a client has to disconnect after the last output.
const LINGER: Duration = Duration::from_secs(2);
/// Output is sent in chunks, each with the whole stall limit, so that a slow link is not mistaken for a dead one.
const CHUNK_BYTES: usize = 16 * 1024;
const BUSY: &str = "The server is too busy. Try again later.";

/// Ends a session when its connection ends, for whatever reason.
struct CloseOnDrop(Arc<Mailbox>);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        self.0.close("The connection was lost.");
    }
}

/// Serves a connection, and returns how it ended, for the log.
pub async fn serve(registry: Arc<Registry>, config: Arc<Config>, stream: TcpStream, mailbox: Arc<Mailbox>) -> String {
    let _close_on_drop = CloseOnDrop(mailbox.clone());
    let deadline = Instant::now() + registry.limits.handshake;
    let (opening, opened) = oneshot::channel();
    let client = SshHandler::new(registry.clone(), mailbox.clone(), opening);
    let stream = ThrottledStream::new(stream);
    let (handle, session) = match timeout_at(deadline, russh::server::start_stream(config, stream, client)).await {
        Ok(Ok(started)) => started,
        Ok(Err(error)) => return error.to_string(),
        Err(_) => return "it did not speak SSH in time".into(),
    };
    let mut session = std::pin::pin!(session);
    let served = async {
        match timeout_at(deadline, opened).await {
            Ok(Ok(opened)) => serve_request(&registry, opened, &mailbox).await,
            Ok(Err(_)) => std::future::pending().await,
            Err(_) => too_slow(&handle, registry.limits.handshake).await,
        }
    };
    let ending = tokio::select! {
        ended = &mut session => return ended.map_or_else(|error| error.to_string(), |()| "it hung up".into()),
        ending = served => ending,
    };
    // The last output has only been queued, so the session must run on to send it.
    let _ = timeout(LINGER, session).await;
    ending
}

async fn too_slow(handle: &Handle, limit: Duration) -> String {
    let reason = format!("This server allows {} s to log in and ask for a screen.", limit.as_secs());
    tokio::select! {
        _ = handle.disconnect(Disconnect::ByApplication, reason.clone(), String::new()) => {}
        () = sleep(LINGER) => {}
    }
    reason
}

async fn serve_request(registry: &Arc<Registry>, opened: OpenedSession, mailbox: &Arc<Mailbox>) -> String {
    let OpenedSession { channel, purpose, has_terminal } = opened;
    let client_channel = ClientChannel { channel, has_terminal, stall: registry.limits.stall };
    let served = match purpose {
        SessionRequest::Screen(client) => relay(registry, client, mailbox, &client_channel).await,
        SessionRequest::Refused(reason) => client_channel.finish(&[], Some(reason)).await,
        SessionRequest::Exec(login, command) => answer_command(registry, login, command, &client_channel).await,
    };
    served.unwrap_or_else(|Stalled| format!("it left its output unread for {} s", client_channel.stall.as_secs()))
}

async fn answer_command(
    registry: &Arc<Registry>,
    login: Login,
    command: String,
    client_channel: &ClientChannel,
) -> Result<String, Stalled> {
    // What follows `link` is a secret, so only the start of an admin's command is logged beyond its first word.
    let words = if login.is_admin && command.starts_with("admin ") { 4 } else { 1 };
    let start = command.split_whitespace().take(words).collect::<Vec<_>>().join(" ");
    tracing::info!(command = ?start.chars().take(40).collect::<String>(), "command");

    let registry = registry.clone();
    let span = tracing::Span::current();
    let answer = tokio::task::spawn_blocking(move || span.in_scope(|| exec::run(&registry, &login, &command)));
    match answer.await.unwrap_or_else(|_| Err(BUSY.into())) {
        Ok(ExecOutput::Text(bytes)) => client_channel.finish(&client_channel.with_line_ends(&bytes), None).await,
        Ok(ExecOutput::Binary(_)) if client_channel.has_terminal => {
            let reason = "A terminal would spoil the archive. Run ssh with -T, and send its output to a file.";
            client_channel.finish(&[], Some(reason.into())).await
        }
        Ok(ExecOutput::Binary(file)) => client_channel.send_file(file).await,
        Err(reason) => client_channel.finish(&[], Some(reason)).await,
    }
}

/// Runs the client's session on a thread of its own, and sends what it draws.
async fn relay(
    registry: &Arc<Registry>,
    client: ClientInfo,
    mailbox: &Arc<Mailbox>,
    client_channel: &ClientChannel,
) -> Result<String, Stalled> {
    let (output, mut drawn) = mpsc::unbounded_channel();
    let registry = registry.clone();
    let own = mailbox.clone();
    let span = tracing::Span::current();
    let run = move || span.in_scope(|| client_thread::run(&registry, client, &own, &output));
    if let Err(error) = std::thread::Builder::new().name("screen".into()).spawn(run) {
        tracing::error!("cannot start a thread: {error}");
    }
    loop {
        match drawn.recv().await {
            Some(ClientOutput::Frame(frame)) => client_channel.send(&frame).await?,
            Some(ClientOutput::End(bytes, reason)) => return client_channel.finish(&bytes, reason).await,
            None => return client_channel.finish(&[], Some(BUSY.into())).await,
        }
        mailbox.post(|post| post.sent = true);
    }
}

struct ClientChannel {
    channel: ChannelWriteHalf<Msg>,
    has_terminal: bool,
    stall: Duration,
}

struct Stalled;

impl ClientChannel {
    /// A terminal in raw mode needs a carriage return before each line feed, and a file or a pipe must get none.
    fn with_line_ends(&self, text: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(text.len());
        for &byte in text {
            if byte == b'\n' && self.has_terminal && bytes.last() != Some(&b'\r') {
                bytes.push(b'\r');
            }
            bytes.push(byte);
        }
        bytes
    }

    /// Applies the stall limit to a write. A write that fails outright is ignored here, since the SSH session then ends
    /// with the cause.
    async fn with_timeout<T>(&self, write: impl Future<Output = T>) -> Result<(), Stalled> {
        timeout(self.stall, write).await.map(drop).map_err(|_| Stalled)
    }

    async fn send(&self, bytes: &[u8]) -> Result<(), Stalled> {
        for piece in bytes.chunks(CHUNK_BYTES) {
            self.with_timeout(self.channel.data_bytes(piece.to_vec())).await?;
        }
        Ok(())
    }

    /// Sends a file a chunk at a time, since it may be too large to hold in memory, and then the exit status.
    async fn send_file(&self, mut file: File) -> Result<String, Stalled> {
        let mut chunk = vec![0; CHUNK_BYTES];
        loop {
            match tokio::task::block_in_place(|| file.read(&mut chunk)) {
                Ok(0) => return self.finish(&[], None).await,
                Ok(count) => self.send(&chunk[..count]).await?,
                Err(error) => return self.finish(&[], Some(format!("The archive is cut short: {error}"))).await,
            }
        }
    }

    /// Sends the last bytes, then any refusal to the client's standard error, and the exit status.
    async fn finish(&self, bytes: &[u8], refusal: Option<String>) -> Result<String, Stalled> {
        self.send(bytes).await?;
        if let Some(refusal) = &refusal {
            let text = self.with_line_ends(format!("{refusal}\n").as_bytes());
            self.with_timeout(self.channel.extended_data_bytes(1, text)).await?;
        }
        self.with_timeout(self.channel.exit_status(refusal.is_some().into())).await?;
        self.with_timeout(self.channel.eof()).await?;
        self.with_timeout(self.channel.close()).await?;
        let first_line = refusal.as_deref().and_then(|refusal| refusal.lines().next());
        Ok(first_line.unwrap_or("done").into())
    }
}

/// Refuses a connection before any key exchange, which would cost the work that the limits are there to save.
/// The packet is that of RFC 4253, sections 6 and 11.1, and `ssh` prints its reason.
pub async fn refuse(mut stream: TcpStream, reason: String) {
    const DISCONNECT: u8 = 1;
    let mut payload = vec![DISCONNECT];
    let code = Disconnect::TooManyConnections as u32;
    let _ = code.encode(&mut payload).and(reason.encode(&mut payload)).and("".encode(&mut payload));
    // The length, the padding's length, the payload and at least four bytes of padding make a multiple of eight.
    let padding = 4 + (8 - (payload.len() + 9) % 8) % 8;
    let length = (1 + payload.len() + padding) as u32;
    let bytes =
        [VERSION.as_bytes(), b"\r\n", &length.to_be_bytes(), &[padding as u8], &payload, &vec![0; padding]].concat();
    // Closing while the client's greeting is unread would reset the connection, and the reason would be lost.
    let said = async { stream.write_all(&bytes).await.and(tokio::io::copy(&mut stream, &mut tokio::io::sink()).await) };
    let _ = timeout(LINGER, said).await;
}
