//! All the server's games and players, and what a player may do with them. Each game is reached only through `own`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use super::card::{Card, Holder};
use super::limits::Limits;
use super::roll::{PlayerId, Roll};
use super::table::Table;
use super::{Site, folder, lock, write_failed};
use crate::ai::Player;
use crate::content::{Library, Problem, War};
use crate::game::Side;
use crate::record::{Header, Record, SaveFile};
use crate::ui::lobby::{Bulletin, GameId, Listing, Opponent, Status, Verdict};

pub struct Hall {
    pub site: Arc<Site>,
    pub library: Library,
    pub roll: Roll,
    pub limits: Limits,
    /// The file of the keys that are admitted, if not all are.
    pub guest_list: Option<PathBuf>,
    /// The `ssh` command that reaches this server.
    pub ssh: String,
    tables: Mutex<BTreeMap<GameId, Arc<Table>>>,
    last_game: AtomicU32,
}

impl Hall {
    pub fn open(
        site: Site,
        library: Library,
        limits: Limits,
        guest_list: Option<PathBuf>,
        ssh: String,
    ) -> Result<Self, Problem> {
        let (site, mut tables, mut seated) = (Arc::new(site), BTreeMap::new(), None);
        let games = site.folder.numbers(folder::GAMES)?;
        for id in games.iter().copied().map(GameId) {
            // One damaged game is no reason to keep everyone out.
            match folder::read::<Card>(&site.folder.card(id)) {
                Ok(card) => {
                    for chair in &card.chairs {
                        if let Holder::Player(player) | Holder::Invited(player) = chair.holder {
                            seated = seated.max(Some(player));
                        }
                    }
                    tables.insert(id, Table::new(id, site.clone(), card));
                }
                Err(problem) => tracing::error!(game = %id, "left out: {problem}"),
            }
        }
        let last_game = games.into_iter().chain(site.folder.numbers(folder::SAVES)?).max().unwrap_or(0).into();
        let roll = Roll::read(&site.folder, seated)?;
        Ok(Self { site, library, roll, limits, guest_list, ssh, tables: Mutex::new(tables), last_game })
    }

    pub fn tables(&self) -> Vec<Arc<Table>> {
        lock(&self.tables).values().cloned().collect()
    }

    /// A game on the player's list, and their side in it. Another's game is as unknown as one that does not exist.
    pub fn own(&self, player: PlayerId, game: GameId) -> Result<(Arc<Table>, Side), String> {
        let table = lock(&self.tables).get(&game).cloned();
        let side = table.as_ref().and_then(|table| table.read(|card| card.side_of(player)));
        table.zip(side).ok_or_else(|| format!("You have no game {game}."))
    }

    /// The save of a game of the player's, which holds the seed and both armies and so must wait for the end.
    pub fn finished_save(&self, player: PlayerId, game: GameId) -> Result<PathBuf, String> {
        let (table, _) = self.own(player, game)?;
        table.save_resignation();
        match table.read(|card| card.verdict) {
            Some(_) => Ok(self.site.folder.save(game)),
            None => Err(format!("Game {game} is not over. Its save and replay show both armies, so they must wait.")),
        }
    }

    fn check_room(&self, player: PlayerId) -> Result<(), String> {
        let listed = self.tables().iter().filter(|table| table.read(|card| card.side_of(player).is_some())).count();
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
        self.check_room(player)?;
        let (mut holders, mut players) = ([Holder::Player(player); 2], [Player::Human; 2]);
        holders[side.enemy()] = match opponent {
            Opponent::Computer(computer) => {
                players[side.enemy()] = *computer;
                Holder::Computer(*computer)
            }
            Opponent::Anyone => Holder::Anyone,
            Opponent::Player(name) => {
                Holder::Invited(self.roll.named(name).ok_or_else(|| format!("Nobody here is called {name} now."))?)
            }
        };
        // A local game's short seed could be worked out from a few rolls.
        let record = Record::begin(war, Header { seed: rand::random(), players });
        let id = GameId(self.last_game.fetch_add(1, Ordering::Relaxed).wrapping_add(1));
        let (save, mut card) = (self.site.folder.save(id), Card::new(record.game().state(), holders));
        card.length = SaveFile::create(&save, &record).and_then(|_| save.metadata()).map_err(write_failed)?.len();
        folder::flush_name(&save);
        folder::write(&self.site.folder.card(id), &card).map_err(write_failed)?;
        tracing::info!(game = %id, battle = card.battle, ?opponent, "begun");
        lock(&self.tables).insert(id, Table::new(id, self.site.clone(), card.clone()));
        self.site.presence.stir(|player| card.concerns(player));
        if let Holder::Invited(guest) = holders[side.enemy()] {
            self.site.presence.call(guest, id);
        }
        Ok(id)
    }

    fn offered(&self, game: GameId) -> Result<Arc<Table>, String> {
        lock(&self.tables).get(&game).cloned().ok_or_else(|| gone(game))
    }

    pub fn join(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        self.check_room(player)?;
        let table = self.offered(game)?;
        table.amend(|card| {
            let side = card.offer_to(player).ok_or_else(|| gone(game))?;
            card.chairs[side].holder = Holder::Player(player);
            card.touch();
            Ok(())
        })?;
        tracing::info!(%game, "joined");
        if let Some(host) = table.read(Card::awaited_player).filter(|&awaited| awaited != player) {
            self.site.presence.call(host, game);
        }
        Ok(())
    }

    /// Turns down an invitation, which ends the game before it has begun.
    pub fn decline(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        self.strike_off(&*self.offered(game)?, |card| {
            card.offer_to(player)
                .filter(|&side| card.chairs[side].holder != Holder::Anyone)
                .ok_or_else(|| gone(game))?;
            card.chairs.iter_mut().for_each(|chair| chair.removed = true);
            Ok(())
        })
    }

    pub fn resign(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (table, side) = self.own(player, game)?;
        table.amend(|card| {
            if card.verdict.is_some() || card.vacancy().is_some() {
                return Err(format!("Game {game} is not being played."));
            }
            card.verdict = Some(Verdict::Resigned(side));
            card.touch();
            Ok(())
        })?;
        table.save_resignation();
        tracing::info!(%game, "resigned");
        Ok(())
    }

    /// Takes a game off the player's list, if it is over or nobody has joined it.
    pub fn remove(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (table, side) = self.own(player, game)?;
        self.strike_off(&table, |card| {
            if card.vacancy().is_none() && card.verdict.is_none() {
                return Err(format!("Game {game} is being played."));
            }
            card.chairs[side].removed = true;
            Ok(())
        })
    }

    fn strike_off(&self, table: &Table, change: impl FnOnce(&mut Card) -> Result<(), String>) -> Result<(), String> {
        table.amend(change)?;
        if table.read(Card::is_forsaken) {
            lock(&self.tables).remove(&table.id);
            tracing::info!(game = %table.id, "deleted");
        }
        Ok(())
    }

    pub fn opponent(&self, holder: Holder) -> Opponent {
        match holder {
            Holder::Player(player) | Holder::Invited(player) => Opponent::Player(self.roll.name(player)),
            Holder::Computer(computer) => Opponent::Computer(computer),
            Holder::Anyone => Opponent::Anyone,
        }
    }

    /// What the player's lobby shows.
    pub fn bulletin(&self, player: PlayerId) -> Bulletin {
        let online = self.site.presence.players();
        let listing = |table: Arc<Table>| {
            let card = table.read(|card| card.concerns(player).then(|| card.clone()))?;
            self.listing(table.id, card, player, &online)
        };
        let mut games: Vec<Listing> = self.tables().into_iter().filter_map(listing).collect();
        games.sort_by_key(|game| (game.status.rank(), std::cmp::Reverse(game.id)));
        let others = self.roll.everyone().into_iter().filter(|(other, _)| *other != player);
        let mut others: Vec<_> = others.map(|(other, name)| (name, online.contains(&other))).collect();
        others.sort_by_cached_key(|(name, online)| (!online, name.to_lowercase()));
        Bulletin { name: self.roll.name(player), others, games, ssh: self.ssh.clone() }
    }

    fn listing(&self, id: GameId, card: Card, player: PlayerId, online: &BTreeSet<PlayerId>) -> Option<Listing> {
        let side = card.side_of(player).or(card.offer_to(player))?;
        let (own, other) = (&card.chairs[side], &card.chairs[side.enemy()]);
        let status = match (card.verdict, own.holder) {
            (Some(verdict), _) => Status::Over(verdict),
            (None, Holder::Anyone) => Status::Open,
            (None, Holder::Invited(_)) => Status::Invited,
            _ if card.vacancy().is_some() => Status::Unanswered,
            _ if card.to_move == side => Status::YourMove,
            _ => Status::TheirMove,
        };
        Some(Listing {
            id,
            status,
            side,
            armies: card.chairs.each_ref().map(|chair| chair.army.clone()),
            opponent: self.opponent(other.holder),
            online: matches!(other.holder, Holder::Player(other) | Holder::Invited(other) if online.contains(&other)),
            unread: own.unread,
            age: card.age(),
            turn: card.turn,
            turns: card.turns,
            battle: card.battle,
            talk: card.talk,
        })
    }
}

fn gone(game: GameId) -> String {
    format!("Game {game} is no longer open.")
}
