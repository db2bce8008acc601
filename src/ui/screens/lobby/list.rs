//! The lobby's list: the ways to start a game, and the player's games.

use ratatui::layout::Rect;

use super::chat::{GameChatDialog, LobbyChatDialog};
use super::confirm::ConfirmDialog;
use super::game_summary::{describe, row};
use super::help::LobbyHelpScreen;
use super::ssh_keys::SshKeysScreen;
use super::standings::StandingsScreen;
use super::watch_list::WatchListScreen;
use super::{
    GameActionsMenu, GameListing, GameResult, GameStatus, LobbyItem, LobbyRequest, LobbyState, LobbyTransition,
};
use crate::ui::kit::notice::NoticeDialog;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{ListCursor, draw_arrows};
use crate::ui::screens::menu::campaigns::CampaignList;
use crate::ui::screens::menu::lessons::LessonListScreen;
use crate::ui::screens::menu::scenarios::ScenarioList;
use crate::ui::screens::menu::skirmish::SkirmishScreen;
use crate::ui::{Canvas, Key, UiContext, map};

/// The list's greatest width and least height. A landscape is drawn around it.
const LIST_SIZE: (u16, u16) = (92, 14);
/// The lines beneath the list.
const FOOTER_HEIGHT: u16 = 4;
/// The keys that lead from the list to the rest of the lobby.
const PAGES: [(&str, &str); 5] = [("c", "chat"), ("w", "watch"), ("s", "standings"), ("k", "keys"), ("t", "lessons")];

pub struct LobbyListScreen;

impl Screen<LobbyState> for LobbyListScreen {
    fn handle_key(&mut self, key: Key, state: &mut LobbyState, context: &UiContext) -> LobbyTransition {
        if let Some(transition) = state.open_reference(key, &context.keymap) {
            return transition;
        }
        match (key, state.chosen_game()) {
            (Key::Char('q'), _) => Transition::request(LobbyRequest::Quit),
            (Key::Char('n'), _) => Transition::request(LobbyRequest::Rename),
            (Key::Char(','), _) => Transition::request(LobbyRequest::Settings),
            (Key::Char('?'), _) => Transition::open(LobbyHelpScreen::default()),
            (Key::Enter, None) => state.open_new_game_list(),
            (Key::Enter, Some(game)) => open_game(game),
            (Key::Char('r'), Some(game)) if !game.status.is_offer() => {
                Transition::request(LobbyRequest::Replay(game.id))
            }
            (Key::Char('x'), Some(game)) => {
                ConfirmDialog::give_up(game).map_or_else(Transition::stay, Transition::open)
            }
            (Key::Char('Q'), Some(game)) if game.has_human_opponent() => Transition::open(GameChatDialog::new(game.id)),
            (Key::Char('a'), Some(game)) if !game.status.is_offer() => Transition::open(GameActionsMenu::new(game)),
            (Key::Char('c'), _) => Transition::open(LobbyChatDialog::default()),
            (Key::Char('w'), _) => Transition::open(WatchListScreen::default()),
            (Key::Char('s'), _) => Transition::open(StandingsScreen::default()),
            (Key::Char('k'), _) => Transition::open(SshKeysScreen::default()),
            (Key::Char('t'), _) => {
                Transition::open(LessonListScreen::new(&state.library, &state.data.finished_lessons))
            }
            _ => {
                state.move_cursor(key);
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut LobbyState) {
        state.draw_list(canvas);
    }
}

fn open_game(game: &GameListing) -> LobbyTransition {
    match game.status {
        GameStatus::Open | GameStatus::Invited => Transition::request(LobbyRequest::ViewOffer(game.id)),
        GameStatus::Unanswered => {
            Transition::open(NoticeDialog("The game begins when the other side is taken.".into()))
        }
        GameStatus::Over(GameResult::Declined) => Transition::stay(),
        GameStatus::Over(result) if !result.is_played_out() => Transition::request(LobbyRequest::Replay(game.id)),
        GameStatus::YourMove | GameStatus::TheirMove | GameStatus::Over(_) => {
            Transition::request(LobbyRequest::Enter(game.id))
        }
    }
}

impl LobbyState {
    fn open_new_game_list(&self) -> LobbyTransition {
        match self.chosen {
            LobbyItem::Skirmish => Transition::open(SkirmishScreen::concealed(&self.library, self.secret)),
            LobbyItem::Campaign => Transition::open(CampaignList::new(&self.library)),
            LobbyItem::NewBattle | LobbyItem::Listed(_) => Transition::open(ScenarioList::new(&self.library)),
        }
    }

    fn move_cursor(&mut self, key: Key) {
        let items = self.items();
        let mut cursor = ListCursor(items.iter().position(|&item| item == self.chosen).unwrap_or(0));
        cursor.handle_key(key, items.len());
        self.chosen = items[cursor.0];
    }

    fn draw_list(&self, canvas: &mut Canvas) {
        let online = 1 + self.data.others.iter().filter(|(_, online)| *online).count();
        let aside = Row::new().text(&self.data.name).faint(format!("  {online} online"));
        let area = canvas.titled_page("Salient lobby", &aside);
        let width = area.width.min(LIST_SIZE.0);
        let (page, chosen) = self.list(width);
        let height =
            (page.rows().len().min(area.height.into()) as u16 + 2 + FOOTER_HEIGHT).clamp(LIST_SIZE.1, area.height);
        // A thin strip of landscape would look like a glitch, so the list then takes the whole height.
        let height = if height + 4 > area.height { area.height } else { height };
        let panel = Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height);
        let margin = if area.width >= LIST_SIZE.0 + 12 { 2 } else { area.width };
        map::draw_backdrop(canvas, Rect { x: 0, width: area.width + 2, ..area });
        canvas.fill(Rect { x: panel.x.saturating_sub(margin), width: width + 2 * margin, ..panel }, theme::BACKGROUND);

        let list = Rect { y: panel.y + 1, height: height - 1 - FOOTER_HEIGHT, ..panel };
        let room = usize::from(list.height);
        let top = (chosen + 2).saturating_sub(room).min(page.rows().len().saturating_sub(room));
        canvas.page(list, &page.rows()[top..]);
        draw_arrows(canvas, list, top > 0, top + room < page.rows().len());
        canvas.page(Rect { y: list.bottom(), height: FOOTER_HEIGHT, ..panel }, self.footer(width).rows());
        canvas.hints(&self.hints());
    }

    /// The list, and which of its lines is chosen.
    fn list(&self, width: u16) -> (Page, usize) {
        let mut page = Page::new(width);
        let mut chosen = 0;
        let mut heading = "";
        let mut add = |page: &mut Page, item, row: Row| {
            chosen = if item == self.chosen { page.rows().len() } else { chosen };
            page.row(row.list_item(item == self.chosen));
        };
        self.write_greeting(&mut page);
        let start = |name: &str, aside| Row::new().text(format!(" {name:<14}")).faint(aside);
        add(&mut page, LobbyItem::NewBattle, start("New battle", "on real ground"));
        add(&mut page, LobbyItem::Skirmish, start("Skirmish", "random, or any real place"));
        add(&mut page, LobbyItem::Campaign, start("Campaign", "one army through a war"));
        let mut pages = Row::new().text("  ");
        for (key, name) in PAGES {
            pages = pages.coloured(key, theme::ACCENT).faint(format!(" {name}   "));
        }
        page.row(pages);
        for game in &self.data.games {
            let (_, under) = game.status.rank();
            if std::mem::replace(&mut heading, under) != under {
                page.heading(under);
            }
            add(&mut page, LobbyItem::Listed(game.id), row(game, width.into()));
        }
        if self.data.games.is_empty() {
            page.heading("Your games");
            page.note("None yet. Your games will be listed here, with any that others open to you.");
        }
        (page, chosen)
    }

    /// The host's message, and for a newcomer the way to the lessons.
    fn write_greeting(&self, page: &mut Page) {
        if !self.data.motd.is_empty() {
            page.wrap(&self.data.motd, theme::GOOD, "");
        }
        let has_played = self.data.games.iter().any(|game| !game.status.is_offer());
        if !has_played && self.data.finished_lessons.is_empty() {
            page.wrap("New to Salient? Press t for the lessons.", theme::ACCENT, "");
        }
        page.gap();
    }

    fn footer(&self, width: u16) -> Page {
        let mut page = Page::new(width);
        if let Some(game) = self.chosen_game() {
            page.rule(&format!("Game {}", game.id));
            describe(&mut page, game, &self.data.ssh);
            return page;
        }
        page.rule("Online");
        let online = self.data.others.iter().filter(|(_, online)| *online).map(|(name, _)| name.as_str());
        match online.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => page.note(format!("Nobody else. Friends join with: {}", self.data.ssh)),
            names => page.row(Row::new().text(names).truncated(width.into())),
        }
        for line in &self.data.chat[self.data.chat.len().saturating_sub(2)..] {
            page.row(Row::new().faint(format!("{}: {}", line.speaker, line.text)).truncated(width.into()));
        }
        page
    }

    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        let game = self.chosen_game();
        let own: &[_] = match game.map(|game| game.status) {
            None => &[("Enter", "open"), ("n", "your name"), (",", "settings")],
            Some(GameStatus::YourMove) => &[("Enter", "play"), ("a", "actions"), ("x", "resign")],
            Some(GameStatus::TheirMove) => &[("Enter", "look"), ("a", "actions"), ("x", "resign")],
            Some(GameStatus::Invited) => &[("Enter", "see the terms"), ("x", "decline")],
            Some(GameStatus::Open) => &[("Enter", "see the terms")],
            Some(GameStatus::Unanswered) => &[("x", "withdraw")],
            Some(GameStatus::Over(GameResult::Declined)) => &[("x", "remove")],
            Some(GameStatus::Over(result)) if result.is_played_out() => {
                &[("Enter", "result"), ("r", "replay"), ("a", "rematch"), ("x", "remove")]
            }
            Some(GameStatus::Over(_)) => &[("r", "replay"), ("a", "rematch"), ("x", "remove")],
        };
        let talk = game.filter(|game| game.has_human_opponent()).map(|_| ("Q", "talk"));
        [&[("↑↓", "choose")], own, talk.as_slice(), &[("?", "help"), ("q", "quit")]].concat()
    }
}
