use strum::VariantArray;

use super::*;
use crate::content::{Diagnostics, SourceFile};
use crate::ui::ColourDepth;
use ratatui::style::Color;

fn read(text: &str) -> (Theme, Diagnostics) {
    let mut diagnostics = Diagnostics::default();
    (Theme::read(&SourceFile::new("mine.toml", text), &mut diagnostics), diagnostics)
}

#[test]
fn the_built_in_themes_are_sound_and_the_standard_one_is_whole() {
    for (name, text) in BUILT_IN {
        assert_eq!(read(text).1.to_string(), "", "{name}");
    }
    let theme = Theme::standard();
    let all = [&theme.colours, &theme.grounds, &theme.markings, &theme.tints];
    assert!(all.into_iter().flatten().all(|swatch| swatch.palette.is_some()));
    assert!(theme.tints.iter().all(|tint| tint.strength > 0));
}

#[test]
fn a_bare_colour_gets_the_nearest_of_the_256_and_keeps_its_basic_colour() {
    let (theme, diagnostics) = read("colours.good = '#5f87fe'\ncolours.bad = { palette = 99, rgb = '#808081' }");
    let good = ColourDepth::VARIANTS.iter().map(|&depth| theme.terminal_colour(GOOD, depth).colour);
    // 5f, 87 and ff are the steps 1, 2 and 5 of the cube, and bright green is colour 10.
    let expected = [Color::Rgb(0x5f, 0x87, 0xfe), Color::Indexed(16 + 36 + 12 + 5), Color::Indexed(10), Color::Reset];
    assert!(diagnostics.is_empty() && good.eq(expected));
    assert_eq!(theme.terminal_colour(BAD, ColourDepth::Indexed).colour, Color::Indexed(99));
    assert!((16..=255).all(|index| palette::nearest_index(palette::of_index(index)) == index));
}

#[test]
fn each_mistake_is_shown_at_its_line_and_the_rest_is_used() {
    let lines = [
        ("[colours]", ""),
        ("acent = '#ffffff'", "did you mean `accent`?"),
        ("text = 'white'", "a colour such as"),
        ("good = '#010203'", ""),
        ("bad = { basic = 'rde' }", "did you mean `red`?"),
        ("road = { palette = [1, 256] }", "from 0 to 255"),
        ("river = { strength = 5 }", "there is no `strength` here"),
        ("[washes]", ""),
        ("fog.strength = 101", "from 0 to 100"),
        ("[grounds]", "did you mean `ground`?"),
    ];
    let (theme, diagnostics) = read(&lines.map(|(line, _)| line).join("\n"));
    let expected: Vec<_> = (1..).zip(lines).filter(|(_, (_, said))| !said.is_empty()).collect();
    assert_eq!(diagnostics.iter().count(), expected.len(), "{diagnostics}");
    for (diagnostic, (line, (_, said))) in diagnostics.iter().zip(expected) {
        assert!(diagnostic.line() == Some(line) && diagnostic.to_string().contains(said), "{diagnostic}");
    }
    assert_eq!(theme.terminal_colour(GOOD, ColourDepth::True).colour, Color::Rgb(1, 2, 3));
    assert_eq!(
        theme.terminal_colour(TEXT, ColourDepth::True),
        Theme::standard().terminal_colour(TEXT, ColourDepth::True)
    );
}

/// A colour as each kind of dichromat sees it, by the matrices of Machado, Oliveira and Fernandes (2009).
fn as_seen(colour: Color) -> [[f32; 3]; 3] {
    const EYES: [[[f32; 3]; 3]; 3] = [
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ];
    let rgb = match colour {
        Color::Rgb(red, green, blue) => [red, green, blue].map(u32::from),
        Color::Indexed(index) => palette::channels(palette::of_index(index)),
        _ => unreachable!(),
    };
    let light = rgb.map(|channel| (channel as f32 / 255.0).powf(2.2));
    let weigh = |weights: [f32; 3]| weights.iter().zip(light).map(|(weight, light)| weight * light).sum::<f32>();
    EYES.map(|eye| eye.map(|weights| weigh(weights).clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0))
}

/// The pairs that a player must tell apart, and that some dichromat sees as less than a fifth of a channel apart.
fn confusions(theme: &Theme) -> Vec<(ColourDepth, ColourRole, ColourRole)> {
    let ground = |tint| ColourRole::ground(Look::Plain, 0, tint);
    let [first, second] = Side::BOTH.map(side_colours);
    let washes = [Tint::Plain, Tint::Reach, Tint::Ride, Tint::Path, Tint::Threat(1), Tint::Threat(2), Tint::Target];
    let groups = [
        washes.into_iter().chain([Tint::Cursor]).map(ground).collect(),
        vec![first.counter, second.counter, ground(Tint::Plain), ground(Tint::Fog)],
        vec![first.aircraft, second.aircraft],
        vec![first.text, second.text],
        vec![GOOD, BAD],
        vec![CLOSE_BAND, NORMAL_BAND, EXTENDED_BAND],
        Side::BOTH.map(|side| ground(Tint::Held(side))).to_vec(),
    ];
    let pairs =
        groups.iter().flat_map(|inks| (0..inks.len()).flat_map(move |a| (0..a).map(move |b| (inks[a], inks[b]))));
    let cases = pairs.flat_map(|(a, b)| [(ColourDepth::True, a, b), (ColourDepth::Indexed, a, b)]);
    let is_confused = |&(depth, a, b): &(ColourDepth, ColourRole, ColourRole)| {
        let [a, b] = [a, b].map(|ink| as_seen(theme.terminal_colour(ink, depth).colour));
        a.iter().zip(b).any(|(a, b)| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt() < 51.0)
    };
    cases.filter(is_confused).collect()
}

#[test]
fn the_colour_blind_theme_keeps_apart_what_the_standard_one_does_not() {
    assert!(!confusions(&Theme::standard()).is_empty());
    assert_eq!(confusions(&read(BUILT_IN[1].1).0), []);
}

#[test]
fn nothing_is_used_of_a_theme_in_a_newer_format() {
    let (theme, diagnostics) = read("format = 3\nnovelty = 1\ncolours.good = '#010203'");
    assert!(theme == *Theme::standard() && diagnostics.iter().count() == 1, "{diagnostics}");
    assert!(diagnostics.to_string().contains("mine.toml:1: error: this theme is in format 3"), "{diagnostics}");
}
