//! The encyclopedia's screen: the filters, the list, and the chosen type's card.

use ratatui::layout::Rect;

use super::card::UnitTypeCard;
use super::filter::FACTS;
use super::{EquipmentMode, EquipmentScreen};
use crate::content::UnitType;
use crate::ui::kit::click_targets::ClickTarget;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::ratings::RATINGS;
use crate::ui::text::words;
use crate::ui::{Canvas, Key};

/// Of the facts' columns, each with a space before it but the first.
const WIDTHS: [usize; 5] = [20, 8, 5, 4, 4];
/// The list with every rating in it.
const WHOLE_LIST: u16 = 98;
const BRIEF_CARD: u16 = 7;
const NARROWEST_CARD: u16 = 60;

impl EquipmentScreen {
    pub(super) fn draw_mode(&mut self, canvas: &mut Canvas) {
        let other = self.compared.as_deref();
        let chosen = self.listed.get(self.choice.0).map(|kind| &**kind);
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
        let tally = format!("{} of {}", self.listed.len(), words::count(self.entries.kinds.len(), "type"));
        let area = canvas.titled_page(title.trim_end(), &Row::new().faint(tally));
        let is_beside = area.width >= WHOLE_LIST + 3 + NARROWEST_CARD;
        let width = area.width.min(WHOLE_LIST);
        let foot = if is_beside { 0 } else { BRIEF_CARD };
        self.draw_filters(canvas, Rect { width, ..area });
        self.draw_list(canvas, Rect { y: area.y + 1, width, height: area.height - 1 - foot, ..area });
        if let Some(card) = card {
            let room = match is_beside {
                true => Rect { x: area.x + width + 3, width: (area.width - width - 3).min(90), ..area },
                false => Rect { y: area.bottom() - foot, height: foot, width, ..area },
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
        let hints = [
            Some(("Enter", "in full")),
            Some(("Space", if is_marked { "unmark" } else { "compare" })),
            Some(("←→", "sort")),
            self.filter.is_active().then_some(("a", "show all")),
            self.scenarios.as_ref().map(|_| ("b", "by battle")),
            Some(("r", "reverse")),
            Some(("Esc", "back")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn draw_filters(&self, canvas: &mut Canvas, area: Rect) {
        let filter = &self.filter;
        let filters = [
            ('n', "nation", filter.nation.as_ref().map(|nation| fit(nation, 14).trim_end().to_owned())),
            ('c', "class", filter.class.map(|class| words::class(class).0.to_owned())),
            ('y', "year", filter.year.map(|year| year.to_string())),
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
        // The ratings that fit slide along, to keep the one that sorts the list in sight.
        let sorted = self.filter.column.0;
        let room = ((usize::from(area.width) - 1 - WIDTHS.iter().sum::<usize>() - 4) / 4).min(RATINGS.len());
        let first = (sorted + 1).saturating_sub(FACTS.len() + room);
        let columns: Vec<usize> = (0..FACTS.len()).chain((FACTS.len() + first..).take(room)).collect();
        let line = |cell: &dyn Fn(usize) -> String, dress: &dyn Fn(Row, String, bool) -> Row| {
            columns.iter().fold(Row::new(), |row, &column| {
                let text = match column {
                    0 => fit(&cell(column), WIDTHS[0]),
                    1 | 2 => format!(" {}", fit(&cell(column), WIDTHS[column])),
                    3 | 4 => format!("{:>5}", cell(column)),
                    _ => format!("{:>4}", cell(column)),
                };
                dress(row, text, column == sorted)
            })
        };

        let rating = |column: usize| column.checked_sub(FACTS.len()).map(|index| &RATINGS[index]);
        let heading = |column| rating(column).map_or_else(|| FACTS[column].0, |rating| rating.heading).to_owned();
        let headings = line(&heading, &|row, text, is_sorted| match is_sorted {
            true => row.text(&text[..text.len() - text.trim_start().len()]).badge(
                text.trim_start(),
                theme::BLACK,
                theme::ACCENT,
            ),
            false => row.faint(text),
        });
        let (name, meaning) = rating(sorted).map_or_else(|| FACTS[sorted], |rating| (rating.name, rating.meaning));
        let meaning = Row::new().text(format!(" By {}. ", name.to_lowercase())).faint(meaning);
        canvas.page(area, &[meaning, Row::new().text(" ").then(headings)]);

        let list = Rect { y: area.y + 2, height: area.height - 2, ..area };
        let rows = self.listed.iter().map(|kind| {
            let is_marked = self.compared.as_ref() == Some(kind);
            line(&|column| self.cell(kind, column, is_marked), &|row, text, is_sorted| match text.trim() {
                _ if is_marked => row.coloured(text, theme::ACCENT),
                "·" => row.faint(text),
                _ if is_sorted => row.bold(text, theme::WHITE),
                _ => row.text(text),
            })
        });
        self.choice.draw(canvas, list, rows);
        if self.listed.is_empty() {
            canvas.row(list, &Row::new().text(" No type fits all of that."));
        }
    }

    fn cell(&self, kind: &UnitType, column: usize, is_marked: bool) -> String {
        match column {
            0 => format!("{}{}", if is_marked { "★ " } else { "" }, kind.name),
            1 => self.entries.nationality(kind).into(),
            2 => words::class(kind.class).1.into(),
            3 => kind.from.map_or(String::new(), |from| from.year.to_string()),
            4 => kind.cost.to_string(),
            _ => match (RATINGS[column - FACTS.len()].of)(kind) {
                0 => "·".into(),
                figure => figure.to_string(),
            },
        }
    }
}
