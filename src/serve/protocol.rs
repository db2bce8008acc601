//! What a client may ask for: a login by key, and one session, for a screen or a command. All else is refused.
//!
//! These calls hold up their connection, so they hand all work to other threads.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use russh::keys::{Algorithm, PublicKey};
use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, ChannelWriteHalf, MethodKind, Pty};
use tokio::sync::oneshot;

use super::client_thread::ClientInfo;
use super::key_access::{self, KeyLists, Login};
use super::keys;
use super::limits::{INPUT_BURST, INPUT_RATE, InputAllowance};
use super::mailbox::{ClientWindow, Mailbox};
use super::registry::Registry;
use crate::ui::Capabilities;

/// The variables that say what a terminal can show.
const VARIABLES: [&str; 5] = ["COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];
/// What a change of size counts for against the input limit.
const RESIZE_BYTES: usize = 16;

pub enum SessionRequest {
    Screen(ClientInfo),
    Exec(Login, String),
    Refused(String),
}

pub struct OpenedSession {
    pub channel: ChannelWriteHalf<Msg>,
    pub purpose: SessionRequest,
    /// The client asked for a terminal, and so has put its own in raw mode.
    pub has_terminal: bool,
}

/// Why a key was refused. If a client offers several, it is told the reason that comes first here.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum KeyRejection {
    Banned,
    SignedWithSha1,
    /// With what to tell its owner.
    NotInvited(String),
    UnsupportedKey,
}

pub struct SshHandler {
    registry: Arc<Registry>,
    mailbox: Arc<Mailbox>,
    /// Read once for each connection.
    key_lists: Option<KeyLists>,
    rejection: Option<KeyRejection>,
    /// With the name that was given to `ssh`.
    login: Option<(Login, String)>,
    channel: Option<ChannelWriteHalf<Msg>>,
    /// Taken when the session has said what it is for.
    opened: Option<oneshot::Sender<OpenedSession>>,
    size: Option<ClientWindow>,
    variables: BTreeMap<&'static str, String>,
    allowance: InputAllowance,
}

type HandlerResult = Result<(), russh::Error>;

impl SshHandler {
    pub fn new(registry: Arc<Registry>, mailbox: Arc<Mailbox>, opened: oneshot::Sender<OpenedSession>) -> Self {
        Self {
            registry,
            mailbox,
            key_lists: None,
            rejection: None,
            login: None,
            channel: None,
            opened: Some(opened),
            size: None,
            variables: BTreeMap::new(),
            allowance: InputAllowance::new(INPUT_RATE, INPUT_BURST, Instant::now()),
        }
    }

    async fn login_of(&mut self, key: &PublicKey) -> Login {
        if self.key_lists.is_none() {
            let registry = self.registry.clone();
            self.key_lists = tokio::task::spawn_blocking(move || registry.key_files.read()).await.ok();
        }
        let lists = self.key_lists.as_ref();
        Login {
            key: key.clone(),
            is_invited: lists.is_some_and(|lists| lists.is_invited(key)),
            is_admin: lists.is_some_and(|lists| lists.is_admin(key)),
        }
    }

    async fn check_key(&mut self, key: &PublicKey, signature: &Algorithm) -> Auth {
        let login = self.login_of(key).await;
        let rejection = if !keys::is_supported(key) {
            KeyRejection::UnsupportedKey
        } else if !login.is_admin && self.registry.shared.players.is_key_banned(key) {
            KeyRejection::Banned
        } else if !login.is_admin && !login.is_invited {
            KeyRejection::NotInvited(key_access::not_invited(key))
        } else if !keys::SIGNATURES.contains(signature) {
            KeyRejection::SignedWithSha1
        } else {
            return Auth::Accept;
        };
        tracing::info!(key = keys::fingerprint(key), "key refused");
        // Of two keys that are not invited, the first is the one that the client prefers.
        let is_repeat =
            matches!((&self.rejection, &rejection), (Some(KeyRejection::NotInvited(_)), KeyRejection::NotInvited(_)));
        if !is_repeat && self.rejection.as_ref().is_none_or(|earlier| rejection < *earlier) {
            self.rejection = Some(rejection);
        }
        Auth::reject()
    }

    fn open(
        &mut self,
        id: ChannelId,
        session: &mut Session,
        purpose: impl FnOnce(&Self, Login, String) -> SessionRequest,
    ) -> HandlerResult {
        let (Some(channel), Some(opened), Some((login, user))) =
            (self.channel.take(), self.opened.take(), self.login.take())
        else {
            return session.channel_failure(id);
        };
        // If nobody is listening, the connection is being closed.
        let _ = opened.send(OpenedSession {
            channel,
            purpose: purpose(self, login, user),
            has_terminal: self.size.is_some(),
        });
        session.channel_success(id)
    }

    /// Whether this many more bytes of input are allowed. If not, the session is ended.
    fn allow_input(&mut self, bytes: usize) -> bool {
        let is_within = self.allowance.spend(bytes, Instant::now());
        if !is_within {
            self.close_for_flooding();
        }
        is_within
    }

    fn close_for_flooding(&self) {
        self.mailbox
            .close(&format!("Too much input: this server takes {INPUT_RATE} bytes a second. Your games are saved."));
    }
}

impl Handler for SshHandler {
    type Error = russh::Error;

    async fn auth_publickey_offered(&mut self, _: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Self::Error> {
        Ok(self.check_key(offer.public_key, offer.algorithm).await)
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Self::Error> {
        let answer = self.check_key(key.public_key, key.algorithm).await;
        if answer == Auth::Accept {
            tracing::info!(key = %keys::fingerprint(key.public_key), "logged in");
            self.login = Some((self.login_of(key.public_key).await, user.into()));
        }
        Ok(answer)
    }

    /// A client tries this when it has no key left. It admits nobody, and only explains why the keys failed.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth, Self::Error> {
        if response.is_some() {
            let proceed_with_methods = Some([MethodKind::PublicKey][..].into());
            return Ok(Auth::Reject { proceed_with_methods, partial_success: false });
        }
        let advice = match &self.rejection {
            Some(KeyRejection::SignedWithSha1) => {
                "Your SSH client signs your RSA key with SHA-1, which this server does not \
                accept. Use a newer client, or make a key with ssh-keygen -t ed25519."
                    .into()
            }
            Some(KeyRejection::Banned) => key_access::BANNED.into(),
            Some(KeyRejection::NotInvited(advice)) => advice.clone(),
            Some(KeyRejection::UnsupportedKey) => {
                format!("Your key must be {}. Make one with ssh-keygen -t ed25519.", keys::KINDS)
            }
            // A client that can sign only with SHA-1 may hold its key back, having been told that it is not accepted.
            None => {
                "Salient knows a player by their SSH key, and your client offered none. Make one with ssh-keygen -t \
                ed25519. If you have an RSA key, your client must sign it with SHA-2, not SHA-1."
                    .into()
            }
        };
        Ok(Auth::Partial { name: "".into(), instructions: advice.into(), prompts: Cow::Borrowed(&[]) })
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> HandlerResult {
        // A reply that is dropped is a refusal, which is also what every other kind of channel gets.
        if self.channel.is_none() && self.opened.is_some() {
            self.channel = Some(channel.split().1);
            reply.accept().await;
        }
        Ok(())
    }

    async fn channel_close(&mut self, _: ChannelId, _: &mut Session) -> HandlerResult {
        self.mailbox.close("The session was closed.");
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        width: u32,
        height: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> HandlerResult {
        self.size = Some(ClientWindow { cells: (columns, rows), pixels: (width, height) });
        self.variables.insert("TERM", term.into());
        session.channel_success(id)
    }

    async fn env_request(&mut self, id: ChannelId, name: &str, value: &str, session: &mut Session) -> HandlerResult {
        let Some(name) = VARIABLES.into_iter().find(|&known| known == name) else { return session.channel_failure(id) };
        self.variables.insert(name, value.into());
        session.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> HandlerResult {
        self.open(id, session, |client, login, user| match client.size {
            _ if let Err(reason) = client.registry.check_may_play(&login) => SessionRequest::Refused(reason),
            Some(_) if client.variables.get("TERM").is_some_and(|term| term == "dumb") => {
                SessionRequest::Refused("Salient needs a terminal that can move its cursor, and TERM is `dumb`.".into())
            }
            Some(size) => {
                let terminal = Capabilities::detect(|name| client.variables.get(name).cloned());
                SessionRequest::Screen(ClientInfo { key: login.key, login: user, terminal, size })
            }
            None => SessionRequest::Refused("Salient needs a terminal: run ssh from one, or with -t.".into()),
        })
    }

    async fn exec_request(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> HandlerResult {
        self.open(id, session, |_, login, _| SessionRequest::Exec(login, String::from_utf8_lossy(command).into()))
    }

    async fn subsystem_request(&mut self, id: ChannelId, _: &str, session: &mut Session) -> HandlerResult {
        session.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> HandlerResult {
        session.channel_failure(id)
    }

    async fn window_change_request(
        &mut self,
        _: ChannelId,
        columns: u32,
        rows: u32,
        width: u32,
        height: u32,
        _: &mut Session,
    ) -> HandlerResult {
        if self.allow_input(RESIZE_BYTES) {
            self.mailbox
                .post(|post| post.size = Some(ClientWindow { cells: (columns, rows), pixels: (width, height) }));
        }
        Ok(())
    }

    async fn data(&mut self, _: ChannelId, typed: &[u8], _: &mut Session) -> HandlerResult {
        let has_room = |post: &mut super::mailbox::PendingInput| {
            (post.typed.len() + typed.len() <= INPUT_BURST).then(|| post.typed.extend(typed)).is_some()
        };
        if self.allow_input(typed.len()) && !self.mailbox.post(has_room) {
            self.close_for_flooding();
        }
        Ok(())
    }
}
