//! Converts a finished frame to ASCII for a terminal without Unicode, so that no screen has to.

use unicode_width::UnicodeWidthStr;

use crate::ui::ScreenBuffer;

/// Groups of glyphs, each with the ASCII character that stands for them.
const STAND_INS: [(&str, char); 26] = [
    ("─━╌–—−", '-'),
    ("│┃▌▐⚑", '|'),
    ("═▄▅▬", '='),
    ("║", 'H'),
    ("╭╮·…", '.'),
    ("╰╯", '\''),
    ("▁", '_'),
    ("░▂▃", ':'),
    ("■▆▇█▀▒▓", '#'),
    ("▪●○•□", 'o'),
    ("★", '*'),
    ("◆", 'c'),
    ("☆", '@'),
    ("♣", '&'),
    ("∩", 'n'),
    ("∪", 'u'),
    ("≈", '~'),
    ("╱", '/'),
    ("╲", '\\'),
    ("╳×", 'X'),
    ("↑▲△", '^'),
    ("↓▼▽", 'v'),
    ("←‹◄◂", '<'),
    ("→›»►▸", '>'),
    ("⊂", '('),
    ("⊃", ')'),
];

const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{257f}';

/// The ASCII characters that can stand for a glyph, best first. There is at least one.
fn ascii_for(glyph: char) -> impl Iterator<Item = char> {
    let stand_in = match STAND_INS.iter().find(|(glyphs, _)| glyphs.contains(glyph)) {
        Some(&(_, stand_in)) => Some(stand_in),
        None if BOX_DRAWING.contains(&glyph) => Some('+'),
        None => None,
    };
    let transliteration = deunicode::deunicode_char(glyph).unwrap_or_default();
    let letters = transliteration.chars().filter(char::is_ascii_graphic);
    stand_in.into_iter().chain(letters).chain(['?'])
}

/// Replaces each glyph with as many ASCII characters as it has cells.
pub fn convert(buffer: &mut ScreenBuffer) {
    for index in 0..buffer.content.len() {
        let cell = buffer.content[index];
        if cell.is_ascii() {
            continue;
        }
        let symbol = cell.symbol();
        let Some(glyph) = symbol.chars().next() else { continue };
        let width = symbol.width().max(1);
        for (cell, character) in buffer.content[index..].iter_mut().zip(ascii_for(glyph)).take(width) {
            cell.set_char(character);
        }
    }
}
