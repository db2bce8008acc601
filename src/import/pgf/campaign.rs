//! A `.pgcam` file. Each of its entry points becomes a campaign.

use std::path::Path;

use super::briefing::HtmlBriefing;
use super::scenario::{SIDES, read_victory_tests};
use super::table::{self, PgfRow};
use crate::content::schema::{BranchDef, CampaignDef, ChoiceDef, Grade, Id, ScenarioDef, StepDef, Verdict, VictoryDef};
use crate::import::campaign::{CampaignBuilder, has_room_for_core};
use crate::import::folder::{self, ImportFolder};
use crate::import::imported_mod::ImportedMod;
use crate::import::notes::{FileLocation, ImportNote, ImportNotes};
use crate::import::text;

struct PgfCampaignReader<'a> {
    folder: &'a ImportFolder,
    imported: &'a ImportedMod,
    notes: &'a mut ImportNotes,
    /// How many results a battle can have, the best first.
    outcomes: usize,
    scenarios: &'a [PgfRow],
    path: &'a [PgfRow],
}

/// Adds the file's campaigns to the mod. An error in one does not stop the others from being added.
pub fn read(file: &Path, folder: &ImportFolder, imported: &mut ImportedMod) -> Result<(), ImportNote> {
    let [_, _, entries, outcomes, scenarios, path] = table::sections(file)?;
    if !(2..=9).contains(&outcomes.len()) {
        return Err(FileLocation::file(file).note("a campaign needs 2 to 9 outcomes"));
    }
    let mut notes = std::mem::take(&mut imported.notes);
    if outcomes.len() > 3 {
        notes.omit("the branches of outcomes between a campaign's second best and its worst; they follow the second");
    }
    for entry in entries.iter().take(100) {
        let mut reader = PgfCampaignReader {
            folder,
            imported,
            notes: &mut notes,
            outcomes: outcomes.len(),
            scenarios: &scenarios,
            path: &path,
        };
        match reader.campaign(entry) {
            Ok(def) => imported.add_campaign(&format!("{} {}", folder::stem(file), def.name), def),
            Err(error) => {
                notes.error(error);
                notes.omit(format!("the campaign `{}`, because of an error", text::name(entry.text(0))));
            }
        }
    }
    imported.notes = notes;
    Ok(())
}

fn row_with_label<'a>(
    rows: &'a [PgfRow],
    label: &str,
    what: &str,
    at: &FileLocation,
) -> Result<&'a PgfRow, ImportNote> {
    let found = rows.iter().find(|row| row.text(0).eq_ignore_ascii_case(label));
    found.ok_or_else(|| at.note(format!("there is no {what} `{}`", text::name(label))))
}

impl PgfCampaignReader<'_> {
    fn campaign(&mut self, entry: &PgfRow) -> Result<CampaignDef, ImportNote> {
        let side = entry.pick(3, "the side", &[0, 1])?;
        Ok(CampaignDef {
            name: text::or_else(text::name(entry.text(0)), "Campaign"),
            description: text::prose(entry.text(2)),
            free_replacements: entry.clamped_number(5, "the mark for free replacements", 0..=1u8, self.notes)? == 1,
            steps: CampaignBuilder::build(entry.text(1), &entry.at, |steps_builder, label, at| {
                self.step(steps_builder, label, at, side)
            })?,
            ..Default::default()
        })
    }

    /// The briefing that a column names. A missing one is only a warning.
    fn briefing(&mut self, row: &PgfRow, column: usize) -> HtmlBriefing {
        let name = row.text(column);
        if name.is_empty() {
            return HtmlBriefing::default();
        }
        let path = self.folder.find(name).or_else(|_| self.folder.find(&format!("{name}.pgbrf")));
        match path.and_then(|path| folder::read_text(&path).map_err(|error| error.message)) {
            Ok(html) => HtmlBriefing::parse(&html),
            Err(message) => {
                self.notes.warn(&row.at, format!("{message}; the briefing is left out"));
                HtmlBriefing::default()
            }
        }
    }

    fn choice(
        &mut self,
        steps_builder: &mut CampaignBuilder,
        briefing: HtmlBriefing,
        at: &FileLocation,
    ) -> Result<StepDef, ImportNote> {
        let least = briefing.links.iter().take(9).map(|link| link.cost).min();
        let least = least.ok_or_else(|| at.note("neither this row nor its briefing names a next step"))?;
        if briefing.links.len() > 9 {
            self.notes.warn(at, "a choice may have 9 options, so those after the ninth are left out");
        }
        if least > 0 {
            self.notes.warn(at, format!("every choice here has a price, so {least} is taken off each"));
        }
        let choices = briefing.links.into_iter().take(9).map(|link| {
            let is_end = link.step.eq_ignore_ascii_case("END");
            let next = if is_end { steps_builder.ending(Verdict::Minor) } else { steps_builder.link(&link.step, at) };
            ChoiceDef { text: link.text, next, cost: link.cost - least }
        });
        Ok(StepDef { briefing: briefing.text, choices: choices.collect(), ..Default::default() })
    }

    fn step(
        &mut self,
        steps_builder: &mut CampaignBuilder,
        label: &str,
        at: &FileLocation,
        side: usize,
    ) -> Result<StepDef, ImportNote> {
        let row = row_with_label(self.path, label, "step", at)?;
        let opening = self.briefing(row, 1);
        if row.text(2).is_empty() {
            return self.choice(steps_builder, opening, &row.at);
        }
        let listed = row_with_label(self.scenarios, row.text(2), "scenario", &row.at)?;
        let (id, battle) = self.imported.battle_from(&folder::stem(Path::new(listed.text(1))), &listed.at)?;
        let [own, enemy] = [side, 1 - side].map(|side| text::id(SIDES[side]));
        let mut step = StepDef {
            briefing: opening.text,
            scenario: Some(id.clone()),
            detached: !has_room_for_core(battle, &own),
            victory: self.victory(listed, battle, &own, enemy)?,
            side: Some(own),
            ..Default::default()
        };
        let last = self.outcomes - 1;
        let mut branch = |outcome: usize, verdict: Verdict| {
            let column = 3 + 3 * outcome;
            let prestige = row.clamped_number(column + 1, "the award", 0..=1_000_000, self.notes)?;
            let told = self.briefing(row, column + 2);
            let (next, debriefing) = match row.text(column) {
                "" => {
                    let choice = self.choice(steps_builder, told, &row.at)?;
                    (steps_builder.add(&format!("after {label}"), choice), String::new())
                }
                end if end.eq_ignore_ascii_case("END") => (steps_builder.ending(verdict), told.text),
                next => (steps_builder.link(next, &row.at), told.text),
            };
            Ok::<_, ImportNote>(Some(BranchDef { next, prestige, debriefing }))
        };
        if last > 1 {
            step.major = branch(0, Verdict::Major)?;
        }
        step.minor = branch(usize::from(last > 1), Verdict::Minor)?;
        step.defeat = branch(last, Verdict::Defeat)?;
        Ok(step)
    }

    /// The campaign's own victory conditions for a battle, which replace the scenario's.
    fn victory(
        &mut self,
        row: &PgfRow,
        battle: &ScenarioDef,
        own: &Id,
        enemy: Id,
    ) -> Result<Vec<VictoryDef>, ImportNote> {
        let mut conditions = Vec::new();
        for outcome in 0..self.outcomes - 1 {
            let Some(mut condition) = read_victory_tests(row, 2 + 3 * outcome, battle.turns, self.notes)? else {
                continue;
            };
            for hex in condition.hold.extract_if(.., |hex| battle.places.iter().all(|place| place.hex != *hex)) {
                self.notes.warn(&row.at, format!("there is no place to hold on {hex}; it is left out"));
            }
            let grade = if outcome == 0 && self.outcomes > 2 { Grade::Major } else { Grade::Minor };
            conditions.push(VictoryDef { side: Some(own.clone()), grade, ..condition });
        }
        conditions.push(VictoryDef { side: Some(enemy), ..Default::default() });
        Ok(conditions)
    }
}
