//! Saves that were cut short, damaged or edited.

use super::*;

/// Replaces the last `old` with `new`, and expects an error on that line that mentions `cause`.
#[track_caller]
fn assert_fault(old: &str, new: &str, cause: &str) {
    let text = scripted().to_text();
    let is_whole_key = |&(at, _): &(usize, &str)| !text[..at].ends_with('_');
    let (at, _) = text.rmatch_indices(old).find(is_whole_key).expect(old);
    let (before, after) = (&text[..at], &text[at + old.len()..]);
    for line_end in ["\n", "\r\n"] {
        let problems = open(format!("{before}{new}{after}").replace('\n', line_end)).err().expect(new);
        let problem = problems.iter().next().unwrap();
        assert_eq!(problem.line(), Some(before.matches('\n').count() + 1), "{problem}");
        assert!(problem.file == "game.toml" && problem.message.contains(cause), "{problem}");
    }
}

/// The offset just after each entry's marker.
fn entry_ends(record: &Record) -> Vec<usize> {
    let lengths = record.entries().iter().enumerate().map(|(number, entry)| write::entry(number, entry).len());
    let ends = lengths.scan(write::header(record).len(), |end, length| {
        *end += length;
        Some(*end - 1)
    });
    ends.collect()
}

#[test]
fn a_save_cut_at_any_byte_opens_at_its_last_whole_entry() {
    let record = scripted();
    let text = record.to_text();
    let ends = entry_ends(&record);
    for cut in (0..ends[0]).step_by(97).chain([ends[0] - 1]) {
        assert!(open(&text.as_bytes()[..cut]).is_err(), "cut at {cut}");
    }
    for cut in ends[0]..=text.len() {
        let whole = ends.iter().filter(|&&end| end <= cut).count();
        let torn = !text[ends[whole - 1]..cut].trim().is_empty();
        let layout = SaveLayout::of_header("", &text.as_bytes()[..cut]).with_entries().unwrap();
        assert_eq!((layout.entries.len(), layout.unfinished_entry.is_some()), (whole, torn), "cut at {cut}");
        // A full load is much slower than finding the layout, so only some of the cuts are loaded.
        if cut % 211 == 0 || (-1..=3).contains(&(cut as isize - ends[4] as isize)) {
            let LoadedSave { record: loaded, notice, .. } = open(&text[..cut]).unwrap();
            assert_eq!(loaded.entries(), &record.entries()[..whole]);
            assert_eq!(notice.is_some_and(|notice| notice.contains("cut short")), torn);
        }
    }
}

#[test]
fn rubbish_after_a_crash_is_a_torn_tail() {
    let text = scripted().to_text();
    for tail in [&b"\n[[log]]\nnumb\0\0\0\0"[..], b"\xff\xfe\n\0"] {
        let loaded = open([text.as_bytes(), tail].concat()).unwrap();
        assert!(loaded.record.orders() == 7 && loaded.notice.is_some());
    }
}

#[test]
fn what_editors_do_to_a_file_does_no_harm() {
    let record = scripted();
    let text = record.to_text();
    let windows = text.replace('\n', "\r\n");
    let remarks = text.replace("true\n\n[[log]]\n", "true # so far\n# Then:\n  [[ log ]] # next\n") + "# The end\n";
    for edited in [&windows, &format!("\u{feff}{windows}"), &windows[..windows.len() - 1], text.trim_end(), &remarks] {
        let loaded = open(edited).unwrap();
        assert!(loaded.notice.is_none() && loaded.record.to_text() == text);
    }
}

#[test]
fn an_event_that_names_what_is_not_there_is_an_error_on_its_line() {
    assert_fault("\"skipped\", unit = 6", "\"skipped\", unit = 66", "there is no unit 66");
    assert_fault("path = [\"1,3\"]", "path = [\"1,30\"]", "1,30 is off the map");
    assert_fault("type = \"red_foot\", nation = \"red\"", "type = \"ogre\", nation = \"red\"", "no unit type `ogre`");
    assert_fault("battle = \"test\"", "battle = \"other\"", "no battle `other`");
    assert_fault("\"skipped\"", "\"hopped\"", "hopped");
    assert_fault("\"skipped\", unit = 6", "\"skipped\", unit = -6", "-6");
    assert_fault("\"skipped\", unit = 6", "\"skipped\"", "unit");
}

#[test]
fn an_event_that_would_mislead_a_view_is_an_error_on_its_line() {
    let skipped = "\"skipped\", unit = 6";
    let contact = "contact = { unit = 8, type = 'ms_406', nation = 'blue', hex = '2,0', toe = 10000 }";
    assert_fault(skipped, &format!("'sighted', side = 0, {contact}"), "unit 8 is not on the map");
    let contact = "contact = { unit = 6, type = 'somua_s35', nation = 'blue', hex = '2,0', toe = 10000 }";
    assert_fault(skipped, &format!("'sighted', side = 0, {contact}"), "would see unit 6 where it is not");
    assert_fault(skipped, "'moved', unit = 1, path = ['2,2'], fuel = 1", "would see unit 1 where it is not");
    let recruit = "type = 'blue_foot', nation = 'blue', hex = '8,1', experience = 0, core = false";
    assert_fault(skipped, &format!("'bought', side = 1, unit = 11, {recruit}"), "the number 11");
}

#[test]
fn damage_in_the_middle_is_an_error_on_its_line() {
    assert_fault("order = \"skip 6\"", "order = \"skip 6", "damaged");
    assert_fault("order = \"skip 6\"", "order = \"skid 6\"", "no order \"skid\"");
    assert_fault("order = \"skip 6\"", "order = \"start\"", "`start`");
    assert_fault("order = \"skip 6\"", "\0\0\0\0", "damaged");
    assert_fault("number = 3", "number = 4", "entry 3 belongs here");
    assert_fault("digest = \"", "digest = \"z", "hex digits");

    let record = scripted();
    let skip = write::entry(5, &record.entries()[5]);
    assert_fault(skip.trim(), &skip.trim().replace("done = true", ""), "does not end with");

    let mut bytes = record.to_text().into_bytes();
    let at = entry_ends(&record)[4] + "\n\n[[log]]\nnu".len();
    bytes[at] = 0xff;
    let line = bytes[..at].iter().filter(|&&byte| byte == b'\n').count() + 1;
    assert_eq!(open(bytes).err().unwrap().iter().next().unwrap().line(), Some(line));
}

#[test]
fn a_faulty_header_is_an_error_on_its_line() {
    assert_fault("format = 2", "format = 3\nnovelty = true", "format 3");
    assert_fault("format = 2", "format = 0", "no save format 0");
    assert_fault("seed = \"7\"", "seed = \"18446744073709551616\"", "seed");
    assert_fault("\"greedy\"]", "\"nobody\"]", "nobody");
    assert_fault("turns = 6", "turns = 0", "0");
    assert_fault("{ type = \"somua_s35\", hex", "{ type = \"ogre\", hex", "ogre");
}
