//! What a player may do about a game apart from playing it: resign, claim, draw, abort, and allow spectators.

use std::sync::Arc;

use super::clock::RunningTime;
use super::game_meta::GameMeta;
use super::hosted_game::HostedGame;
use super::players::PlayerId;
use super::registry::Registry;
use crate::game::Side;
use crate::ui::screens::lobby::{GameAction, GameId, GameResult};

const LAPSED: &str = "That cannot be done now, since the game has moved on.";

impl GameMeta {
    fn is_out_of_time(&self, side: Side, now: RunningTime) -> bool {
        self.to_move == side && self.time_left(now).is_some_and(|left| left.is_zero())
    }

    /// An offer may be accepted long after it was made, so one who never came back to it does not lose a game.
    fn has_stayed_away(&self, side: Side, now: RunningTime) -> bool {
        self.is_out_of_time(side, now) && !self.chairs[side].arrived
    }

    /// What the player of a side may do now.
    pub fn actions(&self, side: Side, now: RunningTime) -> Vec<GameAction> {
        let mut actions = Vec::new();
        if self.verdict.is_some_and(|result| result != GameResult::Declined) && !self.rematch_asked {
            actions.push(GameAction::Rematch);
        }
        if !self.is_being_played() {
            return actions;
        }
        let own = &self.chairs[side];
        let has_opponent_stayed_away = self.has_stayed_away(side.enemy(), now);
        if self.is_out_of_time(side.enemy(), now) && !has_opponent_stayed_away {
            actions.push(GameAction::ClaimWin);
        }
        if self.is_between_people() {
            if self.draw_offer == Some(side.enemy()) {
                actions.extend([GameAction::AcceptDraw, GameAction::DeclineDraw]);
            } else if self.draw_offer.is_none() && !own.offered_draw {
                actions.push(GameAction::OfferDraw);
            }
            actions.push(if own.allows_spectators { GameAction::BarSpectators } else { GameAction::AllowSpectators });
        }
        if self.unstarted || has_opponent_stayed_away {
            actions.push(GameAction::Abort);
        }
        actions
    }
}

impl Registry {
    /// Returns the new game, if the action made one.
    pub fn act(&self, player: PlayerId, game: GameId, action: GameAction) -> Result<Option<GameId>, String> {
        let (hosted, side) = self.game_of(player, game)?;
        match action {
            GameAction::Rematch => {
                hosted.read_meta(|meta| self.check_allowed(meta, side, action))?;
                return self.rematch(player, &hosted, side).map(Some);
            }
            GameAction::ClaimWin => self.end_by_action(&hosted, side, action, GameResult::OutOfTime(side.enemy()))?,
            GameAction::AcceptDraw => self.end_by_action(&hosted, side, action, GameResult::AgreedDraw)?,
            GameAction::Abort => self.abort(&hosted, side)?,
            GameAction::OfferDraw | GameAction::DeclineDraw => self.offer_or_decline_draw(&hosted, side, action)?,
            GameAction::AllowSpectators | GameAction::BarSpectators => {
                hosted.update_meta(|meta| {
                    self.check_allowed(meta, side, action)?;
                    meta.chairs[side].allows_spectators = action == GameAction::AllowSpectators;
                    Ok(())
                })?;
            }
        }
        Ok(None)
    }

    fn check_allowed(&self, meta: &GameMeta, side: Side, action: GameAction) -> Result<(), String> {
        if !meta.actions(side, self.shared.clock.now()).contains(&action) {
            return Err(LAPSED.into());
        }
        Ok(())
    }

    fn end_by_action(
        &self,
        hosted: &Arc<HostedGame>,
        side: Side,
        action: GameAction,
        result: GameResult,
    ) -> Result<(), String> {
        self.end_game(hosted, Some(side), |meta| {
            self.check_allowed(meta, side, action)?;
            Ok(result)
        })?;
        Ok(())
    }

    fn offer_or_decline_draw(&self, hosted: &HostedGame, side: Side, action: GameAction) -> Result<(), String> {
        let is_offer = action == GameAction::OfferDraw;
        let meta = hosted.update_meta(|meta| {
            self.check_allowed(meta, side, action)?;
            meta.draw_offer = is_offer.then_some(side);
            meta.chairs[side].offered_draw |= is_offer;
            Ok(())
        })?;
        let announcer = self.shared.announcer(hosted.id, &meta);
        let news = if is_offer { "offers a draw" } else { "declines the draw" };
        announcer.tell(side.enemy(), &format!("{} {news}.", announcer.name(side)));
        Ok(())
    }

    /// The two games of a pair are aborted together. Otherwise a player could keep the side that they liked, and drop
    /// the other.
    fn abort(&self, hosted: &Arc<HostedGame>, side: Side) -> Result<(), String> {
        let Some(id) = hosted.read_meta(|meta| meta.paired_with) else {
            return self.end_by_action(hosted, side, GameAction::Abort, GameResult::Aborted);
        };
        let partner = self.game(id).filter(|partner| partner.read_meta(GameMeta::is_being_played));
        let is_partner_unstarted = partner.as_ref().is_some_and(|partner| partner.read_meta(|meta| meta.unstarted));
        let now = self.shared.clock.now();
        let has_opponent_stayed_away = hosted.read_meta(|meta| meta.has_stayed_away(side.enemy(), now));
        if !is_partner_unstarted && !has_opponent_stayed_away {
            return Err(format!("This is one of a pair, and game {id} has begun. You can offer a draw, or resign."));
        }
        self.end_by_action(hosted, side, GameAction::Abort, GameResult::Aborted)?;
        if let Some(partner) = partner {
            self.end_game(&partner, Some(side.enemy()), |_| Ok(GameResult::Aborted))?;
        }
        Ok(())
    }

    /// Notes that a player has come to a game. That counts for both games of a pair, or they could stay away from the
    /// side that they liked less, and never lose it on time.
    pub fn note_arrival(&self, hosted: &HostedGame, side: Side) -> Result<(), String> {
        if let Some(partner) = hosted.read_meta(|meta| meta.paired_with).and_then(|id| self.game(id)) {
            partner.note_arrival(side.enemy())?;
        }
        hosted.note_arrival(side)
    }

    pub fn resign(&self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (hosted, side) = self.game_of(player, game)?;
        self.end_game(&hosted, Some(side), |_| Ok(GameResult::Resigned(side)))?;
        Ok(())
    }

    /// Ends a game that is being played, with the result that `decide` gives, and tells all but the side that did it.
    pub fn end_game(
        &self,
        hosted: &Arc<HostedGame>,
        by: Option<Side>,
        decide: impl FnOnce(&GameMeta) -> Result<GameResult, String>,
    ) -> Result<GameMeta, String> {
        // Just after a crash, the save may hold a move that the metadata does not know of yet.
        hosted.resume();
        let meta = hosted.update_meta(|meta| {
            if !meta.is_being_played() {
                return Err(format!("Game {} is not being played.", hosted.id));
            }
            meta.finish(decide(meta)?);
            Ok(())
        })?;
        tracing::info!(game = %hosted.id, verdict = ?meta.verdict, "ended");
        hosted.save_resignation();
        for side in Side::BOTH.into_iter().filter(|&side| Some(side) != by) {
            self.shared.announcer(hosted.id, &meta).announce_result(side);
        }
        Ok(meta)
    }
}
