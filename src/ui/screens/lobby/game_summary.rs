//! What the lobby's list says of one game: its row, and the lines beneath the list.

use super::{GameAction, GameListing, GameResult, GameStatus, Opponent, clock_reading};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::words;

pub fn row(game: &GameListing, width: usize) -> Row {
    let spare = width.saturating_sub(78);
    let colour = if matches!(game.status, GameStatus::Over(_)) { theme::FAINT } else { theme::TEXT };
    let opponent = fit(&game.opponent.to_string(), 16);
    let mark = if game.online { " •" } else { "" };
    let row = Row::new().faint(format!("{:>4} ", game.id.0)).bold(fit(&game.battle, 16 + spare / 2), colour);
    let row =
        row.coloured(format!(" {}", fit(&game.armies[game.side], 9 + spare / 3)), theme::side_colours(game.side).text);
    let column = row.width() + 22;
    let row = row.faint(" v ").coloured(opponent.trim_end(), colour).coloured(mark, theme::GOOD).pad_to(column);
    row.coloured(fit(&game.progress(), 12), colour).then(latest_news(game))
}

/// The one thing about the game that the player most needs to know.
fn latest_news(game: &GameListing) -> Row {
    let row = Row::new();
    if game.time_left.is_some_and(|left| left.is_zero()) {
        row.coloured("out of time", theme::BAD)
    } else if game.draw_offer == Some(game.side.enemy()) {
        row.coloured("draw offer", theme::ACCENT)
    } else if game.unread > 0 {
        row.coloured(words::count(game.unread, "message"), theme::ACCENT)
    } else if let Some(left) = game.time_left {
        let colour = if game.status == GameStatus::YourMove { theme::TEXT } else { theme::FAINT };
        row.coloured(format!("{} left", clock_reading(left)), colour)
    } else {
        row.faint(words::age(game.age))
    }
}

pub fn describe(page: &mut Page, game: &GameListing, ssh: &str) {
    let GameListing { id, opponent, .. } = game;
    let presence = match opponent {
        Opponent::Player(name) if game.online => format!(" {name} is online."),
        Opponent::Player(name) => format!(" {name} is away."),
        _ => String::new(),
    };
    page.text(status_in_words(game) + &presence);

    if game.actions.contains(&GameAction::ClaimWin) {
        page.wrap("Their time has run out. Press a to claim the win.", theme::ACCENT, "");
    } else if game.actions.contains(&GameAction::AcceptDraw) {
        page.wrap("They offer a draw. Press a to answer.", theme::ACCENT, "");
    } else if game.draw_offer.is_some() {
        page.note("You have offered a draw.");
    }
    match game.status {
        GameStatus::Over(GameResult::Declined) => {}
        GameStatus::Over(_) => {
            page.row(Row::new().faint("Its save: ").text(format!("{ssh} save {id} > game-{id}.toml")))
        }
        _ if matches!(opponent, Opponent::Computer(_)) => {}
        _ => page.note(game.terms.summary(game.side)),
    }
    if let Some(message) = game.chat.last().filter(|message| message.side != game.side) {
        page.wrap(format!("{opponent}: {}", message.text), theme::side_colours(message.side).text, "");
    }
    if let Some(help) = game.help_taken_in_words() {
        page.note(help);
    }
}

fn status_in_words(game: &GameListing) -> String {
    let opponent = &game.opponent;
    let own = &game.armies[game.side];
    let other = &game.armies[game.side.enemy()];
    match game.status {
        GameStatus::YourMove => format!("You have the {own}, and the move."),
        GameStatus::TheirMove => format!("The {other} are to move."),
        GameStatus::Open => format!("{opponent} has the {other}, and offers the {own} to anyone."),
        GameStatus::Invited => format!("{opponent} has the {other}, and offers you the {own}."),
        GameStatus::Unanswered => format!("The {other} are offered to {opponent}. You need not stay."),
        GameStatus::Over(GameResult::Declined) => format!("{opponent} declined the game."),
        GameStatus::Over(result) => {
            format!("{} on turn {}.", words::capitalised(&result.in_words(&game.armies)), game.turn)
        }
    }
}
