//! A game that is on offer: its terms and its map, which a player sees before accepting.

use ratatui::layout::Rect;

use super::{GameListing, GameStatus, LobbyRequest, LobbyState, LobbyTransition};
use crate::content::War;
use crate::game::{State, View};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::Scroll;
use crate::ui::screens::menu::setup::write_overview;
use crate::ui::{Canvas, Key, UiContext, map};

/// The columns and the least lines that the terms take. The map has the columns beside them.
const TERMS_SIZE: (u16, u16) = (44, 10);

pub struct OfferScreen {
    game: GameListing,
    war: War,
    /// Only its ground and its victory terms are drawn.
    view: View,
}

impl OfferScreen {
    pub fn new(game: GameListing, war: War) -> Self {
        Self { game, view: View::omniscient(State::new(war.battles[0].clone())), war }
    }

    fn write_terms(&self, page: &mut Page) {
        let GameListing { terms, side, opponent, armies, .. } = &self.game;
        let label = |label: &str| Row::new().faint(format!("{label:<11}"));
        let dice = if self.view.scenario.steady_dice { "steady" } else { "classic" };
        page.row(label("Opponent").text(opponent.to_string()));
        page.row(label("Your side").coloured(&armies[*side], theme::side_colours(*side).text));
        page.row(label("Handicap").text(terms.handicap_in_words(*side)));
        page.row(label("Dice").text(dice));
        page.row(label("Clock").text(terms.clock_in_words()));
        page.row(label("Games").text(terms.games_in_words()));
        page.row(label("Hints").text(terms.hints_in_words()));
        page.row(label("Rated").text(if terms.is_rated() { "yes" } else { "no" }));
        if terms.clock.is_some() {
            page.gap();
            page.note("The clock starts when you accept.");
        }
    }
}

impl Screen<LobbyState> for OfferScreen {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        match key {
            Key::Enter => Transition::request(LobbyRequest::Join(self.game.id)).and_close(),
            Key::Char('x') if self.game.status == GameStatus::Invited => {
                Transition::request(LobbyRequest::Decline(self.game.id)).and_close()
            }
            Key::Char('i') => Transition::open(OverviewScreen::new(&self.war, &self.view)),
            Key::Esc => Transition::close(),
            _ => Transition::stay(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut LobbyState) {
        draw_terms_and_map(canvas, &self.war, &self.view, |page| self.write_terms(page));
        let mut hints = vec![("Enter", "accept these terms"), ("Esc", "back")];
        if self.game.status == GameStatus::Invited {
            hints.insert(1, ("x", "decline"));
        }
        canvas.hints(&hints);
    }
}

/// The whole of the text that is beneath the terms.
pub struct OverviewScreen {
    war: War,
    view: View,
    scroll: Scroll,
}

impl OverviewScreen {
    pub fn new(war: &War, view: &View) -> Self {
        Self { war: war.clone(), view: view.clone(), scroll: Scroll::default() }
    }
}

impl Screen<LobbyState> for OverviewScreen {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        self.scroll.scroll_or_close(key)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut LobbyState) {
        canvas.use_colours_of(&self.view.scenario);
        self.scroll.draw(canvas, self.war.name(), |page| write_overview(page, &self.war, &self.view));
    }
}

/// Fills the canvas with the terms, the map without its units beside them, and how the game is won beneath.
pub fn draw_terms_and_map(canvas: &mut Canvas, war: &War, view: &View, write_terms: impl FnOnce(&mut Page)) {
    let scenario = &view.scenario;
    canvas.use_colours_of(scenario);
    let aside = Row::new().faint(format!("{}, {} turns", scenario.date.in_words(), scenario.turns));
    let area = canvas.titled_page(war.name(), &aside);
    let area = Rect { y: area.y + 1, height: area.height - 1, ..area };

    let mut overview = Page::new(area.width.min(100));
    write_overview(&mut overview, war, view);
    let pointer = Row::new().coloured("i", theme::ACCENT).faint(" shows the rest.");
    overview.limit_to((area.height - TERMS_SIZE.1 - 1).into(), pointer);
    let top_height = area.height - 1 - overview.rows().len() as u16;
    let terms_area = Rect { width: TERMS_SIZE.0, height: top_height, ..area };
    let mut terms = Page::new(terms_area.width);
    write_terms(&mut terms);

    canvas.page(terms_area, terms.rows());
    let map_area = Rect { x: terms_area.right() + 1, width: area.width - terms_area.width - 1, ..terms_area };
    map::draw_terrain_overview(canvas, map_area, view);
    canvas.page(Rect { y: terms_area.bottom() + 1, height: area.height - 1 - top_height, ..area }, overview.rows());
}
