//! Choosing a side and an opponent.

use strum::VariantArray;

use super::{LobbyRequest, Opponent};
use crate::content::War;
use crate::game::{Side, State, View};
use crate::player::Player;
use crate::ui::kit::page::{Page, Row};

use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::menu;
use crate::ui::{Canvas, Key};

pub struct NewOnlineGameScreen {
    war: War,
    view: View,
    opponents: Vec<Opponent>,
    row: ListCursor,
    opponent: ListCursor,
    side: ListCursor,
}

impl NewOnlineGameScreen {
    pub fn new(war: War, others: &[(String, bool)]) -> Self {
        let computers = Player::VARIANTS.iter().filter(|&&player| player != Player::Human);
        let computers = computers.map(|&computer| Opponent::Computer(computer));
        let people = others.iter().map(|(name, _)| Opponent::Player(name.clone()));
        Self {
            view: View::omniscient(State::new(war.battles[0].clone())),
            war,
            opponents: computers.chain([Opponent::Anyone]).chain(people).collect(),
            row: ListCursor(0),
            opponent: ListCursor(0),
            side: ListCursor(0),
        }
    }

    pub fn request(&self) -> LobbyRequest {
        let side = Side::BOTH[self.side.0];
        let opponent = self.opponents[self.opponent.0].clone();
        LobbyRequest::Begin { war: self.war.clone(), side, opponent }
    }

    pub fn handle_key(&mut self, key: Key) {
        let turned = match (key, self.row.0) {
            (Key::Char('s'), _) => self.side.cycle(Key::Right, 2),
            (_, 0) => self.opponent.cycle(key, self.opponents.len()),
            _ => self.side.cycle(key, 2),
        };
        if !turned {
            self.row.handle_key(key, 2);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let scenario = &self.view.scenario;
        let side = Side::BOTH[self.side.0];
        let opponent = &self.opponents[self.opponent.0];
        let area = canvas.titled_page(self.war.name(), &Row::new().faint(scenario.date.in_words()));
        let mut page = Page::new(area.width.min(100));
        page.row(Row::new());
        let settings = [
            ("Opponent", opponent.to_string(), theme::TEXT),
            ("Your side", menu::side_name(&self.war, side), theme::side_colours(side).text),
        ];
        for (index, (label, value, colour)) in settings.into_iter().enumerate() {
            page.row(
                Row::new()
                    .faint(format!(" {label:<12}"))
                    .coloured(format!("‹ {value} ›"), colour)
                    .list_item(index == self.row.0),
            );
        }
        page.gap();
        page.note(match opponent {
            Opponent::Computer(_) => {
                "The computer sees only what its own side has spotted. Go right for people.".into()
            }
            Opponent::Anyone => "The game waits in the lobby for the first player to join it.".into(),
            Opponent::Player(name) => format!("Only {name} can join. You need not be here at the same time."),
        });
        menu::write_overview(&mut page, &self.war, &self.view);
        canvas.page(area, page.rows());
        let begin = if matches!(opponent, Opponent::Computer(_)) { "begin" } else { "offer the game" };
        canvas.hints(&[("Enter", begin), ("↑↓", "choose"), ("←→", "change"), ("s", "swap sides"), ("Esc", "back")]);
    }
}
