//! Converts a scenario's `result` section into victory conditions.
//!
//! A result's label does not name a winner, so the winner is the player whose tests passed.

use std::collections::BTreeSet;

use super::MAX_ENTRIES;
use super::scenario::position;
use super::syntax::LGeneralNode;
use crate::content::schema::{ExitDef, Grade, Id, ScenarioDef, TaggedDef, VictoryDef};
use crate::grid::{Hex, Size};
use crate::import::notes::{ImportNote, ImportNotes};
use crate::import::text;

struct VictoryReader<'a> {
    def: &'a ScenarioDef,
    /// Each side's id in LGeneral.
    players: &'a [LGeneralNode],
    places: BTreeSet<Hex>,
    tags: BTreeSet<&'a Id>,
    size: Size,
}

/// Returns each condition, with the label that a campaign uses for its result.
pub fn read(
    root: &LGeneralNode,
    def: &ScenarioDef,
    size: Size,
    notes: &mut ImportNotes,
) -> Result<Vec<(VictoryDef, String)>, ImportNote> {
    let result = root.require("result")?;
    let places = def.places.iter().map(|place| place.hex).collect();
    let tags = def.units.iter().filter_map(|unit| unit.tag.as_ref()).collect();
    let reader = VictoryReader { def, players: root.section("players"), places, tags, size };
    let by_turn = (result.text("check") != "last_turn").then_some(def.turns);

    let mut conditions = Vec::new();
    let mut winners = BTreeSet::new();
    for (index, cond) in result.children.iter().filter(|child| child.name == "cond").enumerate() {
        let all = cond.section("and");
        let any = cond.section("or");
        if !(1..=MAX_ENTRIES).contains(&(all.len() + any.len())) || index.max(conditions.len()) >= MAX_ENTRIES {
            let message = format!("there may be {MAX_ENTRIES} conditions, each of 1 to {MAX_ENTRIES} tests");
            return Err(cond.at.note(message));
        }
        // Our conditions have no `or`, so each alternative becomes a condition of its own.
        let alternatives: Vec<Option<&LGeneralNode>> =
            if any.is_empty() { vec![None] } else { any.iter().map(Some).collect() };
        for alternative in alternatives {
            let tests = || all.iter().chain(alternative);
            let named = tests().find_map(|test| reader.player(test.text("player")));
            let winner = named.unwrap_or_else(|| reader.winner_from_label(cond.text("result")));
            let mut condition = reader.outcome(winner, cond, by_turn);
            if is_draw(cond.text("result")) {
                // Our tests apply to the winning side, so a draw cannot have any.
                notes.warn(&cond.at, "a condition with tests cannot end in a draw here, so it is left out");
                break;
            }
            winners.insert(winner);
            let failure =
                tests().find_map(|test| Some((test, reader.add_test(test, winner, &mut condition, notes).err()?)));
            match failure {
                Some((test, why)) => {
                    let message = format!("{why}, so this way for {} to win is left out", def.sides[winner].name);
                    notes.warn(&test.at, message);
                }
                None => conditions.push((condition, cond.text("result").into())),
            }
        }
    }

    let otherwise = result.get("else").unwrap_or(result);
    let label = otherwise.text("result");
    let winner = match winners.first() {
        Some(winner) if winners.len() == 1 => 1 - winner,
        _ => reader.winner_from_label(label),
    };
    if !is_draw(label) {
        let label = if label.is_empty() { "defeat" } else { label };
        conditions.push((reader.outcome(winner, otherwise, None), label.into()));
    }
    Ok(conditions)
}

fn is_draw(label: &str) -> bool {
    ["draw", "tie"].contains(&label)
}

impl VictoryReader<'_> {
    fn player(&self, id: &str) -> Option<usize> {
        self.players.iter().position(|player| player.name == id)
    }

    /// Guesses the winner when no test names a player. Most labels are written from the first player's point of view.
    fn winner_from_label(&self, label: &str) -> usize {
        self.player(label).unwrap_or(usize::from(label.is_empty() || label.contains("defeat")))
    }

    fn outcome(&self, winner: usize, node: &LGeneralNode, by_turn: Option<u16>) -> VictoryDef {
        let grade = if node.text("result").contains("major") { Grade::Major } else { Grade::Minor };
        VictoryDef { side: self.def.sides.keys().nth(winner).cloned(), grade, by_turn, ..Default::default() }
    }

    /// Adds a test to a condition. The error says why the condition cannot be converted.
    fn add_test(
        &self,
        test: &LGeneralNode,
        winner: usize,
        condition: &mut VictoryDef,
        notes: &mut ImportNotes,
    ) -> Result<(), String> {
        if test.name != "turns_left" && self.player(test.text("player")) != Some(winner) {
            return Err(format!("`{}` is not for the player of the other tests", test.name));
        }
        let count = test.clamped_number("count", 0..=u16::MAX, notes);
        let tag = text::id(test.text("tag"));
        let repeated = match test.name.as_str() {
            "control_all_hexes" => {
                condition.all_objectives = true;
                false
            }
            "control_hex_num" => {
                condition.objectives = condition.objectives.max(count);
                false
            }
            "control_hex" => {
                let hex = position(test).map_err(|error| error.message)?;
                if !self.places.contains(&hex) {
                    return Err(format!("there is no flag to hold at {hex}"));
                }
                condition.hold.push(hex);
                false
            }
            "turns_left" => {
                let last = self.def.turns.saturating_sub(count);
                if last == 0 || (condition.by_turn.is_none() && count > 0) {
                    return Err(format!("it is never tried with {count} turns left"));
                }
                condition.by_turn = condition.by_turn.map(|turn| turn.min(last));
                false
            }
            "units_killed" | "units_saved" | "units_escaped" if !self.tags.contains(&tag) => {
                return Err(format!("no unit has the tag `{tag}`"));
            }
            "units_killed" => condition.destroy.replace(TaggedDef { tag, count: None }).is_some(),
            "units_saved" => condition.preserve.replace(TaggedDef { tag, count: None }).is_some(),
            "units_escaped" => {
                let on_map = |hex: &String| hex.parse().ok().filter(|&hex| self.size.contains(hex));
                let hexes: Option<Vec<Hex>> = test.list("coordinates").iter().take(1000).map(on_map).collect();
                let hexes =
                    hexes.filter(|hexes| !hexes.is_empty()).ok_or("its `coordinates` are not hexes of the map")?;
                if test.text("remove") != "1" {
                    notes.omit("escaped units staying on the map; they leave it");
                }
                condition.exit.replace(ExitDef { tag, count: (count > 0).then_some(count), hexes }).is_some()
            }
            other => return Err(format!("`{other}` is no known test")),
        };
        if repeated { Err(format!("a condition can have only one `{}`", test.name)) } else { Ok(()) }
    }
}
