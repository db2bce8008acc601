//! How an assault ends: withdrawal, retreat or surrender, and the winner's advance.

use std::cmp::Reverse;

use super::{AssaultResult, CommandEvent, HexBattle, Lineup, participants};
use crate::content::schema::Layer;
use crate::game::rules::classic::{combat, forced_moves, movement, ships_in_port, spotting};
use crate::game::rules::logistics::{self, SupplyNetwork};
use crate::game::{Event, Fate, Side, Sim, State, Turn, Unit, UnitId};
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;

/// The hexes that a unit could fall back to: the nearest with room, by a way that may lead through its friends.
pub(super) fn retreat_hexes(state: &State, unit: &Unit, from: Hex) -> Vec<Hex> {
    retreat_hexes_avoiding(state, unit, from, &[])
}

fn retreat_hexes_avoiding(state: &State, unit: &Unit, from: Hex, blocked: &[Hex]) -> Vec<Hex> {
    if unit.stats().movement == 0 && unit.transport.is_none() {
        return Vec::new();
    }
    let reach = state.rules().movement.displacement_reach.max(1).into();
    let paths = Paths::search(state.size(), &[from], reach, |step| {
        let is_open = participants::can_step(state, unit, step.from, step.to)
            && !blocked.contains(&step.to)
            && state.enemy_at(step.to, Layer::Surface, unit.side).is_none();
        is_open.then_some(1)
    });
    let mut hexes = paths.reached().to_vec();
    hexes.retain(|&hex| hex != from && state.has_room(hex, Layer::Surface, unit));
    let nearest = hexes.iter().filter_map(|&hex| paths.cost(hex)).min();
    hexes.retain(|&hex| paths.cost(hex) == nearest);
    hexes
}

impl Lineup {
    /// Whether a defender on the hex would have nowhere to fall back to, with the attackers where the lineup has them.
    pub fn is_trapped(&self, state: &State, unit: &Unit) -> bool {
        let attackers: Vec<Hex> = self.of(self.attacker).iter().filter_map(Unit::hex).collect();
        retreat_hexes_avoiding(state, unit, self.hex, &attackers).is_empty()
    }
}

/// Where a side's supplies come from: with logistics its sources, and otherwise its places.
fn supply_origins(sim: &Sim, side: Side, lost: Hex) -> Vec<Hex> {
    let view = sim.view(side);
    let mut rear = if logistics::is_on(view) {
        SupplyNetwork::of(view, side).sources()
    } else {
        view.places.keys().copied().filter(|&hex| view.owner(hex) == Some(side)).collect()
    };
    rear.retain(|&hex| hex != lost);
    rear
}

/// Moves units out of the hex, towards their supply. Returns those that had nowhere to go.
fn fall_back(sim: &mut Sim, battle: &HexBattle, units: &[UnitId]) -> Vec<UnitId> {
    let side = battle.attacker.enemy();
    let mut trapped = Vec::new();
    let rear = supply_origins(sim, side, battle.hex);
    for &unit in units {
        let state = &sim.state;
        let drawbacks = |&hex: &Hex| {
            let from_assailants: u32 = battle.attackers().map(|participant| participant.hex.distance(hex)).sum();
            let to_rear = rear.iter().map(|source| source.distance(hex)).min();
            // Nobody falls back between the attackers while another way is open.
            let beside_them = battle.attackers().any(|participant| participant.hex.distance(hex) <= 1);
            let is_avoided = forced_moves::is_place_or_exit(state, sim.unit(unit), hex);
            (is_avoided, state.battle_at(hex).is_some(), beside_them, to_rear, Reverse(from_assailants), hex)
        };
        match retreat_hexes(state, sim.unit(unit), battle.hex).into_iter().min_by_key(drawbacks) {
            Some(hex) => forced_moves::retreat(sim, unit, hex),
            None => trapped.push(unit),
        }
    }
    trapped
}

/// Takes units out of a battle. Those on the contested hex step back. The others stay, and may still move but not
/// fight.
pub(super) fn withdraw(sim: &mut Sim, hex: Hex, units: Vec<UnitId>) {
    let Some(battle) = sim.state.battle_at(hex).cloned() else { return };
    let (holders, others): (Vec<UnitId>, Vec<UnitId>) = units.iter().partition(|&&id| sim.unit(id).hex() == Some(hex));
    sim.emit(CommandEvent::Disengaged { hex, side: sim.state.active, units }.into());
    // A unit that finds no room stays on the hex, and so rejoins the battle.
    fall_back(sim, &battle, &holders);
    sim.emit_all(others.into_iter().map(|unit| Event::Acted { unit, moved: false, fired: true }));
}

pub(super) fn end_assault(sim: &mut Sim, hex: Hex, verdict: AssaultResult) {
    let Some(battle) = sim.state.battle_at(hex).cloned() else { return };
    let lineup = Lineup::of_battle(&sim.state, &battle);
    sim.emit(CommandEvent::AssaultEnded { hex, verdict }.into());
    let loser = if verdict.attacker_won() { battle.attacker.enemy() } else { battle.attacker };
    if verdict != AssaultResult::Delayed {
        mark_shaken(sim, loser, battle.engaged(loser).map(|participant| participant.unit).collect());
    }
    if verdict.attacker_won() {
        let holders: Vec<UnitId> = battle.holders().map(|participant| participant.unit).collect();
        for id in fall_back(sim, &battle, &holders) {
            combat::eliminate(sim, &sim.unit(id).clone(), Fate::Surrendered);
        }
        advance(sim, &lineup);
    }
}

fn mark_shaken(sim: &mut Sim, side: Side, units: Vec<UnitId>) {
    let state = &sim.state;
    let moves_later_this_turn = side != state.active && side != state.scenario.first_side();
    let turns = state.rules().command.battle.shaken_turns;
    if turns > 0 && !units.is_empty() {
        let until = Turn(state.turn.after(turns).0 - u16::from(moves_later_this_turn));
        sim.emit(CommandEvent::Shaken { side, units, until }.into());
    }
}

/// The strongest group that can enter the hex does so, as far as there is room. Its guns follow if they are beside it.
fn advance(sim: &mut Sim, lineup: &Lineup) {
    let state = &sim.state;
    let hex = lineup.hex;
    let chain = lineup.hierarchy(state, lineup.attacker);
    let can_enter = |unit: &Unit| {
        let mobile = movement::allowance(state, unit) > 0;
        mobile && unit.hex().is_some_and(|from| participants::can_step(state, unit, from, hex))
    };
    let with_groups = lineup
        .of(lineup.attacker)
        .iter()
        .zip(&chain.unit_layers)
        .map(|(unit, &(_, layer))| (unit, chain.group_of(layer)));
    let mut able: Vec<(&Unit, usize)> = with_groups.filter(|(unit, _)| can_enter(unit)).collect();
    able.stable_sort_by_key(|&(unit, group)| {
        (
            participants::is_gun(unit),
            Reverse(chain.layers[group].men),
            group,
            Reverse(participants::men(state, unit)),
            unit.id,
        )
    });
    let Some(&(_, strongest)) = able.first().filter(|(unit, _)| !participants::is_gun(unit)) else { return };
    ships_in_port::drive_out_ships(sim, lineup.attacker, hex);
    for (unit, _) in able.into_iter().filter(|&(_, group)| group == strongest) {
        if let Some(from) = unit.hex()
            && sim.state.has_room(hex, Layer::Surface, unit)
        {
            let fuel = unit.stocks.fuel - movement::fuel_burnt(&sim.state, unit, 1);
            sim.emit(Event::Moved { unit: unit.id, path: vec![hex], fuel });
            spotting::watch_move(sim, unit.id, &[from, hex]);
            movement::arrive(sim, unit.id);
        }
    }
}
