//! A buffer to draw on. Everything is clipped, so no size of terminal can cause a panic.

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::ascii;
use super::click_targets::{ClickTarget, ClickTargets};
use super::context::UiContext;
use super::keymap::Keymap;
use super::page::{Page, Row, TextRun};
use super::theme::{self, BattleColours, ColourRole, TerminalColour, TintBrightness};
use crate::content::{Scenario, printable};
use crate::graphics::Picture;
use crate::ui::{Appearance, Charset, ColourDepth, Key};
use crate::ui::{ScreenBuffer, ScreenCell};

pub struct Canvas<'a> {
    buffer: &'a mut ScreenBuffer,
    context: &'a UiContext,
    click_targets: ClickTargets,
    /// Whether a wide character has been drawn. Until then, there is no need to check for cutting one in half.
    has_wide: bool,
    /// Lines at the bottom that `area` leaves out. See `reserve_lines`.
    reserved_lines: u16,
    has_text_box: bool,
    colours: BattleColours<'a>,
}

fn weight(colour: Modifier, is_reversed: bool) -> Modifier {
    if is_reversed { (colour - Modifier::DIM) | Modifier::REVERSED } else { colour }
}

/// Whether a glyph takes two cells. The length is tested first because that is much faster.
fn is_wide(glyph: &str) -> bool {
    glyph.len() > 1 && glyph.width() > 1
}

/// A cell with a character that is one cell wide.
pub fn painted(glyph: char, foreground: TerminalColour, background: TerminalColour) -> ScreenCell {
    ScreenCell::new(glyph, foreground.colour, background.colour, weight(foreground.weight, background.is_reversed))
}

impl<'a> Canvas<'a> {
    const MIN_SIZE: (u16, u16) = (80, 24);

    /// Fills the buffer with what `draw` draws or, if it is too small to play on, with a notice.
    pub fn render(
        buffer: &'a mut ScreenBuffer,
        context: &'a UiContext,
        draw: impl FnOnce(&mut Canvas),
    ) -> ClickTargets {
        buffer.picture = None;
        let click_targets = ClickTargets::default();
        let mut canvas = Self {
            buffer,
            context,
            click_targets,
            has_wide: false,
            reserved_lines: 0,
            has_text_box: false,
            colours: BattleColours::new(&context.appearance.theme, context.appearance.depth),
        };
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
            for cell in canvas.buffer.content.iter_mut().filter(|cell| !cell.shows_picture()) {
                cell.fg = theme::legible(cell.fg, cell.bg);
                // Some terminals show bold as a brighter colour, which would turn black to grey.
                cell.modifier = Modifier::empty();
            }
        }
        canvas.click_targets
    }

    /// What `draw` draws on a terminal with 24-bit colour and Unicode.
    #[cfg(test)]
    pub fn render_for_test(size: (u16, u16), draw: impl FnOnce(&mut Canvas)) -> ScreenBuffer {
        let mut buffer = ScreenBuffer::empty(Rect::new(0, 0, size.0, size.1));
        Canvas::render(&mut buffer, &UiContext::for_test(), draw);
        buffer
    }

    pub fn area(&self) -> Rect {
        Rect { height: self.buffer.area.height - self.reserved_lines, ..self.buffer.area }
    }

    /// Runs `draw` on a canvas that is `lines` shorter, then moves its hints down to the last line. Returns the free
    /// lines above the hints.
    pub fn reserve_lines(&mut self, lines: u16, draw: impl FnOnce(&mut Self)) -> Rect {
        let last = self.area().bottom() - 1;
        self.reserved_lines += lines;
        draw(self);
        self.reserved_lines -= lines;
        let room = Rect { y: last - lines, height: lines, ..self.area() };
        for x in room.left()..room.right() {
            self.buffer[(x, last)] = self.buffer[(x, room.y)];
        }
        self.click_targets.move_line(room.y, last);
        self.fill(room, theme::BACKGROUND);
        room
    }

    /// Draws arrows at a hex, if a map is showing with nothing in front of it.
    pub fn point_at(&mut self, hex: crate::grid::Hex) {
        let arrows = self.click_targets.maps().flat_map(|map| map.arrows(hex, self.context.appearance.is_outlined()));
        for (at, arrow) in arrows.collect::<Vec<_>>() {
            self.cell(at.x, at.y, arrow, theme::BLACK, theme::WHITE);
        }
    }

    pub fn appearance(&self) -> &'a Appearance {
        &self.context.appearance
    }

    pub fn tone(&self, colour: ColourRole) -> TerminalColour {
        self.colours.tone(colour)
    }

    pub fn colours(&self) -> BattleColours<'a> {
        self.colours
    }

    /// For the rest of this frame, each side has the colour of its first nation, if that has one.
    pub fn use_colours_of(&mut self, scenario: &Scenario) {
        self.colours = self.colours.in_battle(scenario);
    }

    /// Shows a picture in an area. Any cell that is drawn later hides its part of it. A frame has one picture.
    pub fn show_picture(&mut self, area: Rect, picture: Picture) {
        let area = area.intersection(self.area());
        for line in area.rows().filter(|line| !line.is_empty()) {
            self.clear_overhang(line.x, line.y);
            self.buffer.line_mut(line).fill(ScreenCell::picture());
        }
        self.buffer.picture = Some((area, picture));
    }

    pub fn add_click_target(&mut self, area: Rect, spot: ClickTarget) {
        self.click_targets.add(area, spot);
    }

    /// Makes everything that has been drawn so far unclickable.
    pub fn clear_click_targets(&mut self) {
        self.click_targets.remove_within(self.area());
    }

    pub fn fill(&mut self, area: Rect, background: ColourRole) {
        let area = area.intersection(self.area());
        let blank = painted(' ', self.tone(theme::TEXT), self.tone(background));
        for line in area.rows().filter(|line| !line.is_empty()) {
            self.clear_overhang(line.x, line.y);
            self.buffer.line_mut(line).fill(blank);
        }
        self.click_targets.remove_within(area);
    }

    pub fn cell(&mut self, x: u16, y: u16, glyph: char, colour: ColourRole, background: ColourRole) {
        self.put(x, y, glyph, self.tone(colour), self.tone(background));
    }

    pub fn put(&mut self, x: u16, y: u16, glyph: char, colour: TerminalColour, background: TerminalColour) {
        self.clear_overhang(x, y);
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            *cell = painted(glyph, colour, background);
        }
    }

    /// Draws a cell for each position of an area, row by row.
    pub fn put_cells(&mut self, area: Rect, cells: &[ScreenCell]) {
        let shown = area.intersection(self.area());
        for (line, cells) in shown.rows().zip(cells.chunks(usize::from(area.width).max(1))) {
            if line.is_empty() {
                return;
            }
            self.clear_overhang(line.x, line.y);
            self.buffer.line_mut(line).copy_from_slice(&cells[..line.width.into()]);
        }
    }

    /// Changes the colours of a cell. A letter or a line stays, and a block glyph does not.
    pub fn recolour(&mut self, x: u16, y: u16, colour: TerminalColour, background: TerminalColour) {
        let Some(cell) = self.buffer.cell_mut((x, y)) else { return };
        if cell.symbol().starts_with(|glyph| matches!(glyph, '▀'..='▟' | '\u{1cc00}'..='\u{1fbff}')) {
            cell.set_char(' ');
        }
        cell.fg = colour.colour;
        cell.bg = background.colour;
        cell.modifier = weight(colour.weight, background.is_reversed);
    }

    /// Blanks a wide character whose right half is about to be drawn over, which would hide what is drawn.
    fn clear_overhang(&mut self, x: u16, y: u16) {
        if !self.has_wide || x == 0 {
            return;
        }
        if let Some(left) = self.buffer.cell_mut((x - 1, y))
            && is_wide(left.symbol())
        {
            left.set_char(' ');
        }
    }

    /// Writes on the first line of `area`. A run without a background keeps the one that is there, and a row
    /// that is too long ends in an ellipsis.
    pub fn row(&mut self, area: Rect, row: &Row) {
        self.has_text_box |= row.has_text_box;
        let area = area.intersection(self.area());
        if area.is_empty() {
            return;
        }
        let shortened = (row.width() > area.width.into()).then(|| row.clone().truncated(area.width.into()));
        let mut x = i32::from(area.x);
        for run in shortened.as_ref().unwrap_or(row).runs() {
            x = self.run(area, x, self.legend_swatch(run).as_ref().unwrap_or(run));
        }
    }

    /// If the run is a swatch in a map's legend and colour is not enough, returns it drawn as the map would draw it.
    fn legend_swatch(&self, run: &TextRun) -> Option<TextRun> {
        let appearance = self.appearance();
        let width = run.text.width();
        if appearance.is_colourless()
            && let Some(mark) = run.colour.mark()
        {
            return Some(TextRun { text: run.text.replace('▄', &mark.to_string()), ..run.clone() });
        }
        let tint = run.background?.tint()?;
        if !appearance.is_outlined() || width < 2 || !run.text.trim().is_empty() {
            return None;
        }
        let text = match (tint.brackets(), appearance.tint_mark(tint)) {
            (Some([left, right]), _) => format!("{left}{}{right}", " ".repeat(width - 2)),
            (None, "") if appearance.bottom_edge(tint) != '_' => appearance.bottom_edge(tint).to_string().repeat(width),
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

    /// Writes from column `x` on the first line of `area`, clipped to it. Returns the column after the text.
    pub fn run(&mut self, area: Rect, mut x: i32, run: &TextRun) -> i32 {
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
            for index in 0..run.text.len() {
                write(&run.text[index..=index], 1);
            }
        } else {
            for glyph in printable(&run.text).graphemes(true).filter(|&glyph| glyph != "\n") {
                match glyph.width() {
                    width @ 1..=2 => write(glyph, width as i32),
                    // Terminals disagree on the width of such a cluster, so it is replaced to keep the layout.
                    width => {
                        for _ in 0..width {
                            write("?", 1);
                        }
                    }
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
        cell.fg = colour;
        cell.bg = background;
        cell.modifier = weight(weight_modifier, is_reversed);
        cell.set_symbol(glyph);
        if is_wide(glyph) {
            let mut hidden = *cell;
            hidden.set_char(' ');
            self.buffer[(x + 1, y)] = hidden;
            self.has_wide = true;
        }
    }

    /// If there are more rows than lines, the last line ends in an ellipsis.
    pub fn page(&mut self, area: Rect, rows: &[Row]) {
        let items = || rows.iter().filter_map(|row| row.is_chosen);
        let mut steps = items().position(|is_chosen| is_chosen).map(|chosen| -(chosen as isize));
        for (line, row) in area.rows().zip(rows) {
            if let Some(background) = row.background {
                self.fill(line, background);
            }
            self.row(line, row);
            if row.is_chosen.is_some()
                && let Some(steps) = &mut steps
            {
                self.add_list_item_target(line, *steps);
                *steps += 1;
            }
        }
        let is_cut = rows.iter().skip(area.height.into()).any(|row| row.width() > 0);
        if is_cut && !area.is_empty() {
            self.row(Rect::new(area.right() - 1, area.bottom() - 1, 1, 1), &Row::new().coloured("…", theme::ACCENT));
        }
    }

    /// Makes an item of a list clickable, and also the arrows around any value in it.
    fn add_list_item_target(&mut self, line: Rect, steps: isize) {
        self.add_click_target(line, ClickTarget::Item(steps, None));
        let find = |arrow| line.intersection(self.area()).positions().find(|&at| self.buffer[at].symbol() == arrow);
        if let Some(left) = find("‹")
            && let Some(right) = find("›")
            && left.x < right.x
        {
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
    pub fn bar(&mut self, y: u16, left: &Row, right: &Row) {
        let line = Rect { y, height: 1, ..self.area() };
        self.fill(line, theme::BAR);
        self.row(Rect { x: 1, ..line }, left);
        if left.width() + right.width() + 3 <= line.width.into() {
            self.row(Rect { x: line.width - 1 - right.width() as u16, ..line }, right);
        }
    }

    /// The bottom line: as many of the keys that work now as fit. The last is always shown.
    pub fn hints<K: AsRef<str>>(&mut self, hints: &[(K, &str)]) {
        let width_of = |(keys, meaning): &(K, &str)| keys.as_ref().width() + meaning.width() + 3;
        let mut room = usize::from(self.area().width).saturating_sub(hints.last().map_or(0, width_of));
        let y = self.area().bottom() - 1;
        let mut row = Row::new();
        let mut buttons = Vec::new();
        for (index, hint) in hints.iter().enumerate() {
            let width = width_of(hint);
            let is_last = index + 1 == hints.len();
            if width > room && !is_last {
                continue;
            }
            room = room.saturating_sub(width);
            // Each key's button runs to the end of the hint. Where they overlap, the later one is on top.
            let (keys, meaning) = hint;
            let end = row.width() + width - 1;
            for (offset, key) in Key::named_in_hint(keys.as_ref()) {
                let start = 1 + row.width() + offset;
                buttons.push((Rect::new(start as u16, y, (end - start) as u16, 1), key));
            }
            row = row.coloured(keys.as_ref(), theme::ACCENT).faint(format!(" {meaning}  "));
        }
        self.bar(y, &row, &Row::new());
        for (area, key) in buttons {
            self.add_click_target(area, ClickTarget::Key(key));
        }
    }

    /// Whether a text box has been drawn.
    pub fn has_text_box(&self) -> bool {
        self.has_text_box
    }

    /// Writes a warning over the hints.
    pub fn warn(&mut self, text: &str) {
        self.bar(self.area().bottom() - 1, &Row::new().bold(text, theme::ACCENT), &Row::new());
    }

    /// Writes a line of news just under the top bar, over whatever is there.
    pub fn banner(&mut self, text: &str) {
        let line = Rect { y: 1, height: 1, ..self.area() };
        let text = super::page::fit(&format!(" {text}"), line.width.into());
        self.row(line, &Row::new().badge(text, theme::BLACK, theme::ACCENT));
    }

    /// Clears the canvas and draws a title bar. Returns the area between the title and the hints.
    pub fn titled_page(&mut self, title: &str, aside: &Row) -> Rect {
        let area = self.area();
        self.fill(area, theme::BACKGROUND);
        self.bar(0, &Row::new().bold(title, theme::ACCENT), aside);
        Rect::new(1, 1, area.width - 2, area.height - 2)
    }

    /// Clears an area, and draws a border just inside it.
    pub fn frame(&mut self, area: Rect) {
        const GLYPHS: [[char; 3]; 3] = [['╭', '─', '╮'], ['│', ' ', '│'], ['╰', '─', '╯']];
        let colour = if self.appearance().is_outlined() { theme::WHITE } else { theme::FAINT };
        // 0 for the first cell of a span, 2 for the last, and 1 for those between.
        let part = |at: u16, start: u16, end: u16| match at {
            _ if at == start => 0,
            _ if at + 1 == end => 2,
            _ => 1,
        };
        for position in area.positions() {
            let row = part(position.y, area.y, area.bottom());
            let column = part(position.x, area.x, area.right());
            self.cell(position.x, position.y, GLYPHS[row][column], colour, theme::BACKGROUND);
        }
    }

    /// A framed box in the middle of the screen. Nothing behind it can be clicked.
    pub fn dialog(&mut self, title: &str, page: &Page) {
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
