//! Tracks a terminal's cursor and colours, and writes the shortest escape sequences that change them.

use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use crate::ui::ScreenCell;

/// Where bytes go. A `usize` only counts them, which gives the cost of a change without making it.
pub trait ByteSink {
    fn put(&mut self, bytes: &[u8]);

    fn number(&mut self, number: u16);
}

impl ByteSink for Vec<u8> {
    fn put(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    fn number(&mut self, number: u16) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.push(b'0' + (number % 10) as u8);
    }
}

impl ByteSink for usize {
    fn put(&mut self, bytes: &[u8]) {
        *self += bytes.len();
    }

    fn number(&mut self, number: u16) {
        *self += 1 + usize::from(number >= 10) + usize::from(number >= 100);
    }
}

/// The colours and modifiers that a cell needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CellStyle {
    pub background: Color,
    /// `None` for a blank, which shows neither its foreground colour nor its modifiers.
    pub foreground: Option<(Color, Modifier)>,
}

impl CellStyle {
    pub fn of(cell: &ScreenCell) -> Self {
        let shows = !cell.is_blank() || cell.modifier.contains(Modifier::REVERSED);
        Self { background: cell.bg, foreground: shows.then_some((cell.fg, cell.modifier)) }
    }

    /// One style that suits both cells, if there is one.
    pub fn merge(self, other: Self) -> Option<Self> {
        let reversed =
            |style: Self| style.foreground.is_some_and(|(_, modifier)| modifier.contains(Modifier::REVERSED));
        let agree = self
            .foreground
            .zip(other.foreground)
            .map_or(!reversed(self) && !reversed(other), |(ours, theirs)| ours == theirs);
        (self.background == other.background && agree)
            .then_some(Self { foreground: self.foreground.or(other.foreground), ..self })
    }

    pub fn swapped(self) -> Self {
        self.foreground.map_or(self, |(foreground, modifier)| Self {
            background: foreground,
            foreground: Some((self.background, modifier)),
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct AnsiWriter {
    /// `None` if the terminal's cursor may not be where we think it is.
    pub cursor: Option<Position>,
    foreground: Color,
    background: Color,
    modifier: Modifier,
}

/// Moves the cursor `count` cells by the bytes of `short` if there are enough, and otherwise by the sequence that ends
/// in `last`.
fn move_along(out: &mut impl ByteSink, count: u16, short: &[u8], last: u8) {
    if usize::from(count) <= short.len() {
        return out.put(&short[..count.into()]);
    }
    out.put(b"\x1b[");
    if count > 1 {
        out.number(count);
    }
    out.put(&[last]);
}

fn move_relative(out: &mut impl ByteSink, from: Position, to: Position) {
    match to.y.checked_sub(from.y) {
        Some(down) => move_along(out, down, b"\n\n\n", b'B'),
        None => move_along(out, from.y - to.y, b"", b'A'),
    }
    match to.x.checked_sub(from.x) {
        Some(right) => move_along(out, right, b"", b'C'),
        None => move_along(out, from.x - to.x, b"\x08\x08\x08", b'D'),
    }
}

fn move_absolute(out: &mut impl ByteSink, to: Position) {
    out.put(b"\x1b[");
    out.number(to.y + 1);
    if to.x > 0 {
        out.put(b";");
        out.number(to.x + 1);
    }
    out.put(b"H");
}

impl AnsiWriter {
    pub fn move_to(&mut self, to: Position, out: &mut impl ByteSink) {
        let is_near = |&from: &Position| {
            let mut relative = 0;
            let mut absolute = 0;
            move_relative(&mut relative, from, to);
            move_absolute(&mut absolute, to);
            relative < absolute
        };
        match self.cursor.replace(to).filter(is_near) {
            Some(from) => move_relative(out, from, to),
            None => move_absolute(out, to),
        }
    }

    pub fn set_style(&mut self, style: CellStyle, out: &mut impl ByteSink) {
        let (foreground, modifier) = style.foreground.unwrap_or((self.foreground, self.modifier - Modifier::REVERSED));
        let mut opener: &[u8] = b"\x1b[";
        let mut codes = |codes: &[u8]| {
            for &code in codes {
                out.put(std::mem::replace(&mut opener, b";"));
                out.number(code.into());
            }
        };
        if !modifier.contains(self.modifier) {
            // The oldest terminals can only turn everything off at once.
            if (foreground, style.background) == (Color::Reset, Color::Reset)
                || self.modifier.contains(Modifier::REVERSED)
            {
                codes(&[0]);
                *self = Self { cursor: self.cursor, ..Self::default() };
            } else {
                codes(&[22]);
                self.modifier = Modifier::empty();
            }
        }
        for (flag, code) in [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::REVERSED, 7)] {
            if (modifier - self.modifier).contains(flag) {
                codes(&[code]);
            }
        }
        for (old, new, base) in [(self.foreground, foreground, 30), (self.background, style.background, 40)] {
            match new {
                _ if new == old => {}
                Color::Rgb(red, green, blue) => codes(&[base + 8, 2, red, green, blue]),
                Color::Indexed(index @ 0..8) => codes(&[base + index]),
                Color::Indexed(index @ 8..16) => codes(&[base + 52 + index]),
                Color::Indexed(index) => codes(&[base + 8, 5, index]),
                _ => codes(&[base + 9]),
            }
        }
        if opener == b";" {
            out.put(b"m");
        }
        self.foreground = foreground;
        self.background = style.background;
        self.modifier = modifier;
    }
}
