//! All the server's games and players, and what a player may do with them. A player reaches a game of theirs only
//! through `game_of`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::game_meta::{GameMeta, SlotHolder};
use super::hosted_game::HostedGame;
use super::limits::ServerLimits;
use super::players::{PlayerId, Players};
use super::{ServerShared, folder, lock, write_failed};
use crate::content::{Diagnostic, Library, War};
use crate::game::Side;
use crate::player::Player;
use crate::save::{Record, SaveFile, SaveHeader};
use crate::sort::StableSort;
use crate::ui::screens::lobby::{GameId, GameListing, GameResult, GameStatus, LobbyData, Opponent};

pub struct Registry {
    pub shared: Arc<ServerShared>,
    pub library: Library,
    pub players: Players,
    pub limits: ServerLimits,
    /// The file of the keys that are admitted, if not all are.
    pub authorized_keys: Option<PathBuf>,
    /// The `ssh` command that reaches this server.
    pub ssh: String,
    games: Mutex<BTreeMap<GameId, Arc<HostedGame>>>,
    last_game: AtomicU32,
}

impl Registry {
    pub fn open(
        shared: ServerShared,
        library: Library,
        limits: ServerLimits,
        authorized_keys: Option<PathBuf>,
        ssh: String,
    ) -> Result<Self, Diagnostic> {
        let shared = Arc::new(shared);
        let mut games_by_id = BTreeMap::new();
        let mut highest_player = None;
        let games = shared.folder.numbers(folder::GAMES)?;
        for id in games.iter().copied().map(GameId) {
            // One damaged game is no reason to keep everyone out.
            match folder::read::<GameMeta>(&shared.folder.game_meta(id)) {
                Ok(meta) => {
                    for slot in &meta.chairs {
                        if let SlotHolder::Player(player) | SlotHolder::Invited(player) = slot.holder {
                            highest_player = highest_player.max(Some(player));
                        }
                    }
                    games_by_id.insert(id, HostedGame::new(id, shared.clone(), meta));
                }
                Err(problem) => tracing::error!(game = %id, "left out: {problem}"),
            }
        }
        let last_game = games.into_iter().chain(shared.folder.numbers(folder::SAVES)?).max().unwrap_or(0).into();
        let players = Players::read(&shared.folder, highest_player)?;
        Ok(Self { shared, library, players, limits, authorized_keys, ssh, games: Mutex::new(games_by_id), last_game })
    }

    pub fn games(&self) -> Vec<Arc<HostedGame>> {
        lock(&self.games).values().cloned().collect()
    }

    /// A game on the player's list, and their side in it. Another player's game gives the same error as one that does
    /// not exist.
    pub fn game_of(&self, player: PlayerId, game: GameId) -> Result<(Arc<HostedGame>, Side), String> {
        let hosted = lock(&self.games).get(&game).cloned();
        let side = hosted.as_ref().and_then(|hosted| hosted.read_meta(|meta| meta.side_of(player)));
        hosted.zip(side).ok_or_else(|| format!("You have no game {game}."))
    }

    /// The path of the save of one of the player's games. It holds the seed and both armies, so it is refused until the
    /// game is over.
    pub fn finished_save(&self, player: PlayerId, game: GameId) -> Result<PathBuf, String> {
        let (hosted, _) = self.game_of(player, game)?;
        hosted.save_resignation();
        match hosted.read_meta(|meta| meta.verdict) {
            Some(_) => Ok(self.shared.folder.save(game)),
            None => Err(format!("Game {game} is not over. Its save and replay show both armies, so they must wait.")),
        }
    }

    fn check_game_limit(&self, player: PlayerId) -> Result<(), String> {
        let has_player = |hosted: &HostedGame| hosted.read_meta(|meta| meta.side_of(player).is_some());
        let listed = self.games().iter().filter(|hosted| has_player(hosted)).count();
        if listed < self.limits.games.get() {
            return Ok(());
        }
        Err(format!("This server's limit of games a player is {}. Remove a finished one with x.", self.limits.games))
    }

    pub fn begin(
        &self,
        player: PlayerId,
        war: impl Into<War>,
        side: Side,
        opponent: &Opponent,
    ) -> Result<GameId, String> {
        self.check_game_limit(player)?;
        let mut holders = [SlotHolder::Player(player); 2];
        let mut players = [Player::Human; 2];
        holders[side.enemy()] = match opponent {
            Opponent::Computer(computer) => {
                players[side.enemy()] = *computer;
                SlotHolder::Computer(*computer)
            }
            Opponent::Anyone => SlotHolder::Anyone,
            Opponent::Player(name) => SlotHolder::Invited(
                self.players.named(name).ok_or_else(|| format!("Nobody here is called {name} now."))?,
            ),
        };
        // The seed is a full 64 bits, since a short one like a local game's could be worked out from a few rolls.
        let record = Record::begin(war, SaveHeader { seed: rand::random(), players });
        let id = GameId(self.last_game.fetch_add(1, Ordering::Relaxed).wrapping_add(1));
        let save = self.shared.folder.save(id);
        let mut meta = GameMeta::new(record.game().state(), holders);
        meta.length = SaveFile::create(&save, &record).and_then(|_| save.metadata()).map_err(write_failed)?.len();
        folder::flush_name(&save);
        folder::write(&self.shared.folder.game_meta(id), &meta).map_err(write_failed)?;
        tracing::info!(game = %id, battle = meta.battle, ?opponent, "begun");
        lock(&self.games).insert(id, HostedGame::new(id, self.shared.clone(), meta.clone()));
        self.shared.presence.wake(|player| meta.is_listed_for(player));
        if let SlotHolder::Invited(client) = holders[side.enemy()] {
            self.shared.presence.ring_bell(client, id);
        }
        Ok(id)
    }

    fn find_game(&self, game: GameId) -> Result<Arc<HostedGame>, String> {
        lock(&self.games).get(&game).cloned().ok_or_else(|| no_longer_open(game))
    }

    pub fn join(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        self.check_game_limit(player)?;
        let hosted = self.find_game(game)?;
        hosted.update_meta(|meta| {
            let side = meta.side_offered_to(player).ok_or_else(|| no_longer_open(game))?;
            meta.chairs[side].holder = SlotHolder::Player(player);
            meta.touch();
            Ok(())
        })?;
        tracing::info!(%game, "joined");
        if let Some(opener) = hosted.read_meta(GameMeta::awaited_player).filter(|&awaited| awaited != player) {
            self.shared.presence.ring_bell(opener, game);
        }
        Ok(())
    }

    /// Turns down an invitation, which ends the game before it has begun.
    pub fn decline(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        self.update_and_prune(&*self.find_game(game)?, |meta| {
            meta.side_offered_to(player)
                .filter(|&side| meta.chairs[side].holder != SlotHolder::Anyone)
                .ok_or_else(|| no_longer_open(game))?;
            for slot in &mut meta.chairs {
                slot.removed = true;
            }
            Ok(())
        })
    }

    pub fn resign(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (hosted, side) = self.game_of(player, game)?;
        hosted.update_meta(|meta| {
            if meta.verdict.is_some() || meta.open_side().is_some() {
                return Err(format!("Game {game} is not being played."));
            }
            meta.verdict = Some(GameResult::Resigned(side));
            meta.touch();
            Ok(())
        })?;
        hosted.save_resignation();
        tracing::info!(%game, "resigned");
        Ok(())
    }

    /// Takes a game off the player's list, if it is over or nobody has joined it.
    pub fn remove(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (hosted, side) = self.game_of(player, game)?;
        self.update_and_prune(&hosted, |meta| {
            if meta.open_side().is_none() && meta.verdict.is_none() {
                return Err(format!("Game {game} is being played."));
            }
            meta.chairs[side].removed = true;
            Ok(())
        })
    }

    fn update_and_prune(
        &self,
        hosted: &HostedGame,
        change: impl FnOnce(&mut GameMeta) -> Result<(), String>,
    ) -> Result<(), String> {
        hosted.update_meta(change)?;
        if hosted.read_meta(GameMeta::is_abandoned) {
            lock(&self.games).remove(&hosted.id);
            tracing::info!(game = %hosted.id, "deleted");
        }
        Ok(())
    }

    pub fn opponent(&self, holder: SlotHolder) -> Opponent {
        match holder {
            SlotHolder::Player(player) | SlotHolder::Invited(player) => Opponent::Player(self.players.name(player)),
            SlotHolder::Computer(computer) => Opponent::Computer(computer),
            SlotHolder::Anyone => Opponent::Anyone,
        }
    }

    /// What the player's lobby shows.
    pub fn lobby_data(&self, player: PlayerId) -> LobbyData {
        let online = self.shared.presence.players();
        let listing = |hosted: Arc<HostedGame>| {
            let meta = hosted.read_meta(|meta| meta.is_listed_for(player).then(|| meta.clone()))?;
            self.listing(hosted.id, meta, player, &online)
        };
        let mut games: Vec<GameListing> = self.games().into_iter().filter_map(listing).collect();
        games.stable_sort_by_key(|game| (game.status.rank(), std::cmp::Reverse(game.id)));
        let others = self.players.everyone().into_iter().filter(|(other, _)| *other != player);
        let mut others: Vec<_> = others.map(|(other, name)| (name, online.contains(&other))).collect();
        others.stable_sort_by_key(|(name, online)| (!online, name.to_lowercase()));
        LobbyData { name: self.players.name(player), others, games, ssh: self.ssh.clone() }
    }

    fn listing(
        &self,
        id: GameId,
        meta: GameMeta,
        player: PlayerId,
        online: &BTreeSet<PlayerId>,
    ) -> Option<GameListing> {
        let side = meta.side_of(player).or(meta.side_offered_to(player))?;
        let own = &meta.chairs[side];
        let other = &meta.chairs[side.enemy()];
        let status = match (meta.verdict, own.holder) {
            (Some(verdict), _) => GameStatus::Over(verdict),
            (None, SlotHolder::Anyone) => GameStatus::Open,
            (None, SlotHolder::Invited(_)) => GameStatus::Invited,
            _ if meta.open_side().is_some() => GameStatus::Unanswered,
            _ if meta.to_move == side => GameStatus::YourMove,
            _ => GameStatus::TheirMove,
        };
        Some(GameListing {
            id,
            status,
            side,
            armies: meta.chairs.each_ref().map(|slot| slot.army.clone()),
            opponent: self.opponent(other.holder),
            online: matches!(other.holder, SlotHolder::Player(other) | SlotHolder::Invited(other) if online.contains(&other)),
            unread: own.unread,
            age: meta.age(),
            turn: meta.turn,
            turns: meta.turns,
            battle: meta.battle,
            chat: meta.talk,
        })
    }
}

fn no_longer_open(game: GameId) -> String {
    format!("Game {game} is no longer open.")
}
