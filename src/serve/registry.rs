//! All the server's games. A player reaches a game of theirs only through `game_of`.
//!
//! What may be done with them is in `offers`, `game_actions`, `listings`, `spectating` and `accounts`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::clock::{ServerClock, TimeSource};
use super::effect_limiter::EffectLimiter;
use super::folder::{self, DataFolder};
use super::game_meta::GameMeta;
use super::hosted_game::HostedGame;
use super::key_access::KeyFiles;
use super::limits::ServerLimits;
use super::link_codes::LinkCodes;
use super::lobby_messages::LobbyMessages;
use super::notifier::Notifier;
use super::players::{PlayerId, Players};
use super::presence::Presence;
use super::results::Results;
use super::{BotFactory, LibraryLoader, ServerShared, lock};
use crate::content::{Diagnostic, Library};
use crate::game::Side;
use crate::save::WarCache;
use crate::ui::screens::lobby::GameId;

pub struct RegistryOptions {
    pub library: Library,
    pub load_library: LibraryLoader,
    pub limits: ServerLimits,
    pub key_files: KeyFiles,
    pub ssh: String,
    pub time_source: TimeSource,
    pub notifier: Option<Notifier>,
    pub make_bot: BotFactory,
}

pub struct Registry {
    pub shared: Arc<ServerShared>,
    pub limits: ServerLimits,
    pub key_files: KeyFiles,
    pub messages: LobbyMessages,
    pub link_codes: LinkCodes,
    /// Each backup takes room on the disk while it is made, so they are made one at a time.
    pub backing_up: Mutex<()>,
    /// Held while the second game of a pair is looked for and made, so that there is only one.
    pub pairing: Mutex<()>,
    library: Mutex<Arc<Library>>,
    load_library: LibraryLoader,
    games: Mutex<BTreeMap<GameId, Arc<HostedGame>>>,
    last_game: AtomicU32,
}

impl Registry {
    pub fn open(folder: DataFolder, options: RegistryOptions) -> Result<Self, Diagnostic> {
        let RegistryOptions { library, load_library, limits, key_files, ssh, time_source, notifier, make_bot } =
            options;
        let game_numbers = folder.numbers(folder::GAMES)?;
        let metas = read_games(&folder, &game_numbers);
        let results = Results::read(&folder)?;
        let messages = LobbyMessages::read(&folder)?;

        let in_files = game_numbers.into_iter().chain(folder.numbers(folder::SAVES)?).map(GameId);
        // The other game of a pair may have been deleted, and a new game with its number would be taken for it.
        let in_pairs = metas.values().filter_map(|meta| meta.paired_with);
        let last_game = in_files.chain(in_pairs).chain(results.current().highest_game()).max().map_or(0, |game| game.0);
        let in_games = metas.values().flat_map(|meta| &meta.chairs).filter_map(|slot| slot.holder.person());
        let in_chat = messages.current().chat.iter().map(|line| line.player).max();
        let highest_player = in_games.chain(in_chat).chain(results.current().highest_player()).max();
        let latest_time = metas.values().map(|meta| meta.turn_began).max().unwrap_or_default();

        let players = Players::read(&folder, highest_player)?;
        let clock = ServerClock::open(&folder, time_source, latest_time)?;
        folder.raise_format()?;
        let presence = Presence::default();
        let shared = Arc::new(ServerShared {
            folder,
            players,
            presence,
            results,
            clock,
            notifier,
            wars: WarCache::default(),
            effects: EffectLimiter::new(limits.effects),
            ssh,
            make_bot,
        });
        let games = metas.into_iter().map(|(id, meta)| (id, HostedGame::new(id, shared.clone(), meta))).collect();
        Ok(Self {
            shared,
            limits,
            key_files,
            messages,
            link_codes: LinkCodes::default(),
            backing_up: Mutex::default(),
            pairing: Mutex::default(),
            library: Mutex::new(Arc::new(library)),
            load_library,
            games: Mutex::new(games),
            last_game: last_game.into(),
        })
    }

    /// For a server that is starting. Finishes whatever a crash left half done, and lets the computer play on.
    pub fn resume(&self) {
        for hosted in self.games() {
            hosted.resume();
            hosted.count_result();
            // A failure is in the log, and is tried again at the next start.
            let _ = self.begin_second_of_pair(&hosted);
        }
    }

    pub fn library(&self) -> Arc<Library> {
        lock(&self.library).clone()
    }

    /// Reads the mods again. If they do not load, nothing changes.
    pub fn reload_library(&self) -> Result<Arc<Library>, String> {
        let library = Arc::new((self.load_library)()?);
        *lock(&self.library) = library.clone();
        self.shared.presence.wake_lobbies();
        tracing::info!("reloaded the mods");
        Ok(library)
    }

    pub fn games(&self) -> Vec<Arc<HostedGame>> {
        lock(&self.games).values().cloned().collect()
    }

    pub fn game(&self, game: GameId) -> Option<Arc<HostedGame>> {
        lock(&self.games).get(&game).cloned()
    }

    /// A game on the player's list, and their side in it. Another player's game gives the same error as one that does
    /// not exist.
    pub fn game_of(&self, player: PlayerId, game: GameId) -> Result<(Arc<HostedGame>, Side), String> {
        let hosted = self.game(game);
        let side = hosted.as_ref().and_then(|hosted| hosted.read_meta(|meta| meta.side_of(player)));
        hosted.zip(side).ok_or_else(|| format!("You have no game {game}."))
    }

    /// The path of the save of one of the player's games. It holds the seed and both armies, so it is refused until the
    /// game is over.
    pub fn finished_save(&self, player: PlayerId, game: GameId) -> Result<PathBuf, String> {
        let (hosted, _) = self.game_of(player, game)?;
        hosted.finished_save()
    }

    pub fn new_game_id(&self) -> GameId {
        GameId(self.last_game.fetch_add(1, Ordering::Relaxed).wrapping_add(1))
    }

    pub fn insert(&self, id: GameId, meta: GameMeta) {
        lock(&self.games).insert(id, HostedGame::new(id, self.shared.clone(), meta));
    }

    /// Takes a game off the player's list, if it is over or nobody has joined it.
    pub fn remove(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (hosted, side) = self.game_of(player, game)?;
        let meta = hosted.update_meta(|meta| {
            if meta.is_being_played() {
                return Err(format!("Game {game} is being played."));
            }
            meta.chairs[side].removed = true;
            Ok(())
        })?;
        if meta.open_side().is_some() {
            self.shared.announcer(game, &meta).tell(side.enemy(), "the offer is withdrawn.");
        }
        if meta.is_abandoned() {
            lock(&self.games).remove(&game);
            tracing::info!(%game, "deleted");
        }
        Ok(())
    }
}

fn read_games(folder: &DataFolder, numbers: &[u32]) -> BTreeMap<GameId, GameMeta> {
    let mut metas = BTreeMap::new();
    for id in numbers.iter().copied().map(GameId) {
        match folder::read(&folder.game_meta(id)) {
            Ok(meta) => {
                metas.insert(id, meta);
            }
            // One damaged game is no reason to keep everyone out.
            Err(problem) => tracing::error!(game = %id, "left out: {problem}"),
        }
    }
    metas
}
