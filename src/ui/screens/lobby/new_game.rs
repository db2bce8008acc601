//! Choosing a side and an opponent.

use strum::VariantArray;

use super::{LobbyRequest, LobbyState, LobbyTransition, Opponent};
use crate::content::War;
use crate::game::{Side, State, View};
use crate::player::Player;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::menu::setup::{side_name, write_overview};
use crate::ui::{Canvas, Key, UiContext};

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
}

impl Screen<LobbyState> for NewOnlineGameScreen {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => {
                let side = Side::BOTH[self.side.0];
                let opponent = self.opponents[self.opponent.0].clone();
                return Transition::request(LobbyRequest::Begin { war: self.war.clone(), side, opponent });
            }
            Key::Left | Key::Right if self.row.0 == 0 => {
                self.opponent.cycle(key, self.opponents.len());
            }
            Key::Left | Key::Right | Key::Char('s') => {
                self.side.cycle(Key::Right, 2);
            }
            _ => self.row.handle_key(key, 2),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut LobbyState) {
        let scenario = &self.view.scenario;
        let side = Side::BOTH[self.side.0];
        let opponent = &self.opponents[self.opponent.0];
        let area = canvas.titled_page(self.war.name(), &Row::new().faint(scenario.date.in_words()));
        let mut page = Page::new(area.width.min(100));
        page.row(Row::new());
        let settings = [
            ("Opponent", opponent.to_string(), theme::TEXT),
            ("Your side", side_name(&self.war, side), theme::side_colours(side).text),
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
        write_overview(&mut page, &self.war, &self.view);
        canvas.page(area, page.rows());
        let begin = if matches!(opponent, Opponent::Computer(_)) { "begin" } else { "offer the game" };
        canvas.hints(&[("Enter", begin), ("↑↓", "choose"), ("←→", "change"), ("s", "swap sides"), ("Esc", "back")]);
    }
}
