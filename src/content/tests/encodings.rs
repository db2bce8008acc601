//! Encodings, line ends, letter case and spacing, as people's editors save them.

use super::*;

fn loaded(contents: impl AsRef<[u8]>) -> Arc<Scenario> {
    let folder = TestFolder::holding(&[]);
    load(&Library::builtin(), &folder.write("x.toml", contents))
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_and_line_end_reads_the_same() {
    let plain = changed(&[("Home", "Köln 東京 𠮷")]);
    let expected = loaded(&plain);
    assert_eq!(
        (expected.places[0].name.as_str(), expected.description.as_str()),
        ("Köln 東京 𠮷", "Two lines\nof text.")
    );
    let windows = plain.replace('\n', "\r\n");
    let marked = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    for (form, bytes) in [
        ("CRLF", windows.into_bytes()),
        ("CR", plain.replace('\n', "\r").into_bytes()),
        ("mark", marked.clone().into_bytes()),
        ("UTF-16LE", utf16(&marked, u16::to_le_bytes)),
        ("UTF-16BE", utf16(&marked, u16::to_be_bytes)),
        ("no last line end", plain.trim_end().into()),
        ("trailing spaces", plain.replace('\n', " \t\n").replace("\"\"\" \t\nTwo", "\"\"\"\nTwo").into_bytes()),
        ("tabs", plain.replace(" = ", "\t=\t").replace("  {", "\t{").replace(" . ", "\t.\t").into_bytes()),
    ] {
        assert!(loaded(bytes) == expected, "{form}");
    }
}

#[test]
fn case_spacing_and_quotes_do_not_matter() {
    let expected = loaded(SAMPLE);
    for change in [
        ("1940-05-13", "\"1940-05-13\""),
        ("1940-05-13", "' 1940-5-13 '"),
        ("type = \"gun\"", "Type = \" GUN \""),
        ("[unit_types.foot]", "[unit_types.Foot]"),
        ("[nations]", "[Nations]"),
        ("[sides.red]", "[sides.RED]"),
        ("\"infantry\"", "\"Infantry\""),
        ("\"1,1\"", "\" 1, 1\""),
        ("\"\"\"\nTwo", "\"\"\" \nTwo"),
    ] {
        assert!(loaded(changed(&[change])) == expected, "{change:?}");
    }
    assert_eq!(loaded(changed(&[("C . . r . C", "\n   C..r.C")])).map.terrain, expected.map.terrain);
}

#[test]
fn other_encodings_are_refused_by_name() {
    let text = changed(&[("Home", "Köln"), ("stance", "stanse")]);
    let (legacy, ..) = encoding_rs::WINDOWS_1252.encode(&text);
    assert_diagnostics(&checked(legacy), &text, &[("Köln", "Windows-1252"), ("stanse", "unknown key")]);
    let wide: Vec<u8> = format!("\u{feff}{SAMPLE}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
    assert_diagnostics(&checked(wide), "", &[("", "UTF-32")]);
    assert_diagnostics(&checked(b"PK\x03\x04\0\0\0\0word/document.xml"), "", &[("", "not a plain text file")]);
    assert_diagnostics(&checked(b"{\\rtf1\\ansi name = 1}"), "", &[("", "not a plain text file")]);
    for unmarked in [utf16(SAMPLE, u16::to_le_bytes), utf16(SAMPLE, u16::to_be_bytes)] {
        assert_diagnostics(&checked(unmarked), "", &[("", "UTF-16 with no byte order mark")]);
    }
    let cut = utf16(&format!("\u{feff}{SAMPLE}# x"), u16::to_le_bytes);
    assert_diagnostics(&checked(&cut[..cut.len() - 1]), "", &[("", "not valid UTF-16")]);
}

#[test]
fn lines_are_counted_alike_in_every_form() {
    let text = changed(&[(". h . r . .", ". h . r . q")]);
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [utf16(&windows, u16::to_le_bytes), windows.into_bytes()] {
        assert_diagnostics(&checked(bytes), &text, &[("r . q", "`q` at 5,2")]);
    }
}
