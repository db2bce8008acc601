//! The encyclopedia's screen: the filters, the list, and the chosen type's card.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::card::UnitTypeCard;
use super::filter::FACTS;
use super::{EquipmentMode, EquipmentScreen};
use crate::content::UnitType;
use crate::content::schema::year_in_words;
use crate::ui::kit::click_targets::ClickTarget;
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::theme;
use crate::ui::text::ratings::RatingColumn;
use crate::ui::text::words;
use crate::ui::{Canvas, Key};

/// The widths of the columns of facts. Each but the first has a space before it.
const WIDTHS: [usize; 5] = [20, 8, 5, 4, 4];
/// The width of the list when it shows every rating.
const FULL_LIST_WIDTH: u16 = 98;
const BRIEF_CARD_HEIGHT: u16 = 7;
const MIN_CARD_WIDTH: u16 = 60;

impl EquipmentScreen {
    pub(super) fn draw_mode(&mut self, canvas: &mut Canvas) {
        let other = self.compared.as_deref();
        let chosen = self.listed.get(self.cursor.0).map(|kind| &**kind);
        let card = chosen.map(|kind| UnitTypeCard {
            entries: &self.entries,
            kind,
            other: other.filter(|&other| other != kind),
        });
        if let (EquipmentMode::Reading(scroll), Some(card)) = (&mut self.mode, &card) {
            scroll.draw(canvas, "Equipment", |page| card.write(page));
            return canvas.hints(&[("↑↓ PgUp PgDn", "scroll"), ("←→", "another type"), ("Esc", "back")]);
        }

        let title = self.battle.as_ref().map_or("Equipment".into(), |battle| format!("Equipment: {}", fit(battle, 40)));
        let count_text = format!("{} of {}", self.listed.len(), words::count(self.entries.kinds.len(), "type"));
        let area = canvas.titled_page(title.trim_end(), &Row::new().faint(count_text));
        let is_beside = area.width >= FULL_LIST_WIDTH + 3 + MIN_CARD_WIDTH;
        let width = area.width.min(FULL_LIST_WIDTH);
        let footer = if is_beside { 0 } else { BRIEF_CARD_HEIGHT };
        self.draw_filters(canvas, Rect { width, ..area });
        self.draw_list(canvas, Rect { y: area.y + 1, width, height: area.height - 1 - footer, ..area });
        if let Some(card) = card {
            let room = if is_beside {
                Rect { x: area.x + width + 3, width: (area.width - width - 3).min(90), ..area }
            } else {
                Rect { y: area.bottom() - footer, height: footer, width, ..area }
            };
            let mut page = Page::new(room.width);
            if is_beside {
                card.write(&mut page)
            } else {
                card.write_brief(&mut page)
            }
            canvas.page(room, page.rows());
        }
        canvas.hints(&self.hints());
    }

    fn hints(&self) -> Vec<(&'static str, &'static str)> {
        if matches!(self.mode, EquipmentMode::Typing) {
            return vec![("a-z", "search"), ("↑↓", "choose"), ("Enter", "keep"), ("Esc", "clear")];
        }
        let is_marked = self.compared.is_some() && self.compared.as_ref() == self.chosen();
        let mut hints =
            vec![("Enter", "in full"), ("Space", if is_marked { "unmark" } else { "compare" }), ("←→", "sort")];
        if self.filter.is_active() {
            hints.push(("a", "show all"));
        }
        if self.scenarios.is_some() {
            hints.push(("b", "by battle"));
        }
        hints.extend([("r", "reverse"), ("Esc", "back")]);
        hints
    }

    fn draw_filters(&self, canvas: &mut Canvas, area: Rect) {
        let filter = &self.filter;
        let filters = [
            ('n', "nation", filter.nation.as_ref().map(|nation| fit(nation, 14).trim_end().to_owned())),
            ('c', "class", filter.class.map(|class| words::class(&self.entries.catalog.rules, class).name.to_owned())),
            ('y', "year", filter.year.map(year_in_words)),
            ('/', "search", Some(filter.query.text().to_owned())),
        ];
        let mut row = Row::new();
        for (key, name, value) in filters {
            let start = row.width() as u16;
            row = row.coloured(format!(" {key} "), theme::ACCENT).faint(format!("{name}: "));
            row = match value {
                _ if key == '/' && matches!(self.mode, EquipmentMode::Typing) => {
                    filter.query.row_after(row, area.width)
                }
                Some(value) => row.bold(value + " ", theme::WHITE),
                None => row.text("all "),
            };
            if !matches!(self.mode, EquipmentMode::Typing) {
                canvas.add_click_target(
                    Rect::new(area.x + start, area.y, row.width() as u16 - start, 1),
                    ClickTarget::Key(Key::Char(key)),
                );
            }
        }
        canvas.row(area, &row);
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect) {
        let sorted = self.filter.column.0;
        let ratings = &self.entries.ratings;
        let columns = visible_columns(area.width, sorted, ratings.len());
        let (name, meaning) = match rating_in(ratings, sorted) {
            Some(rating) => (rating.name, rating.meaning),
            None => FACTS[sorted],
        };
        let explanation = Row::new().text(format!(" By {}. ", name.to_lowercase())).faint(meaning);
        canvas.page(area, &[explanation, headings(ratings, &columns, sorted)]);

        let list = Rect { y: area.y + 2, height: area.height - 2, ..area };
        self.cursor.draw(canvas, list, self.listed.iter().map(|kind| self.type_row(kind, &columns)));
        if self.listed.is_empty() {
            canvas.row(list, &Row::new().text(" No type fits all of that."));
        }
    }

    fn cell(&self, kind: &UnitType, column: usize, is_marked: bool) -> String {
        match column {
            0 => format!("{}{}", if is_marked { "★ " } else { "" }, kind.name),
            1 => self.entries.nationality(kind).into(),
            2 => words::counter(&self.entries.catalog.rules, kind).into(),
            3 => kind.from.map_or(String::new(), |from| year_in_words(from.year).replace(' ', "")),
            4 => kind.cost.to_string(),
            _ => match (self.entries.ratings[column - FACTS.len()].of)(kind) {
                0 => "·".into(),
                figure => figure.to_string(),
            },
        }
    }

    fn type_row(&self, kind: &Arc<UnitType>, columns: &[usize]) -> Row {
        let is_marked = self.compared.as_ref() == Some(kind);
        let mut row = Row::new();
        for &column in columns {
            let text = aligned(&self.cell(kind, column, is_marked), column);
            row = if is_marked {
                row.coloured(text, theme::ACCENT)
            } else if text.trim() == "·" {
                row.faint(text)
            } else if column == self.filter.column.0 {
                row.bold(text, theme::WHITE)
            } else {
                row.text(text)
            };
        }
        row
    }
}

/// The columns that fit. The ratings scroll sideways, so that the one that sorts the list is always in sight.
fn visible_columns(width: u16, sorted: usize, ratings: usize) -> Vec<usize> {
    let room = usize::from(width) - 1 - WIDTHS.iter().sum::<usize>() - 4;
    let ratings_shown = (room / 4).min(ratings);
    let first_rating = (sorted + 1).saturating_sub(ratings_shown).max(FACTS.len());
    (0..FACTS.len()).chain(first_rating..first_rating + ratings_shown).collect()
}

/// `None` for the columns of facts, which come first.
fn rating_in(ratings: &[&'static RatingColumn], column: usize) -> Option<&'static RatingColumn> {
    ratings.get(column.checked_sub(FACTS.len())?).copied()
}

/// Text padded or cut to its column.
fn aligned(text: &str, column: usize) -> String {
    match column {
        0 => fit_name(text, WIDTHS[0]),
        1 | 2 => format!(" {}", fit_name(text, WIDTHS[column])),
        3 | 4 => format!("{text:>5}"),
        _ => format!("{text:>4}"),
    }
}

fn headings(ratings: &[&'static RatingColumn], columns: &[usize], sorted: usize) -> Row {
    let mut row = Row::new().text(" ");
    for &column in columns {
        let heading = rating_in(ratings, column).map_or_else(|| FACTS[column].0, |rating| rating.heading);
        let text = aligned(heading, column);
        if column == sorted {
            let (padding, heading) = text.split_at(text.len() - text.trim_start().len());
            row = row.text(padding).badge(heading, theme::BLACK, theme::ACCENT);
        } else {
            row = row.faint(text);
        }
    }
    row
}
