//! The last pass over a frame for a terminal without Unicode, so that no screen need think of it.

use ratatui::buffer::Buffer;
use unicode_width::UnicodeWidthStr;

/// Each ASCII character, after the glyphs that it stands for.
const STAND_INS: [(&str, char); 25] = [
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
    ("→›►▸", '>'),
    ("⊂", '('),
    ("⊃", ')'),
];

/// At least one ASCII character for a glyph.
fn ascii_for(glyph: char) -> impl Iterator<Item = char> {
    let stand_in = STAND_INS.iter().find(|(glyphs, _)| glyphs.contains(glyph)).map(|&(_, stand_in)| stand_in);
    let stand_in = stand_in.or(('\u{2500}'..='\u{257f}').contains(&glyph).then_some('+'));
    let letters = deunicode::deunicode_char(glyph).unwrap_or_default().chars().filter(char::is_ascii_graphic);
    stand_in.into_iter().chain(letters).chain(['?'])
}

pub fn convert(buffer: &mut Buffer) {
    for index in 0..buffer.content.len() {
        let symbol = buffer.content[index].symbol();
        if let Some(glyph) = symbol.chars().next().filter(|_| !symbol.is_ascii()) {
            let cells = symbol.width().max(1);
            for (cell, letter) in buffer.content[index..].iter_mut().zip(ascii_for(glyph)).take(cells) {
                cell.set_char(letter);
            }
        }
    }
}
