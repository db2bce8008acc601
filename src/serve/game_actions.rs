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
        let is_opponent_late = self.to_move != side && self.time_left(now).is_some_and(|left| left.is_zero());
        // An offer may be accepted long after it was made, so one who never came back to it does not lose a game.
        let has_opponent_arrived = self.chairs[side.enemy()].arrived;
        if is_opponent_late && has_opponent_arrived {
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
        if self.unstarted || (is_opponent_late && !has_opponent_arrived) {
            actions.push(GameAction::Abort);
        }
        actions
    }
}

impl Registry {
    /// Returns the new game, if the action made one.
    pub fn act(&self, player: PlayerId, game: GameId, action: GameAction) -> Result<Option<GameId>, String> {
        let (hosted, side) = self.game_of(player, game)?;
        let check = |meta: &GameMeta| {
            let is_allowed = meta.actions(side, self.shared.clock.now()).contains(&action);
            if is_allowed { Ok(()) } else { Err(LAPSED.to_owned()) }
        };
        let end_with = |result| self.end_game(&hosted, Some(side), |meta| check(meta).map(|()| result));
        let change_and_tell = |news: &str, change: &dyn Fn(&mut GameMeta)| {
            let meta = hosted.update_meta(|meta| check(meta).map(|()| change(meta)))?;
            let announcer = self.shared.announcer(game, &meta);
            announcer.tell(side.enemy(), &format!("{} {news}", announcer.name(side)));
            Ok::<_, String>(meta)
        };
        match action {
            GameAction::Rematch => {
                hosted.read_meta(check)?;
                return self.rematch(player, &hosted, side).map(Some);
            }
            GameAction::ClaimWin => end_with(GameResult::OutOfTime(side.enemy()))?,
            GameAction::AcceptDraw => end_with(GameResult::AgreedDraw)?,
            GameAction::Abort => {
                let partner = self.abortable_partner(&hosted, side)?;
                let meta = end_with(GameResult::Aborted)?;
                if let Some(partner) = partner {
                    self.end_game(&partner, Some(side.enemy()), |_| Ok(GameResult::Aborted))?;
                }
                meta
            }
            GameAction::OfferDraw => change_and_tell("offers a draw.", &|meta| {
                meta.draw_offer = Some(side);
                meta.chairs[side].offered_draw = true;
            })?,
            GameAction::DeclineDraw => change_and_tell("declines the draw.", &|meta| meta.draw_offer = None)?,
            GameAction::AllowSpectators | GameAction::BarSpectators => hosted.update_meta(|meta| {
                check(meta)?;
                meta.chairs[side].allows_spectators = action == GameAction::AllowSpectators;
                Ok(())
            })?,
        };
        Ok(None)
    }

    /// The other game of a pair, which must be aborted with this one. Otherwise a player could keep the side that
    /// they liked, and drop the other.
    fn abortable_partner(&self, hosted: &HostedGame, side: Side) -> Result<Option<Arc<HostedGame>>, String> {
        let Some(id) = hosted.read_meta(|meta| meta.paired_with) else { return Ok(None) };
        let has_opponent_arrived = hosted.read_meta(|meta| meta.chairs[side.enemy()].arrived);
        let partner = self.game(id).filter(|partner| partner.read_meta(GameMeta::is_being_played));
        let is_unstarted = partner.as_ref().is_some_and(|partner| partner.read_meta(|meta| meta.unstarted));
        if has_opponent_arrived && !is_unstarted {
            return Err(format!("This is one of a pair, and game {id} has begun. You can offer a draw, or resign."));
        }
        Ok(partner)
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
