//! Orders of battle. Neighbouring units form regiments, neighbouring regiments form brigades, and so on up to one top
//! formation.

use super::GeneratorOptions;
use super::names::NameGenerator;
use super::scenario::GeneratedBattle;
use crate::content::schema::{Ability, Class, CommanderDef, FormationDef, Id, ScenarioDef};
use crate::content::{Catalog, Side, ordinal};
use crate::dice::Dice;
use crate::grid::Hex;

/// The kinds of formation, smallest first. Each holds about `SUBUNITS_PER_FORMATION` of the kind before, but the top
/// formation of a huge army holds as many as it must.
const ECHELONS: [&str; 6] = ["Regiment", "Brigade", "Division", "Corps", "Army", "Army Group"];
const SUBUNITS_PER_FORMATION: usize = 3;

/// A commander's ability is picked from this list, so each entry is a one in ten chance.
const ABILITIES: [Ability; 10] = {
    use Ability::*;
    [BarelyCompetent, Average, Average, Average, Average, AboveAverage, AboveAverage, AboveAverage, Outstanding, Gifted]
};
/// A side has one spare commander for every this many formations, rounded up.
const POSTS_PER_SPARE_COMMANDER: usize = 8;

/// A unit's index in the scenario's list, and its hex.
type UnitAtHex = (usize, Hex);

/// Writes one side's formations and commanders into the scenario.
struct FormationBuilder<'a> {
    def: &'a mut ScenarioDef,
    names: &'a mut NameGenerator,
    nation: Id,
    /// Sets this side's ids apart from the other's.
    prefix: &'static str,
    /// Both sides start from the same seed, so their commanders have the same abilities.
    dice: Dice,
    /// The number of formations of each echelon so far.
    counts: [usize; ECHELONS.len()],
}

/// Puts every land unit of both sides in a formation under a named commander.
pub fn organise(
    def: &mut ScenarioDef,
    battle: &GeneratedBattle,
    catalog: &Catalog,
    options: &GeneratorOptions,
    names: &mut NameGenerator,
) {
    let mut first = 0;
    for side in Side::BOTH {
        let army = &battle.armies[side];
        let supply_units = battle.supply_units[side].len();
        // On a mirrored map, the second army is divided in the same way as the first.
        let flip = |hex| if options.mirror && side == Side::Second { options.geometry().mirrored(hex) } else { hex };
        let member = |unit: usize| Some((first + unit, flip(def.units[first + unit].hex?)));
        let troops: Vec<UnitAtHex> = (0..army.len()).filter(|&unit| !army[unit].flies()).filter_map(member).collect();
        let supply_units: Vec<UnitAtHex> = (army.len()..army.len() + supply_units).filter_map(member).collect();
        first += army.len() + supply_units.len();

        let nation = def.sides[side as usize].nations[0].clone();
        let max_layers = match catalog.nation_named(nation.as_str()).and_then(|id| catalog.nation(id).1.command_depth) {
            Some(depth) => ECHELONS.len().min(depth.into()),
            None => ECHELONS.len(),
        };
        // The top formation is of the smallest echelon that the troops overfill by no more than a third.
        let top = (0..max_layers - 1).take_while(|&echelon| troops.len() > full_size(echelon) * 4 / 3).count();
        let dice = Dice::stream(options.seed, u64::from_le_bytes(*b"officers"));
        let prefix = ["a", "b"][side];
        let mut builder =
            FormationBuilder { def: &mut *def, names: &mut *names, nation, prefix, dice, counts: Default::default() };

        let head = builder.add_formation(troops.clone(), top, None);
        // A headquarters joins the lowest formation above the nearest regiment that has none yet. Stores join the top.
        let mut staffed = Vec::new();
        for (unit, hex) in supply_units {
            let kind = catalog.unit_type(builder.def.units[unit].kind.as_str());
            let mut formation = None;
            if kind.is_some_and(|kind| kind.is(Class::Headquarters))
                && let Some(&(nearest, _)) = troops.iter().min_by_key(|(_, at)| at.distance(hex))
            {
                formation = builder.above_regiment(nearest).find(|id| !staffed.contains(id));
                staffed.extend(formation.clone());
            }
            builder.def.units[unit].formation = Some(formation.unwrap_or_else(|| head.clone()));
        }
        for spare in 0..builder.counts.iter().sum::<usize>().div_ceil(POSTS_PER_SPARE_COMMANDER) {
            builder.add_commander(&format!("spare_{}", spare + 1));
        }
    }
}

/// The units in a full formation of an echelon.
fn full_size(echelon: usize) -> usize {
    SUBUNITS_PER_FORMATION.pow(echelon as u32 + 1)
}

impl FormationBuilder<'_> {
    /// Adds a formation for `members`, and all the formations under it.
    fn add_formation(&mut self, members: Vec<UnitAtHex>, echelon: usize, parent: Option<Id>) -> Id {
        self.counts[echelon] += 1;
        let title = ECHELONS[echelon];
        let number = self.counts[echelon];
        let id = self.add_commander(&format!("{}_{number}", title.replace(' ', "_")));
        let name = format!("{} {title}", ordinal(number));
        let formation = FormationDef { name, parent, commander: Some(id.clone()), nation: None };
        self.def.formations.insert(id.clone(), formation);
        if let Some(lower) = echelon.checked_sub(1) {
            let count = members.len().div_ceil(full_size(lower));
            for sector in super::supply::sectors(members, count, |&(_, hex)| hex) {
                self.add_formation(sector, lower, Some(id.clone()));
            }
        } else {
            for (unit, _) in members {
                self.def.units[unit].formation = Some(id.clone());
            }
        }
        id
    }

    /// Adds a commander. One who leads a formation has the same id as it.
    fn add_commander(&mut self, post: &str) -> Id {
        let id: Id = format!("{}_{post}", self.prefix).parse().expect("echelons are plain words");
        let ability = self.dice.pick(&ABILITIES).copied().unwrap_or_default();
        let commander = CommanderDef { name: self.names.officer(), ability, nation: Some(self.nation.clone()) };
        self.def.commanders.insert(id.clone(), commander);
        id
    }

    /// The formations above a unit's own, from the lowest up.
    fn above_regiment(&self, unit: usize) -> impl Iterator<Item = Id> {
        let parent = |id: &Id| self.def.formations[id].parent.clone();
        std::iter::successors(self.def.units[unit].formation.clone(), parent).skip(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::schema::{Domain, System};
    use crate::content::{FormationId, Library, SourceFile};
    use crate::game::State;
    use crate::game::rules::command::CommandPost;
    use crate::grid::Size;

    fn battle(library: &Library, side: u16, units: u32, seed: u64, mirror: bool, systems: &[System]) -> State {
        let size = Size { width: side, height: side };
        let systems = systems.iter().copied().collect();
        let made = crate::generate::scenario(
            &library.catalog().unwrap(),
            &GeneratorOptions { size, units, seed, mirror, systems },
        );
        let source = SourceFile::new("skirmish.toml", made.unwrap().document());
        State::new(library.scenario_from("skirmish".parse().unwrap(), &source).unwrap())
    }

    #[test]
    fn every_land_unit_is_in_one_tree_of_small_formations_under_named_commanders() {
        let library = Library::builtin();
        for (seed, (side, units)) in (1..).zip([(4, 1), (8, 4), (10, 7), (16, 12), (22, 30), (30, 70)]) {
            let state = battle(&library, side, units, seed, false, &[System::Command]);
            for side in Side::BOTH {
                assert_eq!(state.formations(side).filter(|item| item.parent.is_none()).count(), 1);
                for (unit, _) in state.units_on_map(side) {
                    assert_eq!(unit.formation.is_some(), unit.domain() == Domain::Land, "seed {seed}");
                }
                for formation in state.formations(side) {
                    let members = state.units_in(formation.id).count() + state.subformations(formation.id).count();
                    assert!((units.min(2) as usize..=4).contains(&members), "seed {seed}: {formation:?}");
                    assert!(matches!(formation.post, CommandPost::Held(_)));
                }
                assert!(state.commanders(side).any(|(id, _)| state.post_of(id).is_none()));
            }
        }
    }

    #[test]
    fn mirrored_armies_are_organised_and_led_alike_and_headquarters_head_formations() {
        for (seed, side) in [(1, 24), (2, 25)] {
            let state = battle(&Library::builtin(), side, 36, seed, true, &[System::Command, System::Logistics]);
            let chains = |side| {
                let layer =
                    |item: &crate::game::rules::command::Formation| (item.name.clone(), state.leadership(item.post));
                let units = state.units_on_map(side);
                units
                    .map(|(unit, _)| state.formation_and_parents(unit.formation).map(layer).collect())
                    .collect::<Vec<Vec<_>>>()
            };
            assert_eq!(chains(Side::First), chains(Side::Second));
            let staffs = state.units_on_map(Side::First).filter(|(unit, _)| unit.kind.is(Class::Headquarters));
            let posts: std::collections::BTreeSet<FormationId> =
                staffs.filter_map(|(item, _)| item.formation).collect();
            assert_eq!(posts.len(), 3);
            assert!(posts.iter().all(|&id| state.subformations(id).next().is_some()));
        }
    }

    #[test]
    fn a_nations_limit_on_depth_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let nations = ["germany", "italy", "france", "britain", "usa", "ussr", "romania"];
        let text = nations.map(|nation| format!("nations.{nation}.command_depth = 2\n")).concat();
        std::fs::write(folder.path().join("data.toml"), text).unwrap();
        let state = battle(&Library::open(&[folder.path().to_owned()]).unwrap(), 24, 40, 3, false, &[System::Command]);
        assert_eq!(state.units().map(|unit| state.formation_and_parents(unit.formation).count()).max(), Some(2));
    }

    #[test]
    fn formations_are_numbered_in_english() {
        assert_eq!([1, 2, 3, 4, 11, 13, 22, 112].map(ordinal).join(" "), "1st 2nd 3rd 4th 11th 13th 22nd 112th");
    }
}
