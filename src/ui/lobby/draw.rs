//! The lobby's list, and what opens over it.

use ratatui::layout::Rect;

use super::{Bulletin, Item, Listing, Lobby, Opponent, Sheet, Status, Verdict};
use crate::ui::page::{Page, Row, fit};
use crate::ui::reference::Reference;
use crate::ui::widgets::draw_arrows;
use crate::ui::{Screen, map, theme, words};

/// The most columns and the fewest rows that the list takes. Beyond it lies a landscape.
const PLATE: (u16, u16) = (92, 14);
/// The lines beneath the list.
const FOOT: u16 = 4;

impl Lobby {
    pub fn draw(&mut self, screen: &mut Screen) {
        match self.open.last_mut() {
            Some(Sheet::Campaigns(list)) => return list.draw(screen),
            Some(Sheet::Picker(picker)) => return picker.draw(screen),
            Some(Sheet::Terms(terms)) => return terms.draw(screen),
            Some(Sheet::Help(scroll)) => {
                scroll.draw(screen, "The lobby", |page| help(page, &self.bulletin));
                return Reference::offer(screen);
            }
            Some(Sheet::Reference(work)) => return work.draw(screen),
            _ => self.draw_list(screen),
        }
        match self.open.last_mut() {
            Some(Sheet::Question(title, text, _)) => {
                let mut page = Page::new(54);
                page.text(text);
                screen.dialog(title, &page);
                screen.hints(&[("Enter", "confirm"), ("Esc", "back")]);
            }
            Some(Sheet::Notice(text)) => screen.notice(text),
            Some(Sheet::Talk(id, talk)) => {
                let Some(game) = self.bulletin.games.iter().find(|game| game.id == *id) else { return };
                talk.draw(screen, &game.talk, game.side, &game.opponent.to_string());
            }
            _ => {}
        }
    }

    fn draw_list(&self, screen: &mut Screen) {
        let online = 1 + self.bulletin.others.iter().filter(|(_, online)| *online).count();
        let aside = Row::new().text(&self.bulletin.name).faint(format!("  {online} online"));
        let area = screen.sheet("Salient lobby", &aside);
        let width = area.width.min(PLATE.0);
        let (page, chosen) = self.list(width);
        let height = (page.rows().len().min(area.height.into()) as u16 + 2 + FOOT).clamp(PLATE.1, area.height);
        // A mere strip of landscape would look like a fault.
        let height = if height + 4 > area.height { area.height } else { height };
        let plate = Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height);
        let margin = if area.width >= PLATE.0 + 12 { 2 } else { area.width };
        map::draw_backdrop(screen, Rect { x: 0, width: area.width + 2, ..area });
        screen.fill(Rect { x: plate.x.saturating_sub(margin), width: width + 2 * margin, ..plate }, theme::PAPER);

        let list = Rect { y: plate.y + 1, height: height - 1 - FOOT, ..plate };
        let room = usize::from(list.height);
        let top = (chosen + 2).saturating_sub(room).min(page.rows().len().saturating_sub(room));
        screen.page(list, &page.rows()[top..]);
        draw_arrows(screen, list, [top > 0, top + room < page.rows().len()]);
        screen.page(Rect { y: list.bottom(), height: FOOT, ..plate }, self.foot(width).rows());
        screen.hints(&self.hints());
    }

    /// The list, and which of its lines is chosen.
    fn list(&self, width: u16) -> (Page, usize) {
        let (mut page, mut chosen, mut heading) = (Page::new(width), 0, "");
        let mut add = |page: &mut Page, item, row: Row| {
            chosen = if item == self.chosen { page.rows().len() } else { chosen };
            page.row(row.choice(item == self.chosen));
        };
        let start = |name: &str, aside| Row::new().text(format!(" {name:<14}")).faint(aside);
        add(&mut page, Item::NewBattle, start("New battle", "on real ground"));
        add(&mut page, Item::Skirmish, start("Skirmish", "on a random map"));
        add(&mut page, Item::Campaign, start("Campaign", "one army through a war"));
        for game in &self.bulletin.games {
            let (_, under) = game.status.rank();
            if std::mem::replace(&mut heading, under) != under {
                page.heading(under);
            }
            add(&mut page, Item::Table(game.id), row(game, width.into()));
        }
        if self.bulletin.games.is_empty() {
            page.heading("Your games");
            page.note("None yet. Your games will be listed here, with any that others open to you.");
        }
        (page, chosen)
    }

    fn foot(&self, width: u16) -> Page {
        let mut page = Page::new(width);
        if let Some(game) = self.chosen_game() {
            page.rule(&format!("Game {}", game.id));
            describe(&mut page, game, &self.bulletin.ssh);
            return page;
        }
        page.rule("Online");
        let online = self.bulletin.others.iter().filter(|(_, online)| *online).map(|(name, _)| name.as_str());
        match online.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => page.note(format!("Nobody else. Friends join with: {}", self.bulletin.ssh)),
            names => page.text(names),
        }
        page
    }

    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        let game = self.chosen_game();
        let own: &[_] = match game.map(|game| game.status) {
            None => &[("Enter", "open"), ("n", "your name"), (",", "settings")],
            Some(Status::YourMove) => &[("Enter", "play"), ("x", "resign")],
            Some(Status::TheirMove) => &[("Enter", "look"), ("x", "resign")],
            Some(Status::Invited) => &[("Enter", "join"), ("x", "decline")],
            Some(Status::Open) => &[("Enter", "join")],
            Some(Status::Unanswered) => &[("x", "withdraw")],
            Some(Status::Over(Verdict::Resigned(_))) => &[("r", "replay"), ("x", "remove")],
            Some(Status::Over(_)) => &[("Enter", "result"), ("r", "replay"), ("x", "remove")],
        };
        let talk = game.filter(|game| game.has_company()).map(|_| ("Q", "talk"));
        [&[("↑↓", "choose")], own, talk.as_slice(), &[("?", "help, manual"), ("q", "quit")]].concat()
    }
}

fn row(game: &Listing, width: usize) -> Row {
    let spare = width.saturating_sub(78);
    let ink = if matches!(game.status, Status::Over(_)) { theme::FAINT } else { theme::TEXT };
    let (opponent, mark) = (fit(&game.opponent.to_string(), 16), if game.online { " •" } else { "" });
    let row = Row::new().faint(format!("{:>4} ", game.id.0)).bold(fit(&game.battle, 16 + spare / 2), ink);
    let row = row.ink(format!(" {}", fit(&game.armies[game.side], 9 + spare / 3)), theme::livery(game.side).text);
    let column = row.width() + 22;
    let row = row.faint(" v ").ink(opponent.trim_end(), ink).ink(mark, theme::GOOD).tab(column);
    let row = row.ink(fit(&game.progress(), 12), ink);
    match game.unread {
        0 => row.faint(words::age(game.age)),
        unread => row.ink(words::count(unread, "message"), theme::ACCENT),
    }
}

fn describe(page: &mut Page, game: &Listing, ssh: &str) {
    let Listing { id, opponent, .. } = game;
    let (own, other) = (&game.armies[game.side], &game.armies[game.side.enemy()]);
    let whereabouts = match opponent {
        Opponent::Player(name) if game.online => format!(" {name} is online."),
        Opponent::Player(name) => format!(" {name} is away."),
        _ => String::new(),
    };
    let text = match (game.status, opponent) {
        (Status::YourMove, _) => format!("You have the {own}, and the move."),
        (Status::TheirMove, _) => format!("The {other} are to move."),
        (Status::Open, _) => format!("{opponent} has the {other}, and offers the {own} to anyone."),
        (Status::Invited, _) => format!("{opponent} has the {other}, and offers you the {own}."),
        (Status::Unanswered, _) => format!("The {other} are offered to {opponent}. You need not stay."),
        (Status::Over(Verdict::Draw), _) => format!("Drawn on turn {}.", game.turn),
        (Status::Over(Verdict::Won(side)), _) => format!("The {} won on turn {}.", game.armies[side], game.turn),
        (Status::Over(Verdict::Resigned(side)), _) => {
            format!("The {} resigned on turn {}.", game.armies[side], game.turn)
        }
    };
    page.text(text + &whereabouts);
    if let Status::Over(_) = game.status {
        page.row(Row::new().faint("Its save: ").text(format!("{ssh} save {id} > game-{id}.toml")));
    }
    if let Some(remark) = game.talk.last().filter(|remark| remark.side != game.side) {
        page.row(Row::new().ink(format!("{opponent}: "), theme::livery(remark.side).text).text(&remark.text));
    }
}

fn help(page: &mut Page, Bulletin { ssh, .. }: &Bulletin) {
    page.heading("Playing a friend");
    page.text(
        "Choose New battle, and as the opponent either a name or anyone. If you are both at the map, each sees the \
         other's moves as they are made. If not, the game waits for as long as it takes, and on your return it plays \
         back what your units saw.",
    );
    page.heading("Fair play");
    page.text(
        "The server keeps the dice and the fog, and sends you only what your side has spotted. Each order is saved \
         before you see its result, so you can leave at any moment. The replay and the save open when the game is over.",
    );
    page.heading("Keys");
    for (key, meaning) in [
        ("Enter", "open, join or go on with a game"),
        ("r", "watch the replay of a finished game"),
        ("x", "resign, decline, withdraw or remove"),
        ("Q", "talk to your opponent, here or at the map"),
        ("n", "change your name"),
        (",", "colours, keys and other settings"),
        ("q", "leave the map for the lobby, or the lobby for good"),
    ] {
        page.row(Row::new().ink(key, theme::ACCENT).tab(7).text(meaning));
    }
    page.heading("From your shell");
    page.row(Row::new().ink(format!("{ssh} games"), theme::ACCENT).faint("  lists your games"));
    page.row(Row::new().ink(format!("{ssh} save N > FILE"), theme::ACCENT).faint("  fetches a finished one"));
}
