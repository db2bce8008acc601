//! Carries out what a player asks for in the lobby.

use super::{ClientSession, SessionStage};
use crate::app::{Profile, ReplayController, UnsavedLesson};
use crate::content::Library;
use crate::serve::online_game::OnlineGame;
use crate::serve::players::PlayerId;
use crate::serve::spectating::WatchedGame;
use crate::store::Home;
use crate::ui::screens::lobby::{GameId, LobbyRequest, PlayerNameScreen};

impl ClientSession {
    /// The map's menu of actions makes requests too.
    pub(super) fn handle_lobby_request(&mut self, request: LobbyRequest) {
        let error = self.player.and_then(|player| self.carry_out(player, request).err());
        self.receive_updates();
        match (&mut self.stage, error) {
            (SessionStage::Lobby(lobby), Some(error)) => lobby.notify(error),
            (SessionStage::Battle(game), Some(error)) => game.alert(error),
            _ => {}
        }
    }

    fn carry_out(&mut self, player: PlayerId, request: LobbyRequest) -> Result<(), String> {
        let registry = self.registry.clone();
        let shared = &registry.shared;
        match request {
            LobbyRequest::Begin { war, side, opponent, terms } => {
                self.show_new_game(player, registry.begin(player, &war, side, &opponent, terms)?)?;
            }
            LobbyRequest::ViewOffer(game) => {
                let (listing, war) = registry.view_offer(player, game)?;
                self.banner.forget_game(game);
                if let SessionStage::Lobby(lobby) = &mut self.stage {
                    lobby.show_offer(listing, war);
                }
            }
            LobbyRequest::Join(game) => {
                registry.join(player, game)?;
                self.enter_game(player, game)?;
            }
            LobbyRequest::Enter(game) => self.enter_game(player, game)?,
            LobbyRequest::Replay(game) => {
                let (hosted, _) = registry.game_of(player, game)?;
                hosted.finished_save()?;
                let replay = ReplayController::new(hosted.read_save()?);
                self.set_stage(SessionStage::Replay(Some(game), Box::new(replay)));
            }
            LobbyRequest::Watch(game) => self.set_stage(match registry.watch(game)? {
                WatchedGame::Finished(record) => SessionStage::Replay(None, Box::new(ReplayController::new(*record))),
                WatchedGame::Live(spectator) => SessionStage::Spectating(spectator),
            }),
            LobbyRequest::Act(game, action) => {
                self.banner.forget_game(game);
                if let Some(rematch) = registry.act(player, game, action)? {
                    self.show_new_game(player, rematch)?;
                }
            }
            LobbyRequest::Decline(game) => {
                self.banner.forget_game(game);
                registry.decline(player, game)?;
            }
            LobbyRequest::Resign(game) => registry.resign(player, game)?,
            LobbyRequest::Remove(game) => {
                self.banner.forget_game(game);
                registry.remove(player, game)?;
            }
            LobbyRequest::MarkChatRead(game) => {
                let (hosted, side) = registry.game_of(player, game)?;
                self.banner.forget_game(game);
                hosted.mark_chat_read(side);
            }
            LobbyRequest::SendChat(game, text) => {
                let (hosted, side) = registry.game_of(player, game)?;
                hosted.send_chat(side, text)?;
            }
            LobbyRequest::SayInLobby(text) => {
                registry.messages.say(&shared.folder, player, &text, shared.clock.now())?;
                shared.presence.wake_lobbies();
            }
            LobbyRequest::Lesson(id) => {
                let home = Home::at(shared.folder.settings(&self.key));
                let profile = Profile::on_a_server(home, Library::clone(&registry.library()));
                self.set_stage(SessionStage::Lesson(Box::new(UnsavedLesson::begin(profile, id.as_str())?)));
            }
            LobbyRequest::MakeLinkCode => {
                shared.players.check_room_for_key(player)?;
                registry.link_codes.make(player, shared.clock.now());
            }
            LobbyRequest::DropKey(fingerprint) => registry.drop_key(player, &self.key, &fingerprint)?,
            LobbyRequest::Rename => {
                self.set_stage(SessionStage::Naming(PlayerNameScreen::new(&shared.players.name(player), false)));
            }
            LobbyRequest::Settings => self.wants_settings = true,
            LobbyRequest::Quit => self.set_stage(SessionStage::Finished),
        }
        Ok(())
    }

    /// Shows the game in the list or, if it is against the computer and so has begun, opens its map.
    fn show_new_game(&mut self, player: PlayerId, game: GameId) -> Result<(), String> {
        // The new lobby has a new secret, so this skirmish cannot be resigned, read and offered again.
        self.open_lobby(Some(game), None);
        let (hosted, _) = self.registry.game_of(player, game)?;
        if hosted.read_meta(|meta| meta.is_being_played() && !meta.is_between_people()) {
            self.enter_game(player, game)?;
        }
        Ok(())
    }

    fn enter_game(&mut self, player: PlayerId, game: GameId) -> Result<(), String> {
        let (hosted, side) = self.registry.game_of(player, game)?;
        let opponent = self.registry.shared.opponent(hosted.read_meta(|meta| meta.chairs[side.enemy()].holder));
        self.registry.note_arrival(&hosted, side)?;
        let online = OnlineGame::join(hosted, side, opponent, &self.mailbox)?;
        self.receive_notices();
        self.banner.forget_game(game);
        self.set_stage(SessionStage::Battle(Box::new(online)));
        Ok(())
    }
}
