//! Who takes part in a strike, and with which weapons.

use std::cmp::Reverse;

use super::arsenal::{Counts, share};
use super::targeting::{self, StrikeTarget};
use super::{Arsenal, StrikeRole};
use crate::content::NationId;
use crate::content::schema::{Id, Layer, TargetClass, WeaponDef};
use crate::dice::Dice;
use crate::game::{Refusal, State, Strength, Unit};
use crate::grid::Hex;

/// Everything that is known of a strike before the dice. On a view it holds only the defences that the side knows of.
#[derive(Clone, Debug)]
pub struct StrikeSetup<'a> {
    pub(super) state: &'a State,
    pub target: &'a StrikeTarget,
    /// The attacker, and all who are sure to oppose it.
    pub parties: Vec<StrikeParty<'a>>,
    /// The best wing of each other nation of the federation.
    pub allies: Vec<StrikeParty<'a>>,
}

/// A unit or garrison, as it enters a strike.
#[derive(Clone, Debug)]
pub struct StrikeParty<'a> {
    pub part: StrikeRole,
    pub nation: NationId,
    /// Without a unit it is the garrison of `hex`.
    pub unit: Option<&'a Unit>,
    pub hex: Hex,
    pub kinds: Vec<WeaponGroup<'a>>,
    pub(super) rounds: Counts,
    pub(super) hull: Option<Hull>,
}

#[derive(Clone, Debug)]
pub struct WeaponGroup<'a> {
    pub id: &'a Id,
    pub weapon: &'a WeaponDef,
    pub count: u32,
    pub engaged: bool,
}

/// A unit or place that hits wear down by their damage, instead of destroying its weapons one by one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hull {
    pub class: TargetClass,
    /// The damage that would destroy it at full strength.
    pub full: u32,
    pub left: u32,
}

impl Hull {
    fn of(state: &State, unit: &Unit) -> Self {
        let rules = &state.rules().strikes;
        let stats = unit.stats();
        let usual =
            u32::from(rules.unit_structure) + u32::from(rules.structure_per_defence) * u32::from(stats.defence.ground);
        let dug_in = 100 + u32::from(rules.structure_per_entrenchment) * u32::from(unit.entrenchment.level);
        let full = share(stats.structure.map_or(usual, u32::from), dug_in, 100u32);
        Self { class: targeting::hull_class(unit), full, left: share(full, unit.strength.0, Strength::FULL.0) }
    }
}

/// The percentage chance that a nation sends a wing when an ally is struck.
pub fn pledge(state: &State, nation: NationId) -> u8 {
    let scenario = &state.scenario;
    let own =
        scenario.side_of(nation).and_then(|side| scenario.side(side).pledges.get(scenario.catalog.nation(nation).0));
    own.copied().unwrap_or(state.rules().strikes.pledge)
}

impl<'a> StrikeParty<'a> {
    fn new(
        state: &'a State,
        part: StrikeRole,
        nation: NationId,
        hex: Hex,
        arsenal: &Arsenal,
        engages: impl Fn(&Id, &WeaponDef) -> bool,
    ) -> Self {
        let kind = |(id, &count): (&Id, &u32)| {
            if count == 0 {
                return None;
            }
            let (id, weapon) = state.scenario.catalog.weapon_catalog.weapons.get_key_value(id)?;
            let engaged = targeting::check_usable(state, arsenal, id).is_ok() && engages(id, weapon);
            Some(WeaponGroup { id, weapon, count, engaged })
        };
        let kinds = arsenal.weapons.iter().filter_map(kind).collect();
        Self { part, nation, unit: None, hex, kinds, rounds: arsenal.rounds.clone(), hull: None }
    }

    fn of_unit(
        state: &'a State,
        part: StrikeRole,
        unit: &'a Unit,
        hex: Hex,
        engages: impl Fn(&Id, &WeaponDef) -> bool,
    ) -> Self {
        let supplied = targeting::check_supplied(unit).is_ok();
        let party = Self::new(state, part, unit.nation, hex, &state.arsenal(unit), |id, weapon| {
            supplied && engages(id, weapon)
        });
        Self { unit: Some(unit), hull: targeting::is_hull(unit).then(|| Hull::of(state, unit)), ..party }
    }

    pub fn engaged(&self) -> impl Iterator<Item = &WeaponGroup<'a>> {
        self.kinds.iter().filter(|kind| kind.engaged)
    }

    /// The chance that a defender's weapon on `from` hits one of this attacker's weapon groups, or the hull that
    /// carries it. Aircraft are fired at over the target, and everything else on its own hex.
    pub(super) fn exposure(&self, kind: &WeaponGroup, weapon: &WeaponDef, from: Hex, target: Hex) -> u8 {
        let stands = if kind.weapon.flies() { target } else { self.hex };
        match self.hull {
            _ if !kind.engaged || from.distance(stands) > weapon.range.into() => 0,
            Some(_) if weapon.damage == 0 => 0,
            Some(hull) => weapon.hit.against(hull.class),
            None => weapon.hit.against(kind.weapon.class.into()),
        }
    }

    /// The chance that a defender's weapon on `from` stops one of this attacker's missiles.
    pub(super) fn interception(&self, weapon: &WeaponDef, from: Hex, target: Hex) -> u8 {
        let incoming = self.engaged().any(|kind| kind.weapon.interceptable);
        if incoming && from.distance(target) <= weapon.range.into() { weapon.hit.missile } else { 0 }
    }

    /// The chance that one shot at this attacker destroys something: a weapon if it can, or else a missile.
    fn kill_chance(&self, weapon: &WeaponDef, from: Hex, target: Hex) -> u64 {
        let marks =
            self.kinds.iter().map(|kind| (u64::from(self.exposure(kind, weapon, from, target)), u64::from(kind.count)));
        let (sum, number) = marks
            .filter(|&(chance, _)| chance > 0)
            .fold((0, 0), |(sum, number), (chance, count)| (sum + chance * count, number + count));
        sum.checked_div(number).unwrap_or_else(|| self.interception(weapon, from, target).into())
    }

    /// In hundredths.
    fn expected_kills(&self, attacker: &Self, target: Hex) -> u64 {
        let kills = |kind: &WeaponGroup| {
            let shots = self.rounds.get(&kind.weapon.ammunition).map_or(0, |held| held / kind.weapon.rounds_per_shot());
            u64::from(shots.min(kind.count)) * attacker.kill_chance(kind.weapon, self.hex, target)
        };
        self.engaged().map(kills).sum()
    }
}

impl<'a> StrikeSetup<'a> {
    /// The strike that `unit` would make with the `named` weapons, or with all that suit the target.
    pub fn planned(state: &'a State, unit: &'a Unit, target: &'a StrikeTarget, named: &[Id]) -> Result<Self, Refusal> {
        let hex = unit.hex().ok_or(Refusal::OffMap(unit.id))?;
        Ok(Self::of(state, unit, hex, target, &targeting::choose_weapons(state, unit, target, named)?))
    }

    pub(super) fn of(state: &'a State, striker: &'a Unit, from: Hex, target: &'a StrikeTarget, weapons: &[Id]) -> Self {
        let attacker = StrikeParty::of_unit(state, StrikeRole::Attacker, striker, from, |id, _| weapons.contains(id));
        let side = striker.side.enemy();
        let reach = state.rules().strikes.cover_reach.into();
        let of_use = |weapon: &WeaponDef, from| attacker.kill_chance(weapon, from, target.hex) > 0;
        let defender = |part, (unit, hex): (&'a Unit, Hex)| {
            StrikeParty::of_unit(state, part, unit, hex, |_, weapon| of_use(weapon, hex))
        };
        let best = |parties: &mut dyn Iterator<Item = StrikeParty<'a>>| {
            let scored = parties.map(|party| (party.expected_kills(&attacker, target.hex), party));
            scored.filter(|&(kills, _)| kills > 0).min_by_key(|&(kills, _)| Reverse(kills)).map(|(_, party)| party)
        };
        let garrison = |hex: Hex| {
            let (_, nation) = state.places.get(&hex)?.owner.filter(|&(owner, _)| owner == side)?;
            Some(StrikeParty::new(state, StrikeRole::Garrison, nation, hex, state.garrison(hex)?, |_, weapon| {
                of_use(weapon, hex)
            }))
        };
        let helps = |(unit, _): &(&Unit, Hex)| {
            !unit.kind.weapons.is_empty() && target.unit.as_ref().is_none_or(|target| target.id != unit.id)
        };

        let victim = target.unit.as_ref().map(|unit| defender(StrikeRole::Target, (unit, target.hex)));
        let around = || state.size().within(target.hex, reach);
        let guard = if target.is_place() {
            garrison(target.hex).filter(|party| !party.kinds.is_empty())
        } else {
            best(&mut around().filter_map(garrison))
        };
        let beside = around().flat_map(|hex| state.stack(hex, Layer::Surface).map(move |unit| (unit, hex)));
        let beside = beside.filter(|(unit, _)| unit.side == side).filter(helps);
        let cover = best(&mut beside.map(|unit| defender(StrikeRole::Cover, unit)));

        let in_range = |(unit, hex): &(&Unit, Hex)| {
            unit.layer() == Layer::Air
                && targeting::reach(state, unit).is_some_and(|reach| hex.distance(target.hex) <= reach)
        };
        let wings: Vec<_> = state.units_on_map(side).filter(in_range).filter(helps).collect();
        let wing_of = |nation, part| {
            best(&mut wings.iter().filter(|(unit, _)| unit.nation == nation).map(|&wing| defender(part, wing)))
        };
        let wing = wing_of(target.nation, StrikeRole::Wing);
        let federation = state.scenario.side(side).nations.iter();
        let others = federation.filter_map(|id| state.scenario.catalog.nation_named(id.as_str()));
        let allies = others
            .filter(|&nation| nation != target.nation)
            .filter_map(|nation| wing_of(nation, StrikeRole::Ally))
            .collect();
        let parties = [Some(attacker), victim, guard, cover, wing].into_iter().flatten().collect();
        Self { state, target, parties, allies }
    }

    /// The place or bridge, if that is the target.
    pub(super) fn place(&self) -> Option<Hull> {
        if self.target.unit.is_some() {
            return None;
        }
        if self.target.is_bridge {
            let full = self.state.rules().bridges.structure.into();
            return Some(Hull { class: TargetClass::Place, full, left: full });
        }
        let place = self.state.places.get(&self.target.hex)?;
        let full = u32::from(place.level) * u32::from(self.state.rules().strikes.place_structure);
        Some(Hull { class: TargetClass::Place, full, left: share(full, 100u8.saturating_sub(place.damage), 100u8) })
    }

    /// Rolls for each ally to send its wing. Returns all the parties that take part, and the nations that stayed away.
    pub(super) fn roll_for_allies(&self, dice: &mut Dice) -> (Vec<&StrikeParty<'a>>, Vec<NationId>) {
        let (willing, absent): (Vec<_>, Vec<_>) =
            self.allies.iter().partition(|ally| dice.percent(pledge(self.state, ally.nation)));
        let best =
            willing.into_iter().min_by_key(|ally| Reverse(ally.expected_kills(&self.parties[0], self.target.hex)));
        (self.parties.iter().chain(best).collect(), absent.iter().map(|ally| ally.nation).collect())
    }
}
