//! How a game begins: an offer and its answer, the second game of a pair, and a rematch.

use std::sync::Arc;

use super::game_meta::{GameMeta, SlotHolder};
use super::hosted_game::HostedGame;
use super::players::PlayerId;
use super::registry::Registry;
use super::{folder, lock, write_failed};
use crate::content::War;
use crate::game::Side;
use crate::player::Player;
use crate::save::{Record, SaveFile, SaveHeader};
use crate::ui::screens::lobby::{GameId, GameListing, GameResult, GameTerms, Opponent};

impl Registry {
    /// Begins a game against the computer, or offers one to people.
    pub fn begin(
        &self,
        player: PlayerId,
        war: &War,
        side: Side,
        opponent: &Opponent,
        terms: GameTerms,
    ) -> Result<GameId, String> {
        let other = match opponent {
            Opponent::Computer(computer) => SlotHolder::Computer(*computer),
            Opponent::Anyone => SlotHolder::Anyone,
            Opponent::Player(name) => {
                let invited = self.shared.players.named(name);
                SlotHolder::Invited(invited.ok_or_else(|| format!("Nobody here is called {name} now."))?)
            }
        };
        self.offer(player, terms.apply_to(war), side, other, terms, "a game")
    }

    /// `war` is as it is played on the terms. `what` is what the invitation calls the game.
    fn offer(
        &self,
        player: PlayerId,
        war: War,
        side: Side,
        other: SlotHolder,
        terms: GameTerms,
        what: &str,
    ) -> Result<GameId, String> {
        self.check_room_for(player, terms.game_count())?;
        if other.person().is_some_and(|invited| self.shared.players.is_banned(invited)) {
            return Err(format!("{} cannot play here now.", self.shared.opponent(other)));
        }
        let mut holders = [SlotHolder::Player(player); 2];
        holders[side.enemy()] = other;
        let (id, meta) = self.create(war, holders, terms, |_| {})?;
        let announcer = self.shared.announcer(id, &meta);
        announcer.tell(side.enemy(), &format!("{} offers you {what} of {}.", announcer.name(side), meta.battle));
        Ok(id)
    }

    /// Writes a new game's files, and lists it.
    fn create(
        &self,
        war: War,
        holders: [SlotHolder; 2],
        terms: GameTerms,
        prepare: impl FnOnce(&mut GameMeta),
    ) -> Result<(GameId, GameMeta), String> {
        let players = holders.map(|holder| match holder {
            SlotHolder::Computer(computer) => computer,
            _ => Player::Human,
        });
        // The seed is a full 64 bits, since a short one like a local game's could be worked out from a few rolls.
        let record = Record::begin(war, SaveHeader { seed: rand::random(), players });
        let id = self.new_game_id();
        let save = self.shared.folder.save(id);
        let mut meta = GameMeta::new(record.game().state(), holders, terms);
        prepare(&mut meta);
        meta.length = SaveFile::create(&save, &record).and_then(|_| save.metadata()).map_err(write_failed)?.len();
        folder::write(&self.shared.folder.game_meta(id), &meta).map_err(write_failed)?;
        tracing::info!(game = %id, battle = meta.battle, ?terms, "begun");
        self.insert(id, meta.clone());
        self.shared.wake_for(&meta);
        Ok((id, meta))
    }

    /// The offer of a pair holds room for both of its games.
    fn check_room_for(&self, player: PlayerId, more: usize) -> Result<(), String> {
        let room_taken = |meta: &GameMeta| match meta.side_of(player) {
            Some(_) if meta.open_side().is_some() => meta.terms.game_count(),
            Some(_) => 1,
            None => 0,
        };
        let listed: usize = self.games().iter().map(|hosted| hosted.read_meta(room_taken)).sum();
        if listed + more <= self.limits.games.get() {
            return Ok(());
        }
        Err(format!("This server's limit of games a player is {}. Remove a finished one with x.", self.limits.games))
    }

    fn offered_game(&self, player: PlayerId, game: GameId) -> Result<Arc<HostedGame>, String> {
        let is_offered = |hosted: &Arc<HostedGame>| hosted.read_meta(|meta| meta.side_offered_to(player).is_some());
        self.game(game).filter(is_offered).ok_or_else(|| no_longer_open(game))
    }

    /// A game that the player could take, with its war, from which the map is drawn.
    pub fn view_offer(&self, player: PlayerId, game: GameId) -> Result<(GameListing, War), String> {
        let hosted = self.offered_game(player, game)?;
        let listing = self.game_listing(player, game).ok_or_else(|| no_longer_open(game))?;
        Ok((listing, hosted.read_save()?.game().war()))
    }

    pub fn join(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        let hosted = self.offered_game(player, game)?;
        self.check_room_for(player, hosted.read_meta(|meta| meta.terms.game_count()))?;
        let mut own = Side::First;
        let meta = hosted.update_meta(|meta| {
            own = meta.side_offered_to(player).ok_or_else(|| no_longer_open(game))?;
            meta.chairs[own].holder = SlotHolder::Player(player);
            meta.chairs[own].arrived = true;
            meta.begin_play(self.shared.clock.now());
            Ok(())
        })?;
        tracing::info!(%game, "joined");
        let announcer = self.shared.announcer(game, &meta);
        if meta.to_move == own {
            announcer.tell(own.enemy(), &format!("{} has accepted.", announcer.name(own)));
        } else {
            announcer.announce_move();
        }
        self.begin_second_of_pair(&hosted)
    }

    /// If this game is the first of a pair and has been accepted, makes sure that the second has been made.
    pub fn begin_second_of_pair(&self, first: &HostedGame) -> Result<(), String> {
        let _pairing = lock(&self.pairing);
        let meta = first.read_meta(GameMeta::clone);
        if !meta.terms.pair || meta.paired_with.is_some() || !meta.is_being_played() {
            return Ok(());
        }
        // A crash may have come after it was made, and before the first game was told.
        let is_second = |hosted: &Arc<HostedGame>| hosted.read_meta(|other| other.paired_with == Some(first.id));
        let second = match self.games().into_iter().find(is_second) {
            Some(second) => second.id,
            None => self.create_second_of_pair(first, &meta)?,
        };
        first.update_meta(|meta| {
            meta.paired_with = Some(second);
            Ok(())
        })?;
        Ok(())
    }

    fn create_second_of_pair(&self, first: &HostedGame, first_meta: &GameMeta) -> Result<GameId, String> {
        let (terms, war) = first_meta.terms.with_sides_swapped(&first.read_save()?.game().war());
        let holders = Side::BOTH.map(|side| first_meta.chairs[side.enemy()].holder);
        let (id, meta) = self.create(war, holders, terms, |meta| {
            meta.paired_with = Some(first.id);
            for side in Side::BOTH {
                meta.chairs[side].arrived = first_meta.chairs[side.enemy()].arrived;
            }
            meta.begin_play(self.shared.clock.now());
        })?;
        self.shared.announcer(id, &meta).announce_move();
        Ok(id)
    }

    /// Turns down an invitation. It stays on the list of the player who made it, who may be away.
    pub fn decline(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        let mut own = Side::First;
        let meta = self.offered_game(player, game)?.update_meta(|meta| {
            let side = meta.side_offered_to(player).filter(|&side| meta.chairs[side].holder != SlotHolder::Anyone);
            own = side.ok_or_else(|| no_longer_open(game))?;
            meta.finish(GameResult::Declined);
            Ok(())
        })?;
        let announcer = self.shared.announcer(game, &meta);
        announcer.tell(own.enemy(), &format!("{} has declined.", announcer.name(own)));
        Ok(())
    }

    /// Offers the same battle on the same terms with the sides swapped. A game has at most one rematch.
    pub fn rematch(&self, player: PlayerId, hosted: &HostedGame, side: Side) -> Result<GameId, String> {
        let war = hosted.read_save()?.game().war();
        let meta = hosted.update_meta(|meta| {
            if std::mem::replace(&mut meta.rematch_asked, true) {
                return Err("A rematch has been asked for already.".into());
            }
            Ok(())
        })?;
        let (terms, war) = meta.terms.with_sides_swapped(&war);
        let other = match meta.chairs[side.enemy()].holder {
            SlotHolder::Player(opponent) => SlotHolder::Invited(opponent),
            other => other,
        };
        let offered = self.offer(player, war, side.enemy(), other, terms, "a rematch");
        if offered.is_err() {
            hosted.update_meta(|meta| {
                meta.rematch_asked = false;
                Ok(())
            })?;
        }
        offered
    }
}

fn no_longer_open(game: GameId) -> String {
    format!("Game {game} is no longer open.")
}
