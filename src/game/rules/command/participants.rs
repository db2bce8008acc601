//! Which units may fight in an assault, and which would.

use std::cmp::Reverse;

use super::{ChainOfCommand, CommandRefusal, Fraction, HexBattle, UnitOrFormation, defence_orders};
use crate::content::FormationId;
use crate::content::schema::{Cost, Domain, Layer, Target};
use crate::game::engine::refusal::require;
use crate::game::rules::classic::{combat, movement};
use crate::game::{Refusal, Side, State, Strength, Unit, UnitId};
use crate::grid::Hex;
use crate::sort::StableSort;

/// The men in the unit at full strength.
pub(super) fn full_strength_men(state: &State, unit: &Unit) -> u32 {
    state.scenario.unscaled_men(&unit.kind) * state.scenario.men_scale()
}

/// The men that a unit brings to a battle. It has at least one while it has any strength.
pub fn men(state: &State, unit: &Unit) -> u32 {
    unit.strength.share_of(full_strength_men(state, unit)).max((unit.strength > Strength(0)).into())
}

/// Whether it fights from a distance, and is not answered.
pub fn is_gun(unit: &Unit) -> bool {
    unit.class().is_artillery()
}

/// Whether it is a land unit that can attack. Headquarters, stores and air defence cannot.
pub fn is_combatant(state: &State, unit: &Unit) -> bool {
    check_land(unit).is_ok() && !unit.kind.only_returns_fire(state.rules(), Target::Soft)
}

/// Whether these two, this far apart, may not fight a classic attack.
pub fn only_by_assault(state: &State, attacker: &Unit, target: &Unit, distance: u32) -> bool {
    distance <= 1 && attacker.domain() == Domain::Land && target.domain() == Domain::Land && super::is_strategic(state)
}

pub(super) fn check_land(unit: &Unit) -> Result<(), Refusal> {
    require(unit.kind.class.domain() == Domain::Land, CommandRefusal::NotLand.into())
}

/// Checks that the unit could join a battle, in either side's half-turn. Returns its hex.
fn check_free(state: &State, unit: &Unit) -> Result<Hex, Refusal> {
    check_land(unit)?;
    let hex = unit.hex().ok_or(Refusal::OffMap(unit.id))?;
    if let Some(battle) = state.battle_of(unit.id) {
        return Err(CommandRefusal::Engaged(battle.hex).into());
    }
    require(is_combatant(state, unit), CommandRefusal::NonCombatant.into())?;
    require(!unit.is_carried(), Refusal::Carried)?;
    Ok(hex)
}

fn check_in_range(unit: &Unit, from: Hex, hex: Hex) -> Result<(), Refusal> {
    let distance = from.distance(hex);
    let reach = combat::reach(unit, Layer::Surface);
    require(distance <= reach, Refusal::OutOfRange { distance, reach })?;
    require(unit.stocks.ammo > 0, Refusal::NoAmmo)
}

/// Whether the unit can step from one hex into the next.
pub(super) fn can_step(state: &State, unit: &Unit, from: Hex, to: Hex) -> bool {
    if from.distance(to) != 1 {
        return false;
    }
    let Some(direction) = from.direction_to(to) else { return false };
    movement::step_cost(state, unit.stats(), unit.side, from, direction) != Cost::Barred
}

/// Whether `unit`, in its current position, may be ordered into an assault on `hex`.
pub fn check_attacker(state: &State, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
    let from = check_free(state, unit)?;
    combat::check_ready(state, unit)?;
    require(state.battle_at(hex).is_some() || !state.is_shaken(unit.id), CommandRefusal::Shaken.into())?;
    if is_gun(unit) {
        return check_in_range(unit, from, hex);
    }
    require(from.distance(hex) == 1, CommandRefusal::NotBeside(hex).into())?;
    require(unit.stats().movement > 0, Refusal::Immobile)?;
    let terrain = || state.terrain(hex).name.to_lowercase();
    if can_step(state, unit, from, hex) { Ok(()) } else { Err(Refusal::Impassable { hex, terrain: terrain() }) }
}

/// Whether `unit` may be committed to an open battle. A defender may also fall on the attackers' flank.
pub fn check_reserve(state: &State, unit: &Unit, battle: &HexBattle) -> Result<(), Refusal> {
    if unit.side == battle.attacker {
        return check_attacker(state, unit, battle.hex);
    }
    let from = check_free(state, unit)?;
    combat::check_ready(state, unit)?;
    let front = battle.attackers().map(|participant| participant.hex).chain([battle.hex]);
    let nearest = front.min_by_key(|hex| hex.distance(from)).unwrap_or(battle.hex);
    if is_gun(unit) {
        return check_in_range(unit, from, nearest);
    }
    require(from.distance(nearest) <= 1, CommandRefusal::NotBeside(battle.hex).into())
}

/// The land units on a hex that are enemies of `side`.
pub(super) fn garrison(state: &State, hex: Hex, side: Side) -> impl Iterator<Item = &Unit> {
    state.stack(hex, Layer::Surface).filter(move |unit| unit.side != side && unit.domain() == Domain::Land)
}

/// The units that would defend `hex`: those on it, guns in range, reserves and, without stacking, those next to it.
pub(super) fn defenders(state: &State, hex: Hex, attacker: Side) -> Vec<&Unit> {
    let mut defenders: Vec<&Unit> = garrison(state, hex, attacker).collect();
    for (unit, from) in state.units_on_map(attacker.enemy()) {
        let is_near = if is_gun(unit) {
            check_in_range(unit, from, hex).is_ok()
        } else {
            let is_neighbour = from.distance(hex) == 1 && !super::is_strategic(state);
            is_neighbour || defence_orders::reserve_reaches(state, unit, from, hex)
        };
        if from != hex && is_near && state.gives_aid(unit.id) && check_free(state, unit).is_ok() {
            defenders.push(unit);
        }
    }
    defenders
}

pub(super) fn formations_among(members: &[UnitOrFormation]) -> Vec<FormationId> {
    members
        .iter()
        .filter_map(|member| if let UnitOrFormation::Formation(id) = member { Some(*id) } else { None })
        .collect()
}

/// The side's units that `members` name, in order of id. Each unit that is named by itself must pass `able`, and so
/// must at least one unit of each formation.
pub(super) fn select_units<'a>(
    view: &'a State,
    members: &[UnitOrFormation],
    able: impl Fn(&'a Unit) -> Result<(), Refusal>,
) -> Result<Vec<&'a Unit>, Refusal> {
    let mut picked = Vec::new();
    for &member in members {
        match member {
            UnitOrFormation::Unit(id) => {
                let unit = view.own_unit(id)?;
                able(unit)?;
                picked.push(unit);
            }
            UnitOrFormation::Formation(id) => {
                let own = view.formation(id).filter(|formation| formation.side == view.own_side());
                let name = &own.ok_or(CommandRefusal::NoSuchFormation(id))?.name;
                let before = picked.len();
                picked.extend(view.units_under(id).filter(|unit| able(unit).is_ok()));
                require(picked.len() > before, CommandRefusal::Nobody(name.to_string()).into())?;
            }
        }
    }
    require(!picked.is_empty(), CommandRefusal::Nobody("this order".into()).into())?;
    picked.stable_sort_by_key(|unit| unit.id);
    picked.dedup_by_key(|unit| unit.id);
    Ok(picked)
}

/// The units on both sides of a battle: either an open battle, or the one that an order would start or join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    pub hex: Hex,
    pub attacker: Side,
    /// The attackers and the defenders.
    pub units: [Vec<Unit>; 2],
    /// The units that the order would send in.
    pub joining: Vec<UnitId>,
    pub ordered: Vec<FormationId>,
    pub situation: Fraction,
    /// The hours fought so far.
    pub hours: usize,
    /// The percentage chance that the battle opens with a rugged defence.
    pub rugged_chance: u8,
}

impl Lineup {
    pub fn of_battle(state: &State, battle: &HexBattle) -> Self {
        let engaged =
            |side| battle.engaged(side).filter_map(|participant| state.unit(participant.unit)).cloned().collect();
        Self {
            hex: battle.hex,
            attacker: battle.attacker,
            units: [battle.attacker, battle.attacker.enemy()].map(engaged),
            joining: Vec::new(),
            ordered: battle.ordered.clone(),
            situation: battle.situation(),
            hours: battle.hours.len(),
            rugged_chance: 0,
        }
    }

    /// The lineup for `hex` if these units of `side` joined. They are not checked, so they may be copies that stand
    /// where a move would take them.
    pub fn with_units(state: &State, side: Side, units: Vec<Unit>, formations: &[FormationId], hex: Hex) -> Self {
        let mut lineup = match state.battle_at(hex) {
            Some(battle) => Self::of_battle(state, battle),
            None => Self {
                hex,
                attacker: side,
                units: [Vec::new(), defenders(state, hex, side).into_iter().cloned().collect()],
                joining: Vec::new(),
                ordered: Vec::new(),
                situation: Fraction(0),
                hours: 0,
                rugged_chance: 0,
            },
        };
        lineup.joining = units.iter().map(|unit| unit.id).collect();
        lineup.units[usize::from(side != lineup.attacker)].extend(units);
        lineup.ordered.extend(formations);
        if state.battle_at(hex).is_none() {
            let strongest = |unit: &&Unit| (Reverse(men(state, unit)), unit.id);
            let leader = lineup.units[0].iter().filter(|unit| !is_gun(unit)).min_by_key(strongest);
            let duel = leader.zip(garrison(state, hex, side).min_by_key(strongest));
            lineup.rugged_chance = duel.map_or(0, |(leader, holder)| combat::rugged_chance(state, leader, holder, 1));
        }
        lineup
    }

    /// The lineup that an order to assault `hex`, or to commit to the battle there, would produce.
    pub fn ordered(view: &State, members: &[UnitOrFormation], hex: Hex) -> Result<Self, Refusal> {
        let units = match view.battle_at(hex) {
            Some(battle) => select_units(view, members, |unit| check_reserve(view, unit, battle))?,
            None => {
                require(garrison(view, hex, view.own_side()).next().is_some(), Refusal::NoTarget(hex))?;
                if let Some(battle) =
                    view.battles().find(|battle| battle.attackers().any(|participant| participant.hex == hex))
                {
                    return Err(CommandRefusal::Assaulting(battle.hex).into());
                }
                let units = select_units(view, members, |unit| check_attacker(view, unit, hex))?;
                require(!units.iter().all(|unit| is_gun(unit)), CommandRefusal::GunsAlone.into())?;
                units
            }
        };
        Ok(Self::with_units(
            view,
            view.own_side(),
            units.into_iter().cloned().collect(),
            &formations_among(members),
            hex,
        ))
    }

    pub fn of(&self, side: Side) -> &[Unit] {
        &self.units[usize::from(side != self.attacker)]
    }

    /// A side's chain of command in this battle, with all its units in action.
    pub fn hierarchy(&self, state: &State, side: Side) -> ChainOfCommand {
        ChainOfCommand::of(state, &self.of(side).iter().collect::<Vec<_>>(), &self.ordered)
    }
}
