//! Victory conditions that cannot be met, or that never get their turn.

use std::collections::BTreeSet;

use super::Audit;
use crate::content::load::tree::TomlNode;
use crate::content::scenario::tagged_tests;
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
    /// Warns of each condition that can never decide the game, and gives the others.
    pub(super) fn check_each_condition(&mut self) -> Vec<AuditedCondition<'a>> {
        // What a faulty condition means is unknown, and so is its bearing on the others.
        let sound = !self.diagnostics.has_errors();
        let mut live: Vec<AuditedCondition> = Vec::new();
        for condition in self.conditions() {
            if !self.can_be_met(condition) || !sound {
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
        for side in Side::BOTH.into_iter().filter(|&side| live.iter().all(|condition| condition.side != Some(side))) {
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

    /// Warns of each test that the scenario does not allow for.
    fn can_be_met(&mut self, AuditedCondition { def, side, at }: AuditedCondition) -> bool {
        let turns = self.scenario.turns;
        let objectives = self.objective_count();
        if let Some(turn) = def.by_turn.filter(|&turn| turn > turns) {
            let message = format!("turn {turn} never comes: the last is {turns}");
            self.warn(at.at("by_turn"), message, "lower `by_turn`, or raise `turns`");
        }
        let mut faults = Vec::new();
        if self.places_are_valid {
            let mark = "mark more places with `objective = true`";
            if usize::from(def.objectives) > objectives {
                faults.push((
                    "objectives",
                    format!("this asks for {} objectives, but the scenario has {objectives}", def.objectives),
                    mark,
                ));
            }
            for (key, counts_them) in
                [("all_objectives", def.all_objectives), ("most", def.most == Some(Measure::Objectives))]
            {
                faults.extend(
                    (counts_them && objectives == 0).then(|| (key, "the scenario has no objectives".into(), mark)),
                );
            }
        }
        for (key, tag) in tagged_tests(def).filter(|_| self.units_are_valid) {
            let (Some(side), tagged) =
                (side, || self.scenario.placements.iter().filter(|unit| unit.def.tag.as_ref() == Some(tag)))
            else {
                continue;
            };
            let (whose, asked) = match key {
                "destroy" => (side.enemy(), def.destroy.as_ref().and_then(|test| test.count)),
                "preserve" => (side, def.preserve.as_ref().and_then(|test| test.count)),
                "exit" => (side, def.exit.as_ref().and_then(|test| test.count)),
                _ => (side.enemy(), None),
            };
            let id = self.side_id(whose);
            let count = tagged().filter(|unit| unit.side == whose).count();
            if count == 0 && tagged().next().is_some() {
                let message = format!("`{key}` counts units of `{id}`, but those tagged `{tag}` are on the other side");
                faults.push((
                    key,
                    message,
                    "a side destroys and damages the enemy's units, and preserves and exits its own",
                ));
            } else if let Some(asked) = asked.filter(|&asked| count > 0 && usize::from(asked) > count) {
                faults.push((
                    key,
                    format!("this asks for {asked} units tagged `{tag}`, but `{id}` has {count}"),
                    "lower `count`, or tag more units",
                ));
            }
        }
        let possible = faults.is_empty();
        faults.into_iter().for_each(|(key, message, remedy)| self.warn(at.at(key), message, remedy));
        possible
    }

    /// Whether `earlier` is tried, and holds, whenever `later` would end the game.
    fn shadows(&self, earlier: AuditedCondition, later: AuditedCondition) -> bool {
        let a = earlier.def;
        let b = later.def;
        let turns = self.scenario.turns;
        let as_often = match (a.by_turn, b.by_turn) {
            (Some(first), second) => first >= second.unwrap_or(turns).min(turns),
            (None, second) => second.is_none(),
        };
        let untested = VictoryDef { side: a.side.clone(), grade: a.grade, by_turn: a.by_turn, ..Default::default() };
        as_often && (*a == untested || (earlier.side == later.side && self.follows_from(a, b)))
    }

    /// Whether a side that passes the tests of `harder` must pass those of `easier` too.
    fn follows_from(&self, easier: &VictoryDef, harder: &VictoryDef) -> bool {
        let places = self.scenario.places.iter();
        let objectives: BTreeSet<Hex> = places.filter(|place| place.objective).map(|place| place.hex).collect();
        let asked = |def: &VictoryDef| if def.all_objectives { objectives.len() } else { def.objectives.into() };

        // What the side is sure to hold.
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
        let exit = |def: &VictoryDef| def.exit.as_ref().map(|it| TaggedDef { tag: it.tag.clone(), count: it.count });
        places_follow
            && most_follows
            && damage_follows
            && count_follows(&easier.destroy, &harder.destroy)
            && count_follows(&easier.preserve, &harder.preserve)
            && count_follows(&exit(easier), &exit(harder))
    }

    fn holds_at_the_start(&self, AuditedCondition { def, side, .. }: AuditedCondition) -> bool {
        let own = || self.scenario.places.iter().filter(|place| side.is_some() && self.owner(place) == side);
        let held: BTreeSet<_> = own().map(|place| place.hex).collect();
        let objectives = own().filter(|place| place.objective).count();
        tagged_tests(def).all(|(key, _)| key == "preserve")
            && def.most.is_none()
            && objectives >= if def.all_objectives { self.objective_count() } else { def.objectives.into() }
            && def.hold.iter().all(|hex| held.contains(hex))
    }
}

/// Whether `harder` asks for at least as many units of the same tag as `easier`. No count means all of them.
fn count_follows(easier: &Option<TaggedDef>, harder: &Option<TaggedDef>) -> bool {
    let Some(easier) = easier else { return true };
    let Some(harder) = harder else { return false };
    easier.tag == harder.tag && easier.count.unwrap_or(u16::MAX) <= harder.count.unwrap_or(u16::MAX)
}
