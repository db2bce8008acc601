//! Writes a saved game as a script that `salient run` plays again.

use std::path::Path;

use super::diff::setup_json;
use crate::content::Library;
use crate::save::Record;

/// `path` is the save's file, which the script names if the built-in data would not give the same game.
pub fn script(record: &Record, path: &Path) -> std::io::Result<String> {
    let war = record.game().war();
    let mut lines = vec![format!("# {}", war.name().replace('\n', " "))];
    if is_built_in(record) {
        lines.push(format!("scenario {}", war.id()));
        lines.push(format!("seed {}", record.header().seed));
    } else {
        lines.push("# Its data or options are not the built-in ones, so they are taken from the save.".into());
        lines.push(format!("scenario \"{}\"", escaped(&std::path::absolute(path)?.display().to_string())));
        lines.push("at 0".into());
    }
    let mut game = record.game_at(0);
    let mut half_turn = None;
    for (number, entry) in record.entries().iter().enumerate().skip(1) {
        let state = game.state();
        if half_turn.replace((state.turn, state.active)) != Some((state.turn, state.active)) {
            lines.push(format!("\n# Turn {}: {}", state.turn, state.scenario.side(state.active).name));
        }
        lines.push(escaped(&entry.order.to_string()));
        record.reapply(number, &mut game);
    }
    Ok(lines.join("\n"))
}

fn is_built_in(record: &Record) -> bool {
    let Ok(war) = Library::builtin().war(record.game().war().id().as_str()) else { return false };
    setup_json(&Record::begin(war, *record.header())) == setup_json(record)
}

/// Keeps a `#` in a name or a path from starting a comment.
fn escaped(text: &str) -> String {
    text.replace('#', r"\#")
}
