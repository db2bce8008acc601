//! Terminals and keyboards that differ from xterm with a Latin layout.

use super::*;
use crate::term::RESTORE;
use crate::term::decoder::{InputDecoder, TerminalEvent};
use crate::ui::{Input, Key};

fn depth_in(environment: &str) -> ColourDepth {
    let variable = |name: &str| {
        let mut pairs = environment.split(' ').filter_map(|pair| pair.split_once('='));
        pairs.find(|(known, _)| *known == name).map(|(_, value)| value.to_owned())
    };
    Capabilities::detect(variable).depth
}

#[test]
fn gnu_screen_gets_no_24_bit_colour_from_the_terminal_around_it() {
    for environment in [
        "TERM=screen.xterm-256color COLORTERM=truecolor STY=1.pts-0.host",
        "TERM=screen-256color COLORTERM=24bit",
        "TERM=screen COLORTERM=truecolor",
        "TERM=screen.xterm-kitty",
        "TERM=xterm-256color COLORTERM=truecolor STY=1.pts-0.host",
        "TERM=screen-256color COLORTERM=truecolor STY=1.pts-0.host TMUX=/tmp/tmux",
    ] {
        assert_eq!(depth_in(environment), ColourDepth::Indexed, "{environment}");
    }
    // tmux may call itself screen, and does understand 24-bit colour.
    assert_eq!(depth_in("TERM=screen-256color COLORTERM=truecolor TMUX=/tmp/tmux"), ColourDepth::True);
}

#[test]
fn a_terminal_with_no_alternate_screen_is_left_blank_with_its_cursor_at_the_top() {
    let rig = TestTerminal::new((80, 24));
    let output = String::from_utf8([&rig.sent, RESTORE].concat()).unwrap();
    let mut terminal = emulator((80, 24));
    terminal.process(output.replace("\x1b[?1049h", "").replace("\x1b[?1049l", "").as_bytes());
    assert_eq!(terminal.screen().contents().trim(), "");
    assert_eq!(terminal.screen().cursor_position(), (0, 0));

    let mut terminal = emulator((80, 24));
    terminal.process(format!("$ salient\r\n{output}$").as_bytes());
    assert_eq!(terminal.screen().contents(), "$ salient\n$");
}

#[test]
fn the_linux_consoles_shift_tab_is_one_key() {
    assert_eq!(InputDecoder::default().feed(b"\x1b\t"), [TerminalEvent::Input(Input::Key(Key::BackTab))]);
}

#[test]
fn a_letter_of_another_alphabet_brings_advice_unless_it_is_text_or_a_chosen_key() {
    const ADVICE: &str = "Latin layout";
    let settings = [("settings.toml", "[keys]\nunits = 'д'")];
    let mut rig = TestTerminal::with_files(&settings, XTERM, (80, 24));
    rig.press("й").sees(ADVICE);
    assert!(!rig.press(DOWN).text().contains(ADVICE));

    let mut rig = rig.playing("sedan");
    rig.press("т").sees(ADVICE).press("ν").sees(ADVICE);
    assert!(!rig.press(":т").sees(":т").text().contains(ADVICE));
    assert!(!rig.press(ESC).press("д").sees("sort by").text().contains(ADVICE));
}
