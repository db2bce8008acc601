//! The list of installed mods, where they are switched on and off.

use super::{MenuContents, MenuRequest, MenuTransition, browser};
use crate::content::{InstalledMod, comma_list};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::{Canvas, Key, UiContext};

#[derive(Default)]
pub struct ModsScreen {
    cursor: ListCursor,
}

impl Screen<MenuContents> for ModsScreen {
    fn handle_key(&mut self, key: Key, contents: &mut MenuContents, _: &UiContext) -> MenuTransition {
        match key {
            Key::Esc => Transition::close(),
            Key::Enter | Key::Char(' ') => {
                let chosen = contents.mods.get(self.cursor.0);
                Transition::maybe_request(chosen.map(|(installed, _)| MenuRequest::ToggleMod(installed.folder.clone())))
            }
            _ => {
                self.cursor.handle_key(key, contents.mods.len());
                Transition::stay()
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, contents: &mut MenuContents) {
        let (list, footer) = browser::split_off_footer(canvas.titled_page("Mods", &Row::new()), 10);
        let rows = contents.mods.iter().map(|(installed, is_on)| {
            let tick = Row::new().coloured(if *is_on { " [x] " } else { " [ ] " }, theme::ACCENT);
            let version = installed.about.version.as_deref().unwrap_or_default();
            tick.text(fit(&installed.about.name, 36)).faint(fit(version, 10)).faint(&installed.id)
        });
        self.cursor.draw(canvas, list, rows);

        let mut page = Page::new(footer.width);
        let folder = contents.mods_folder.display();
        page.note(format!(
            "Mods are the folders in {folder}. `salient mod install` adds one, and `salient new mod` starts one."
        ));
        if let Some((installed, _)) = contents.mods.get(self.cursor.0) {
            write_about(&mut page, installed);
        }
        canvas.page(if contents.mods.is_empty() { list } else { footer }, page.rows());
        canvas.hints(&[("↑↓", "choose"), ("Space", "on or off"), ("Esc", "back")]);
    }
}

fn write_about(page: &mut Page, installed: &InstalledMod) {
    let about = &installed.about;
    page.heading(&about.name);
    for line in [&about.authors, &about.licence] {
        if !line.is_empty() {
            page.note(line);
        }
    }
    if !about.requires.is_empty() {
        page.note(format!("It brings in {}.", comma_list(&about.requires)));
    }
    page.text(&about.description);
    page.wrap(installed.diagnostics.to_string(), theme::BAD, "");
}
