use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use ratatui::symbols::pixel::QUADRANTS;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::app::Program;
use crate::dice::Dice;
use crate::term::frame_encoder::FrameEncoder;
use crate::ui::{ScreenBuffer, ScreenCell};

/// How a cell looks: the colour of each quarter for a block glyph, and otherwise its visible symbol and style.
fn look(symbol: &str, ink: Color, paper: Color, weight: Modifier) -> String {
    match QUADRANTS.iter().position(|glyph| symbol.starts_with(*glyph)) {
        Some(inked) if !weight.contains(Modifier::REVERSED) => {
            format!("{:?}", [1, 2, 4, 8].map(|quarter| if inked & quarter == 0 { paper } else { ink }))
        }
        _ => format!("{symbol} {ink} {paper} {weight:?}"),
    }
}

fn shown(cell: &vt100::Cell) -> String {
    let colour = |colour| match colour {
        vt100::Color::Default => Color::Reset,
        vt100::Color::Idx(index) => Color::Indexed(index),
        vt100::Color::Rgb(red, green, blue) => Color::Rgb(red, green, blue),
    };
    let weights = [(cell.bold(), Modifier::BOLD), (cell.dim(), Modifier::DIM), (cell.inverse(), Modifier::REVERSED)];
    let weight = weights.into_iter().filter(|(is_on, _)| *is_on).map(|(_, weight)| weight).collect();
    look(
        if cell.has_contents() { cell.contents() } else { " " },
        colour(cell.fgcolor()),
        colour(cell.bgcolor()),
        weight,
    )
}

/// Writes as much of a word as fits. The cell that a wide character covers is left blank.
fn write_word(frame: &mut ScreenBuffer, (mut x, y): (u16, u16), word: &str, style: ScreenCell) {
    for cluster in word.graphemes(true) {
        let end = x + cluster.width() as u16;
        if end > frame.area.width {
            return;
        }
        frame.line_mut(Rect::new(x, y, end - x, 1)).fill(style);
        frame[(x, y)].set_symbol(cluster);
        x = end;
    }
}

#[test]
fn a_terminal_comes_to_show_each_frame_whatever_it_showed_before() {
    let words = ["a", "word", "  ", " ", "▛", "▗▄", "─♣", "東京", "界x", "e\u{301}"];
    let colours = [Color::Reset, Color::Indexed(3), Color::Indexed(12), Color::Indexed(200), Color::Rgb(1, 20, 255)];
    let weights = [Modifier::empty(), Modifier::BOLD, Modifier::DIM, Modifier::REVERSED | Modifier::BOLD];
    let mut dice = Dice::new(1);
    let mut wire = FrameEncoder::default();
    let mut terminal = emulator((40, 12));
    let area = Rect::new(0, 0, 40, 12);
    let mut scrawls = Vec::new();
    let columns: Vec<u16> = (0..40).collect();
    let rows: Vec<u16> = (0..12).collect();
    for round in 0..80 {
        // Mostly a few changes, which are sent out of order, and now and then a great many.
        for _ in 0..if round % 20 == 0 { 300 } else { 8 } {
            let word = *dice.pick(&words).unwrap();
            let weight = *dice.pick(&weights).unwrap();
            let weight = if word.starts_with(['▛', '▗']) { Modifier::empty() } else { weight };
            let style = ScreenCell::new(' ', *dice.pick(&colours).unwrap(), *dice.pick(&colours).unwrap(), weight);
            scrawls.push((*dice.pick(&columns).unwrap(), *dice.pick(&rows).unwrap(), word, style));
        }
        scrawls.drain(..scrawls.len().saturating_sub(300));
        let mut frame = ScreenBuffer::empty(area);
        for &(x, y, word, style) in &scrawls {
            if x > 0 && frame[(x - 1, y)].symbol().width() > 1 {
                frame[(x - 1, y)].set_char(' ');
            }
            write_word(&mut frame, (x, y), word, style);
        }
        let mut bytes = Vec::new();
        wire.encode(&mut frame.clone(), &mut bytes);
        terminal.process(&bytes);
        for at in area.positions().filter(|at| at.x == 0 || frame[(at.x - 1, at.y)].symbol().width() == 1) {
            let expected = look(frame[at].symbol(), frame[at].fg, frame[at].bg, frame[at].modifier);
            assert_eq!(shown(terminal.screen().cell(at.y, at.x).unwrap()), expected, "round {round} at {at}");
        }
    }
}

#[test]
fn an_idle_game_sends_nothing_and_asks_to_be_left_alone() {
    let mut rig = TestTerminal::new((120, 40)).playing("sedan");
    for keys in ["n", RIGHT, "l", F2] {
        assert!(!rig.press(keys).sent.is_empty() && rig.render().sent.is_empty(), "{keys:?}");
        assert_eq!(rig.console.timeout(&rig.app), None);
    }
}

/// Moves the cursor back and forth over the army. Returns the size of each frame that does not scroll, smallest first.
fn walk(rig: &mut TestTerminal) -> Vec<usize> {
    let legs = [(RIGHT, 4), (DOWN, 2), (LEFT, 8), (DOWN, 2), (RIGHT, 8), (UP, 6), (LEFT, 4), (DOWN, 2)];
    let mut steps = Vec::new();
    for key in legs.into_iter().flat_map(|(key, count)| std::iter::repeat_n(key, count)) {
        let before = rig.terminal.screen().clone();
        rig.press(key);
        let cells = (1..38).flat_map(|row| (0..87).map(move |col| (row, col)));
        // A scroll changes most of the map, and a step a few hexes.
        if cells.filter(|&(row, col)| before.cell(row, col) != rig.terminal.screen().cell(row, col)).count() <= 800 {
            steps.push(rig.sent.len());
        }
    }
    steps.sort_unstable();
    steps
}

#[test]
fn the_median_cursor_step_costs_under_250_bytes_at_120x40() {
    for depth in [ColourDepth::Indexed, ColourDepth::True] {
        let mut all = Vec::new();
        for scenario in ["sedan", "uranus", "husky"] {
            let mut rig = TestTerminal::with_files(&[], Capabilities { depth, ..XTERM }, (120, 40)).playing(scenario);
            let looking = walk(&mut rig);
            let planning = walk(rig.press("n"));
            for (what, steps) in [("no unit", looking), ("a unit", planning)] {
                println!("{depth:?}, {scenario}, {what} selected: median {}", steps[steps.len() / 2]);
                assert!(steps.len() >= 30);
                all.extend(steps);
            }
        }
        all.sort_unstable();
        let (median, most) = (all[all.len() / 2], all[all.len() - 1]);
        println!("{depth:?}: median {median} and most {most}, of {}", all.len());
        assert!(median < 250 && most < 1200);
    }
}

#[test]
fn large_frames_are_synchronised_once_the_terminal_says_that_it_can() {
    let is_synchronised =
        |sent: &[u8]| sent.starts_with(b"\x1b[?2026h") && sent.windows(8).any(|bytes| bytes == b"\x1b[?2026l");
    for (answer, can) in [("\x1b[?2026;2$y", true), ("\x1b[?2026;0$y", false), ("", false)] {
        let mut rig = TestTerminal::new((80, 24));
        assert!(rig.sent.windows(9).any(|bytes| bytes == b"\x1b[?2026$p"));
        assert!(rig.press(answer).sent.is_empty(), "the answer is no key");
        assert_eq!(is_synchronised(&rig.press("?").sent), can, "{answer:?}");
    }
}

#[test]
fn an_effect_ends_by_itself_and_then_nothing_is_sent() {
    let mut rig = TestTerminal::new((80, 24)).playing("sedan");
    assert!((0..20).any(|_| rig.press("nt").text().contains("they lose ")));
    rig.press("\r");
    let mut frames = 0;
    while rig.console.timeout(&rig.app).is_some() {
        rig.console.tick(&mut rig.app);
        frames += usize::from(!rig.render().sent.is_empty());
    }
    assert!((3..=9).contains(&frames) && rig.render().sent.is_empty(), "{frames}");
}

#[test]
fn the_map_scrolls_in_jumps() {
    let mut rig = TestTerminal::new((80, 24)).playing("uranus");
    rig.press(&"\x1b[H".repeat(8));
    let jumps = (0..24).filter(|_| rig.press(RIGHT).sent.len() > 3000).count();
    // The window holds nine columns, and a jump puts the cursor in the middle one.
    assert!((4..=8).contains(&jumps), "{jumps}");
}

#[test]
fn frames_wait_for_a_terminal_that_has_fallen_behind() {
    const ANSWER: &str = "\x1b[1;2R";
    let questions = |bytes: &[u8]| bytes.windows(4).filter(|window| window == b"\x1b[6n").count();
    let mut rig = TestTerminal::new((120, 40)).playing("uranus");
    assert!(
        (0..6).all(|_| !rig.press("z").sent.is_empty() && questions(&rig.sent) == 0),
        "a mute terminal is not waited for"
    );

    let mut owed = questions(&rig.press(ANSWER).sent);
    let frames = (0..30).filter(|_| {
        owed += questions(&rig.press("z").sent);
        !rig.sent.is_empty()
    });
    assert!(frames.count() <= 2 && owed == 2);
    // No key is lost while frames are held back, and the next frame shows the current state.
    assert!(rig.press("l").sent.is_empty());
    rig.press(ANSWER).sees("sort by");

    while !rig.press("\x0c").sent.is_empty() {}
    let timeout = rig.console.timeout(&rig.app).expect("it does not wait for ever");
    rig.console.tick_at(Instant::now() + timeout, &mut rig.app);
    assert!(!rig.render().sent.is_empty());
}

#[test]
fn a_terminal_that_draws_lines_two_cells_wide_gets_ascii() {
    for (column, is_ascii) in [(2, false), (3, true)] {
        let mut rig = TestTerminal::new((80, 24));
        assert_eq!(rig.press(&format!("\x1b[1;{column}R")).text().is_ascii(), is_ascii);
    }
}

#[test]
fn resizing_at_any_moment_redraws_all_of_it() {
    let mut rig = TestTerminal::new((80, 24)).playing("sedan");
    let fresh = rig.press("nl").text();
    for size in [(0, 0), (200, 60), (30, 5), (u16::MAX, 1), (80, 24)] {
        rig.console.resize(size);
        rig.terminal.process(b"\x1b[5;5Hleft by the terminal");
        rig.press("\x1b[<0;70;20M\x1b[<0;1;1m");
    }
    assert_eq!(rig.text(), fresh);
}

#[test]
fn the_cursor_moves_while_the_computer_has_the_turn() {
    let mut rig = TestTerminal::new((80, 24)).playing("sedan");
    rig.press("e\r");
    rig.console.tick(&mut rig.app);
    assert!(rig.app.next_tick().is_some());
    rig.press(&format!("{}{}", "\x1b[H".repeat(4), "\x1b[5~".repeat(4))).sees("0,0 ").press("?").sees("Help");
}
