//! Warnings about victory conditions that cannot be met, or that an earlier condition always precedes.

use std::collections::BTreeSet;

use super::Audit;
use crate::content::checks::scenario::tagged_tests;
use crate::content::load::tree::TomlNode;
use crate::content::schema::{Measure, TaggedDef, VictoryDef};
use crate::content::{Diagnostic, Side};
use crate::grid::Hex;

#[derive(Clone, Copy)]
pub struct AuditedCondition<'a> {
    pub def: &'a VictoryDef,
    pub side: Option<Side>,
    pub at: &'a TomlNode,
}

impl<'a> Audit<'a> {
    /// Warns of each condition that can never decide the game, and returns the others.
    pub(super) fn check_each_condition(&mut self) -> Vec<AuditedCondition<'a>> {
        // After an error some condition may have been misread, so conditions are not compared with each other.
        let has_errors = self.diagnostics.has_errors();
        let mut live: Vec<AuditedCondition> = Vec::new();
        for condition in self.conditions() {
            if !self.can_be_met(condition) || has_errors {
                continue;
            }
            if let Some(earlier) = live.iter().find(|earlier| self.shadows(**earlier, condition)) {
                let line = earlier.at.span.line();
                let message =
                    format!("this condition is never reached: whenever it holds, so does the one on line {line}");
                self.warn(condition.at, message, "conditions are tried in order: put the harder one first");
                continue;
            }
            if condition.def.by_turn.is_some() && self.holds_at_the_start(condition) {
                let message = "this condition holds from the start, so the game will end at once".into();
                self.warn(
                    condition.at.at("by_turn"),
                    message,
                    "leave out `by_turn` to have it tried after the last turn",
                );
            }
            live.push(condition);
        }
        live
    }

    pub(super) fn check_victory(&mut self) {
        let live = self.check_each_condition();
        if self.diagnostics.has_errors() || self.scenario.victory.len() > super::MAX_CONDITIONS {
            return;
        }
        if self.scenario.victory.is_empty() {
            let diagnostic = Diagnostic::warning(
                &self.tree.at("victory").key,
                "there is no `victory` condition: only wiping out a side wins",
            );
            let example =
                format!("add victory = [{{ side = \"{}\", all_objectives = true }}]", self.side_id(Side::First));
            return self.diagnostics.push(diagnostic.remedy(example));
        }
        for side in Side::BOTH {
            if live.iter().any(|condition| condition.side == Some(side)) {
                continue;
            }
            let id = self.side_id(side);
            let message = format!("`{id}` has no way to win, short of destroying every enemy unit");
            let diagnostic = Diagnostic::warning(&self.tree.at("victory").key, message);
            self.diagnostics.push(
                diagnostic
                    .remedy(format!("end the list with {{ side = \"{id}\" }} to let it win if nothing else holds")),
            );
        }
    }

    fn objective_count(&self) -> usize {
        self.scenario.places.iter().filter(|place| place.objective).count()
    }

    /// Returns whether the scenario allows all of a condition's tests to pass, and warns of each that cannot.
    fn can_be_met(&mut self, condition: AuditedCondition) -> bool {
        let turns = self.scenario.longest_battle();
        if let Some(turn) = condition.def.by_turn
            && turn > turns
        {
            let message = format!("turn {turn} never comes: the last is {turns}");
            self.warn(condition.at.at("by_turn"), message, "lower `by_turn`, or raise `turns`");
        }
        let has_objectives = !self.places_are_valid || self.check_objective_tests(condition);
        let has_units = !self.units_are_valid || self.check_tag_tests(condition);
        has_objectives && has_units
    }

    /// Returns whether the scenario has the objectives that a condition asks for.
    fn check_objective_tests(&mut self, AuditedCondition { def, at, .. }: AuditedCondition) -> bool {
        let remedy = "mark more places with `objective = true`";
        let available = self.objective_count();
        let mut is_possible = true;
        if usize::from(def.objectives) > available {
            let message = format!("this asks for {} objectives, but the scenario has {available}", def.objectives);
            self.warn(at.at("objectives"), message, remedy);
            is_possible = false;
        }
        let tests = [("all_objectives", def.all_objectives), ("most", def.most == Some(Measure::Objectives))];
        for (key, counts_objectives) in tests {
            if counts_objectives && available == 0 {
                self.warn(at.at(key), "the scenario has no objectives".into(), remedy);
                is_possible = false;
            }
        }
        is_possible
    }

    /// Returns whether the right side has the tagged units that a condition asks for.
    fn check_tag_tests(&mut self, AuditedCondition { def, side, at }: AuditedCondition) -> bool {
        let Some(side) = side else { return true };
        let scenario = self.scenario;
        let mut is_possible = true;
        for (key, tag) in tagged_tests(def) {
            let (whose, asked) = match key {
                "destroy" => (side.enemy(), def.destroy.as_ref().and_then(|test| test.count)),
                "preserve" => (side, def.preserve.as_ref().and_then(|test| test.count)),
                "exit" => (side, def.exit.as_ref().and_then(|test| test.count)),
                _ => (side.enemy(), None),
            };
            let tagged = || scenario.placements.iter().filter(|unit| unit.def.tag.as_ref() == Some(tag));
            let id = self.side_id(whose);
            let count = tagged().filter(|unit| unit.side == whose).count();
            if count == 0 && tagged().next().is_some() {
                let message = format!("`{key}` counts units of `{id}`, but those tagged `{tag}` are on the other side");
                let remedy = "a side destroys and damages the enemy's units, and preserves and exits its own";
                self.warn(at.at(key), message, remedy);
                is_possible = false;
            } else if let Some(asked) = asked
                && count > 0
                && usize::from(asked) > count
            {
                let message = format!("this asks for {asked} units tagged `{tag}`, but `{id}` has {count}");
                self.warn(at.at(key), message, "lower `count`, or tag more units");
                is_possible = false;
            }
        }
        is_possible
    }

    /// Whether `earlier` is tried, and holds, whenever `later` would end the game.
    fn shadows(&self, earlier: AuditedCondition, later: AuditedCondition) -> bool {
        let first = earlier.def;
        let second = later.def;
        let turns = self.scenario.longest_battle();
        let is_tried_as_often = match first.by_turn {
            Some(turn) => turn >= second.by_turn.unwrap_or(turns).min(turns),
            None => second.by_turn.is_none(),
        };
        let without_tests =
            VictoryDef { side: first.side.clone(), grade: first.grade, by_turn: first.by_turn, ..Default::default() };
        let always_holds = *first == without_tests;
        is_tried_as_often && (always_holds || (earlier.side == later.side && self.follows_from(first, second)))
    }

    /// Whether a side that passes the tests of `harder` must pass those of `easier` too.
    fn follows_from(&self, easier: &VictoryDef, harder: &VictoryDef) -> bool {
        let places = self.scenario.places.iter();
        let objectives: BTreeSet<Hex> = places.filter(|place| place.objective).map(|place| place.hex).collect();
        let asked = |def: &VictoryDef| if def.all_objectives { objectives.len() } else { def.objectives.into() };

        // The places that the side must hold if it passes `harder`.
        let mut held: BTreeSet<Hex> = harder.hold.iter().copied().collect();
        if asked(harder) >= objectives.len() {
            held.extend(&objectives);
        }
        let has_most = harder.most == Some(Measure::Objectives);
        let objectives_held = asked(harder).max(held.intersection(&objectives).count()).max(has_most.into());

        let places_follow = asked(easier) <= objectives_held
            && easier.hold.iter().all(|hex| held.contains(hex))
            && (harder.in_supply || !easier.in_supply);
        let most_follows = easier.most.is_none()
            || easier.most == harder.most
            || (easier.most == Some(Measure::Objectives) && 2 * objectives_held > objectives.len());
        let damage_follows = easier.damage.as_ref().is_none_or(|easy| {
            harder.damage.as_ref().is_some_and(|hard| hard.tag == easy.tag && hard.percent >= easy.percent)
                || harder.destroy.as_ref().is_some_and(|hard| hard.tag == easy.tag && hard.count.is_none())
        });
        let exit =
            |def: &VictoryDef| def.exit.as_ref().map(|exit| TaggedDef { tag: exit.tag.clone(), count: exit.count });
        places_follow
            && (easier.when.is_none() || easier.when == harder.when)
            && most_follows
            && damage_follows
            && count_follows(&easier.destroy, &harder.destroy)
            && count_follows(&easier.preserve, &harder.preserve)
            && count_follows(&exit(easier), &exit(harder))
    }

    fn holds_at_the_start(&self, AuditedCondition { def, side, .. }: AuditedCondition) -> bool {
        let own = || self.scenario.places.iter().filter(|place| side.is_some() && self.owner(place) == side);
        let held: BTreeSet<Hex> = own().map(|place| place.hex).collect();
        let objectives_held = own().filter(|place| place.objective).count();
        let objectives_asked = if def.all_objectives { self.objective_count() } else { def.objectives.into() };
        tagged_tests(def).all(|(key, _)| key == "preserve")
            && def.most.is_none()
            && def.when.is_none()
            && objectives_held >= objectives_asked
            && def.hold.iter().all(|hex| held.contains(hex))
    }
}

/// Whether `harder` asks for at least as many units of the same tag as `easier`. No count means all of them.
fn count_follows(easier: &Option<TaggedDef>, harder: &Option<TaggedDef>) -> bool {
    let Some(easier) = easier else { return true };
    let Some(harder) = harder else { return false };
    easier.tag == harder.tag && easier.count.unwrap_or(u16::MAX) <= harder.count.unwrap_or(u16::MAX)
}
