//! The line on which an order is typed, above a guide to its syntax.

use ratatui::layout::Rect;

use super::BattleTransition;
use super::state::BattleState;
use crate::game::{Order, View};
use crate::ui::kit::page::Row;
use crate::ui::kit::screen::{Backdrop, Screen, Transition};
use crate::ui::kit::text_input::TextInput;
use crate::ui::kit::theme;
use crate::ui::text::words;
use crate::ui::{Canvas, Key, UiContext};

const MOST_GUIDE_LINES: usize = 8;

#[derive(Default)]
pub struct OrderPrompt {
    input: TextInput,
    /// What was wrong with the text when it was last entered.
    error: Option<String>,
}

impl OrderPrompt {
    fn legal_order(&self, view: &View) -> Result<Order, String> {
        let order: Order = self.input.text().parse()?;
        view.check(&order).map_err(|refusal| refusal.to_string())?;
        Ok(order)
    }

    fn guide(&self) -> Row {
        if let Some(error) = &self.error {
            return Row::new().coloured(error, theme::BAD);
        }
        let verb = self.input.text().split_whitespace().next().unwrap_or_default().to_lowercase();
        let matching: Vec<_> = Order::all_syntax().filter(|(syntax, _)| syntax.starts_with(&verb)).collect();
        if let [(syntax, meaning)] = matching[..] {
            return Row::new().coloured(syntax, theme::ACCENT).faint(format!("  {meaning}"));
        }
        let verbs: Vec<&str> = matching.iter().filter_map(|(syntax, _)| syntax.split(' ').next()).collect();
        Row::new().faint(verbs.join(" "))
    }
}

impl Screen<BattleState> for OrderPrompt {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter if self.input.text().trim().is_empty() => return Transition::close(),
            Key::Enter => match self.legal_order(&state.view) {
                Ok(order) => return Transition::give(order).and_close(),
                Err(error) => self.error = Some(words::capitalised(&error)),
            },
            _ => self.input.handle_key(key),
        }
        Transition::stay()
    }

    fn handle_paste(&mut self, text: &str, _: &mut BattleState) {
        self.input.paste(text);
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut BattleState) {
        let whole = canvas.area();
        let guide = self.guide().wrapped((whole.width - 2).into());
        let height = guide.len().min(MOST_GUIDE_LINES) as u16;
        let line = Rect { y: whole.bottom() - 1 - height, height: 1, ..whole };
        canvas.fill(line, theme::BACKGROUND);
        canvas.row(line, &self.input.row_after(Row::new().bold(" :", theme::ACCENT), line.width));
        let guide_area = Rect { y: line.bottom(), height, ..whole };
        canvas.fill(guide_area, theme::BAR);
        canvas.page(Rect { x: 1, width: whole.width - 2, ..guide_area }, &guide);
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Root
    }
}
