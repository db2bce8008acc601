//! A buffer to draw on. Everything is clipped, so no size of terminal can cause a panic.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::ascii;
use super::click_targets::{ClickTarget, ClickTargets};
use super::context::UiContext;
use super::keymap::Keymap;
use super::page::{Page, Row, TextRun};
use super::theme::{self, ColourRole, TerminalColour, TintBrightness};
use crate::content::printable;
use crate::ui::{Appearance, Charset, ColourDepth, Key};

pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    context: &'a UiContext,
    click_targets: ClickTargets,
    /// Until a wide character has been drawn, none can be cut in half.
    has_wide: bool,
    /// Lines that are kept from whatever is being drawn.
    reserved_lines: u16,
    has_text_box: bool,
}

fn weight(colour: Modifier, is_reversed: bool) -> Modifier {
    if is_reversed { (colour - Modifier::DIM) | Modifier::REVERSED } else { colour }
}

fn paint(cell: &mut Cell, glyph: char, colour: TerminalColour, background: TerminalColour) {
    // Most cells are blank, and that needs no encoding.
    if glyph == ' ' {
        *cell = Cell::EMPTY;
    } else {
        cell.set_char(glyph);
    }
    (cell.fg, cell.bg, cell.modifier) =
        (colour.colour, background.colour, weight(colour.weight, background.is_reversed));
}

impl<'a> Canvas<'a> {
    const MIN_SIZE: (u16, u16) = (80, 24);

    /// Fills the buffer with what `draw` draws or, if it is too small to play on, with a notice.
    pub fn render(buffer: &'a mut Buffer, context: &'a UiContext, draw: impl FnOnce(&mut Canvas)) -> ClickTargets {
        let click_targets = ClickTargets::default();
        let mut canvas =
            Self { buffer, context, click_targets, has_wide: false, reserved_lines: 0, has_text_box: false };
        let area = canvas.area();
        canvas.fill(area, theme::BACKGROUND);

        let (width, height) = Self::MIN_SIZE;
        if area.width >= width && area.height >= height {
            draw(&mut canvas);
        } else {
            let mut notice = Page::new(area.width);
            notice.text(format!("Salient needs {width}x{height}; this terminal is {}x{}.", area.width, area.height));
            canvas.page(area, notice.rows());
        }

        if context.appearance.charset == Charset::Ascii {
            ascii::convert(canvas.buffer);
        }
        if context.appearance.depth == ColourDepth::Basic {
            for cell in &mut canvas.buffer.content {
                cell.fg = theme::legible(cell.fg, cell.bg);
                // Some terminals show bold as a brighter colour, which would turn black to grey.
                cell.modifier = Modifier::empty();
            }
        }
        canvas.click_targets
    }

    /// What `draw` draws on a terminal with 24-bit colour and Unicode.
    #[cfg(test)]
    pub fn render_for_test(size: (u16, u16), draw: impl FnOnce(&mut Canvas)) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, size.0, size.1));
        Canvas::render(&mut buffer, &UiContext::for_test(), draw);
        buffer
    }

    pub(crate) fn area(&self) -> Rect {
        Rect { height: self.buffer.area.height - self.reserved_lines, ..self.buffer.area }
    }

    /// Draws on a screen that is so many lines shorter, and gives those lines, which come just above its hints.
    pub(crate) fn reserve_lines(&mut self, lines: u16, draw: impl FnOnce(&mut Self)) -> Rect {
        let last = self.area().bottom() - 1;
        self.reserved_lines += lines;
        draw(self);
        self.reserved_lines -= lines;
        let room = Rect { y: last - lines, height: lines, ..self.area() };
        for x in room.left()..room.right() {
            self.buffer[(x, last)] = self.buffer[(x, room.y)].clone();
        }
        self.click_targets.move_line(room.y, last);
        self.fill(room, theme::BACKGROUND);
        room
    }

    /// Points at a hex, if a map is on show with nothing in front of it.
    pub(crate) fn point_at(&mut self, hex: crate::grid::Hex) {
        let arrows = self.click_targets.maps().flat_map(|map| map.arrows(hex, self.context.appearance.is_outlined()));
        for (at, arrow) in arrows.collect::<Vec<_>>() {
            self.cell(at.x, at.y, arrow, theme::BLACK, theme::WHITE);
        }
    }

    pub fn appearance(&self) -> &'a Appearance {
        &self.context.appearance
    }

    pub(crate) fn tone(&self, colour: ColourRole) -> TerminalColour {
        self.context.appearance.theme.terminal_colour(colour, self.context.appearance.depth)
    }

    pub(crate) fn add_click_target(&mut self, area: Rect, spot: ClickTarget) {
        self.click_targets.add(area, spot);
    }

    /// Nothing drawn so far can be clicked.
    pub(crate) fn clear_click_targets(&mut self) {
        self.click_targets.remove_within(self.area());
    }

    pub(crate) fn fill(&mut self, area: Rect, background: ColourRole) {
        let area = area.intersection(self.area());
        let colour = self.tone(theme::TEXT);
        let background = self.tone(background);
        for line in area.rows().filter(|line| !line.is_empty()) {
            self.clear_overhang(line.x, line.y);
            let start = self.buffer.index_of(line.x, line.y);
            self.buffer.content[start..][..line.width.into()]
                .iter_mut()
                .for_each(|cell| paint(cell, ' ', colour, background));
        }
        self.click_targets.remove_within(area);
    }

    pub(crate) fn cell(&mut self, x: u16, y: u16, glyph: char, colour: ColourRole, background: ColourRole) {
        self.put(x, y, glyph, self.tone(colour), self.tone(background));
    }

    pub(crate) fn put(&mut self, x: u16, y: u16, glyph: char, colour: TerminalColour, background: TerminalColour) {
        self.clear_overhang(x, y);
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            paint(cell, glyph, colour, background);
        }
    }

    /// Blanks a wide character whose right half is about to be drawn over, which would hide what is drawn.
    fn clear_overhang(&mut self, x: u16, y: u16) {
        let left = x.checked_sub(1).filter(|_| self.has_wide).and_then(|left| self.buffer.cell_mut((left, y)));
        if let Some(left) = left.filter(|left| left.symbol().len() > 1 && left.symbol().width() > 1) {
            left.set_char(' ');
        }
    }

    /// Writes on the first line of `area`, over whatever paper is there unless a run has its own.
    pub(crate) fn row(&mut self, area: Rect, row: &Row) {
        self.has_text_box |= row.has_text_box;
        let area = area.intersection(self.area());
        let mut x = i32::from(area.x);
        for run in row.runs().iter().filter(|_| !area.is_empty()) {
            x = self.run(area, x, self.legend_swatch(run).as_ref().unwrap_or(run));
        }
    }

    /// A swatch in a map's key, redone to look as the map does where colour is not enough.
    fn legend_swatch(&self, run: &TextRun) -> Option<TextRun> {
        let look = self.appearance();
        let width = run.text.width();
        if let Some(mark) = run.colour.mark().filter(|_| look.is_colourless()) {
            return Some(TextRun { text: run.text.replace('▄', &mark.to_string()), ..run.clone() });
        }
        let tint = run.background?.tint().filter(|_| look.is_outlined() && width >= 2 && run.text.trim().is_empty())?;
        let text = match (tint.brackets(), look.tint_mark(tint)) {
            (Some([left, right]), _) => format!("{left}{}{right}", " ".repeat(width - 2)),
            (None, "") if look.bottom_edge(tint) != '_' => look.bottom_edge(tint).to_string().repeat(width),
            (None, mark) if tint.brightness() == TintBrightness::Lit && !mark.is_empty() => mark.repeat(width),
            (None, mark) => format!("{mark:<width$}"),
        };
        Some(TextRun {
            text,
            colour: ColourRole::outline(crate::content::schema::Look::Plain, tint),
            background: run.background,
            bold: false,
        })
    }

    /// Writes from column `x` on the first line of `area`, as much as falls within it. Gives the column after.
    pub(crate) fn run(&mut self, area: Rect, mut x: i32, run: &TextRun) -> i32 {
        let colour = self.tone(run.colour);
        let background = run.background.map(|background| self.tone(background));
        let weight_modifier = if run.bold { Modifier::BOLD } else { colour.weight };
        let area = area.intersection(self.area());
        let mut write = |glyph: &str, width: i32| {
            if !area.is_empty() && x >= area.x.into() && x + width <= area.right().into() {
                self.glyph(x as u16, area.y, glyph, (colour.colour, weight_modifier), background);
            }
            x += width;
        };
        if run.text.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
            (0..run.text.len()).for_each(|index| write(&run.text[index..=index], 1));
        } else {
            for glyph in printable(&run.text).graphemes(true).filter(|&glyph| glyph != "\n") {
                match glyph.width() {
                    width @ 1..=2 => write(glyph, width as i32),
                    // No terminal agrees with another on such a cluster, so it only keeps its room.
                    width => (0..width).for_each(|_| write("?", 1)),
                }
            }
        }
        x
    }

    fn glyph(
        &mut self,
        x: u16,
        y: u16,
        glyph: &str,
        (colour, weight_modifier): (Color, Modifier),
        background: Option<TerminalColour>,
    ) {
        self.clear_overhang(x, y);
        let cell = &mut self.buffer[(x, y)];
        let there = (cell.bg, cell.modifier.contains(Modifier::REVERSED));
        let (background, is_reversed) =
            background.map_or(there, |background| (background.colour, background.is_reversed));
        (cell.fg, cell.bg, cell.modifier) = (colour, background, weight(weight_modifier, is_reversed));
        cell.set_symbol(glyph);
        if glyph.len() > 1 && glyph.width() > 1 {
            let mut hidden = cell.clone();
            hidden.set_char(' ');
            (self.buffer[(x + 1, y)], self.has_wide) = (hidden, true);
        }
    }

    pub(crate) fn page(&mut self, area: Rect, rows: &[Row]) {
        let items = || rows.iter().filter_map(|row| row.is_chosen);
        let mut steps = items().position(|is_chosen| is_chosen).map(|chosen| -(chosen as isize));
        for (line, row) in area.rows().zip(rows) {
            if let Some(background) = row.background {
                self.fill(line, background);
            }
            self.row(line, row);
            if let Some(steps) = steps.as_mut().filter(|_| row.is_chosen.is_some()) {
                self.add_list_item_target(line, *steps);
                *steps += 1;
            }
        }
    }

    /// Makes a line of a list answer to the mouse, with the arrows of any value on it.
    fn add_list_item_target(&mut self, line: Rect, steps: isize) {
        self.add_click_target(line, ClickTarget::Item(steps, None));
        let find = |arrow| line.positions().find(|&at| self.buffer.cell(at).is_some_and(|cell| cell.symbol() == arrow));
        if let Some((left, right)) = find("‹").zip(find("›")).filter(|(left, right)| left.x < right.x) {
            self.add_click_target(
                Rect { x: left.x, width: right.x - left.x + 2, ..line },
                ClickTarget::Item(steps, Some(Key::Right)),
            );
            self.add_click_target(
                Rect { x: left.x.saturating_sub(1), width: 3, ..line },
                ClickTarget::Item(steps, Some(Key::Left)),
            );
        }
    }

    /// A line across the screen, with text at each end.
    pub(crate) fn bar(&mut self, y: u16, left: &Row, right: &Row) {
        let line = Rect { y, height: 1, ..self.area() };
        self.fill(line, theme::BAR);
        self.row(Rect { x: 1, ..line }, left);
        if left.width() + right.width() + 3 <= line.width.into() {
            self.row(Rect { x: line.width - 1 - right.width() as u16, ..line }, right);
        }
    }

    /// The bottom line: as many of the keys that work now as fit. The last is always shown.
    pub(crate) fn hints<K: AsRef<str>>(&mut self, hints: &[(K, &str)]) {
        let width = |(key, meaning): &(K, &str)| key.as_ref().width() + meaning.width() + 3;
        let mut room = usize::from(self.area().width).saturating_sub(hints.last().map_or(0, width));
        let mut row = Row::new();
        let mut buttons = Vec::new();
        let y = self.area().bottom() - 1;
        for (index, hint) in hints.iter().enumerate() {
            if index + 1 == hints.len() || room.checked_sub(width(hint)).map(|left| room = left).is_some() {
                // Each key of a hint reaches as far as the next, and the last takes in the meaning.
                let start = 1 + row.width();
                let end = row.width() + width(hint) - 1;
                let button =
                    |(offset, key)| (Rect::new((start + offset) as u16, y, (end - start - offset) as u16, 1), key);
                buttons.extend(Key::named_in_hint(hint.0.as_ref()).into_iter().map(button));
                row = row.coloured(hint.0.as_ref(), theme::ACCENT).faint(format!(" {}  ", hint.1));
            }
        }
        self.bar(y, &row, &Row::new());
        buttons.into_iter().for_each(|(area, key)| self.add_click_target(area, ClickTarget::Key(key)));
    }

    /// Whether a text box has been drawn.
    pub fn has_text_box(&self) -> bool {
        self.has_text_box
    }

    /// Writes a warning over the hints.
    pub fn warn(&mut self, text: &str) {
        self.bar(self.area().bottom() - 1, &Row::new().bold(text, theme::ACCENT), &Row::new());
    }

    /// Clears the screen for a titled page, and gives the room between the title and the hints.
    pub(crate) fn titled_page(&mut self, title: &str, aside: &Row) -> Rect {
        let area = self.area();
        self.fill(area, theme::BACKGROUND);
        self.bar(0, &Row::new().bold(title, theme::ACCENT), aside);
        Rect::new(1, 1, area.width - 2, area.height - 2)
    }

    /// Clears an area and draws a line round the inside of it.
    pub(crate) fn frame(&mut self, frame: Rect) {
        for position in frame.positions() {
            let end = |at: u16, low: u16, high: u16| if at == low { 0 } else { 1 + usize::from(at + 1 == high) };
            let glyphs = [['╭', '─', '╮'], ['│', ' ', '│'], ['╰', '─', '╯']];
            let glyph = glyphs[end(position.y, frame.y, frame.bottom())][end(position.x, frame.x, frame.right())];
            let colour = if self.context.appearance.is_outlined() { theme::WHITE } else { theme::FAINT };
            self.cell(position.x, position.y, glyph, colour, theme::BACKGROUND);
        }
    }

    /// A framed box in the middle of the screen. Nothing behind it can be clicked.
    pub(crate) fn dialog(&mut self, title: &str, page: &Page) {
        self.clear_click_targets();
        let width = page.width() + 4;
        let height = (page.rows().len().min(200) as u16 + 2).min(self.area().height - 2);
        let frame =
            Rect::new(self.area().width.saturating_sub(width) / 2, (self.area().height - height) / 2, width, height);
        self.frame(frame);
        let inside = Rect::new(frame.x + 2, frame.y + 1, page.width(), height - 2);
        self.row(Rect { y: frame.y, ..inside }, &Row::new().bold(format!(" {title} "), theme::ACCENT));
        self.page(inside, page.rows());
    }

    pub fn keymap(&self) -> &'a Keymap {
        &self.context.keymap
    }
}
