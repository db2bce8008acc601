//! Watching a game that is being played.

use crate::game::{Side, View};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;
use crate::ui::map::MapOverlay;
use crate::ui::screens::map_view::MapView;
use crate::ui::text::{panel, words};
use crate::ui::{Canvas, Key, UiContext};

pub struct SpectatorScreen {
    /// Only what both sides know.
    view: View,
    players: [String; 2],
    map_view: MapView,
}

impl SpectatorScreen {
    pub fn new(view: View, players: [String; 2]) -> Self {
        Self { map_view: MapView::on_the_front(&view), view, players }
    }

    pub fn set_view(&mut self, view: View) {
        if view.scenario.id != self.view.scenario.id {
            self.map_view = MapView::on_the_front(&view);
        }
        self.view = view;
    }

    /// Returns false when the spectator leaves.
    pub fn handle_key(&mut self, key: Key, context: &UiContext) -> bool {
        if matches!(key, Key::Esc | Key::Char('q')) && !self.map_view.is_jumping() {
            return false;
        }
        self.map_view.handle_key(key, self.view.size(), &context.keymap);
        true
    }

    pub fn draw(&mut self, canvas: &mut Canvas) {
        let view = &self.view;
        canvas.use_colours_of(&view.scenario);
        let message = Row::new().faint("You see only the units that were in contact as this half-turn began.");
        let mut map_view = self.map_view.clone();
        map_view.draw(canvas, view, MapOverlay::default(), &message, |page, _| self.write_panel(page));
        self.map_view = map_view;

        // The usual bar would give the prestige of a side, which a spectator does not know.
        let title = Row::new().bold(format!("Watching {}", view.scenario.name), theme::ACCENT);
        let title = title.text(format!("  Turn {}/{}  {}", view.turn, view.last_turn, words::weather(view.weather)));
        canvas.bar(0, &title, &Row::new().faint(view.date.in_words()));
        canvas.hints(&[("←↑↓→", "look around"), ("Esc", "lobby")]);
    }

    fn write_panel(&self, page: &mut Page) {
        let view = &self.view;
        for side in Side::BOTH {
            let name = Row::new().bold(&self.players[side], theme::side_colours(side).text);
            let objectives = format!("★ {}/{}", view.objectives_held(side), view.objectives().count());
            page.left_and_right(name, Row::new().coloured(objectives, theme::ACCENT));
            let status = if view.active == side { ", to move" } else { "" };
            page.note(format!("{}{status}", words::side(view, side)));
        }
        page.gap();
        panel::write_terrain(page, view, self.map_view.cursor);
        for unit in view.units_at(self.map_view.cursor) {
            let name = Row::new().bold(&unit.kind.name, theme::side_colours(unit.side).text);
            page.left_and_right(name, Row::new().text(format!("str {}", unit.strength.points())));
        }
    }
}
