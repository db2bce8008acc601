//! The chat between a game's two players, and the lobby's chat.

use super::data::GameId;
use super::{ChatLine, ChatMessage, LobbyRequest, LobbyState, LobbyTransition};
use crate::game::Side;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::theme;
use crate::ui::{Canvas, Input, Key, UiContext};

const LINES: usize = 12;
const WIDTH: u16 = 74;

#[derive(Default)]
pub struct ChatBox {
    field: TextInput,
    /// How many of the latest lines are scrolled out of sight.
    lines_scrolled: usize,
}

impl ChatBox {
    /// Returns the message when one is entered.
    pub fn handle(&mut self, input: &Input) -> Option<String> {
        match input {
            Input::Key(Key::Enter) => {
                let text = self.field.text().trim().to_owned();
                *self = Self::default();
                return (!text.is_empty()).then_some(text);
            }
            Input::Key(Key::Up) => self.lines_scrolled += 1,
            Input::Key(Key::Down) => self.lines_scrolled = self.lines_scrolled.saturating_sub(1),
            Input::Key(key) => self.field.handle_key(*key),
            Input::Paste(text) => self.field.paste(text),
        }
        None
    }

    pub fn draw(&mut self, canvas: &mut Canvas, messages: &[ChatMessage], own: Side, opponent: &str) {
        let mut history = Page::new(WIDTH);
        for ChatMessage { side, text } in messages {
            let speaker = if *side == own { "You" } else { opponent };
            history.wrap(format!("{speaker}: {text}"), theme::side_colours(*side).text, "  ");
        }
        if messages.is_empty() {
            history.note("Nothing has been said yet. A message waits until it is read.");
        }
        self.draw_history(canvas, &format!("Talk with {opponent}"), &history);
    }

    fn draw_history(&mut self, canvas: &mut Canvas, title: &str, history: &Page) {
        let mut page = Page::new(WIDTH);
        let hidden = history.rows().len().saturating_sub(LINES);
        self.lines_scrolled = self.lines_scrolled.min(hidden);
        let top = hidden - self.lines_scrolled;
        page.extend(history.rows().iter().skip(top).take(LINES).cloned());
        page.gap();
        page.row(self.field.row_after(Row::new().coloured("> ", theme::ACCENT), page.width()));
        canvas.dialog(title, &page);
        let mut hints = vec![("Enter", "send"), ("Esc", "back")];
        if hidden > 0 {
            hints.insert(0, ("↑↓", "scroll"));
        }
        canvas.hints(&hints);
    }
}

/// A game's chat, opened from the lobby's list.
pub struct GameChatDialog {
    pub game: GameId,
    chat: ChatBox,
}

impl GameChatDialog {
    pub fn new(game: GameId) -> Self {
        Self { game, chat: ChatBox::default() }
    }
}

impl Screen<LobbyState> for GameChatDialog {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        if key == Key::Esc {
            return Transition::request(LobbyRequest::MarkChatRead(self.game)).and_close();
        }
        let message = self.chat.handle(&Input::Key(key));
        Transition::maybe_request(message.map(|text| LobbyRequest::SendChat(self.game, text)))
    }

    fn handle_paste(&mut self, text: &str, _: &mut LobbyState) {
        self.chat.field.paste(text);
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut LobbyState) {
        if let Some(game) = state.game(self.game) {
            self.chat.draw(canvas, &game.chat, game.side, &game.opponent.to_string());
        }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

/// The chat that everyone on the server shares.
#[derive(Default)]
pub struct LobbyChatDialog {
    chat: ChatBox,
}

impl Screen<LobbyState> for LobbyChatDialog {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        if key == Key::Esc {
            return Transition::close();
        }
        let message = self.chat.handle(&Input::Key(key));
        Transition::maybe_request(message.map(LobbyRequest::SayInLobby))
    }

    fn handle_paste(&mut self, text: &str, _: &mut LobbyState) {
        self.chat.field.paste(text);
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut LobbyState) {
        let mut history = Page::new(WIDTH);
        for ChatLine { speaker, text } in &state.data.chat {
            let colour = if *speaker == state.data.name { theme::ACCENT } else { theme::GOOD };
            // The text hangs beside the name, so that no line of it can pass for another player's.
            history.labelled(Row::new().bold(format!("{speaker}: "), colour), text, theme::TEXT);
        }
        if state.data.chat.is_empty() {
            history.note("Nothing has been said yet. Everyone on this server can read this.");
        }
        self.chat.draw_history(canvas, "Lobby chat", &history);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_remark_is_sent_whole() {
        let remark = "The bridge is mine. ".repeat(20) + "Give up.";
        let mut talk = ChatBox::default();
        for character in remark.chars() {
            talk.handle(&Input::Key(Key::Char(character)));
        }
        assert_eq!(talk.handle(&Input::Key(Key::Enter)), Some(remark));
    }

    #[test]
    fn scrolling_stops_at_the_first_remark() {
        let messages = vec![ChatMessage { side: Side::First, text: "Hello".into() }; LINES];
        let messages = [&[ChatMessage { side: Side::Second, text: "First".into() }], &messages[..]].concat();
        let mut talk = ChatBox::default();
        let mut after = |key| {
            talk.handle(&Input::Key(key));
            Canvas::render_for_test((80, 24), |canvas| talk.draw(canvas, &messages, Side::First, "Ann"))
        };
        let [footer, head, still, lines_scrolled] = [Key::Down, Key::Up, Key::Up, Key::Down].map(&mut after);
        assert!(footer != head && head == still && lines_scrolled == footer);
    }
}
