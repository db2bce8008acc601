//! Blowing, bombing and repairing bridges, and how a side learns what has become of one.

use super::spotting;
use crate::content::schema::{Class, Domain, Layer, Trait};
use crate::game::engine::refusal::require;
use crate::game::rules::interactions;
use crate::game::{Event, Refusal, Side, Sim, State, Stocks, Unit, UnitId};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BridgeRefusal {
    #[error("bridges cannot be destroyed in this battle")]
    Off,
    #[error("there is no bridge on {0}")]
    NoBridge(Hex),
    #[error("the bridge on {0} is already down")]
    AlreadyDown(Hex),
    #[error("the bridge on {0} is standing")]
    Standing(Hex),
    #[error("an enemy is on the bridge")]
    EnemyOnIt,
    #[error("only engineers can do that")]
    NotEngineers,
    #[error("only land units that fight can do that")]
    NotTroops,
    #[error("only engineers blow a bridge at once; other units must stay put for a turn first")]
    NotHeld,
}

/// Engineers are the infantry that bridges rivers or ignores entrenchment, and any other type that bridges.
pub fn is_engineer(unit: &Unit) -> bool {
    let kind = &unit.kind;
    kind.has(Trait::Bridging) || (kind.is(Class::Infantry) && kind.has(Trait::IgnoresEntrenchment))
}

/// Whether there is a bridge on the hex that stands, and that could be destroyed.
pub fn is_standing(state: &State, hex: Hex) -> bool {
    check_standing(state, hex).is_ok()
}

/// Every bridge that stands, and that could be destroyed.
pub fn standing(state: &State) -> impl Iterator<Item = Hex> {
    let hexes = state.scenario.bridges.then(|| state.size().hexes());
    hexes.into_iter().flatten().filter(|&hex| is_standing(state, hex))
}

pub(in crate::game) fn check_standing(state: &State, hex: Hex) -> Result<(), Refusal> {
    check_bridge(state, hex)?;
    require(state.board.repairs_needed(hex) == 0, BridgeRefusal::AlreadyDown(hex).into())
}

fn check_bridge(state: &State, hex: Hex) -> Result<(), Refusal> {
    require(state.scenario.bridges, BridgeRefusal::Off.into())?;
    require(state.scenario.has_bridge(hex), BridgeRefusal::NoBridge(hex).into())
}

/// Checks what blowing and repairing both need: troops on or beside the bridge, who have not attacked.
fn check_workers(state: &State, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
    let from = unit.hex().ok_or(Refusal::OffMap(unit.id))?;
    let is_troops = unit.kind.class.domain() == Domain::Land && !unit.kind.is(Class::Store);
    require(is_troops, BridgeRefusal::NotTroops.into())?;
    require(!unit.is_carried(), Refusal::Carried)?;
    require(!unit.fired, Refusal::AlreadyFired)?;
    require(from.distance(hex) <= 1, Refusal::NotAdjacent(hex))?;
    require(state.enemy_troops_at(hex, unit.side).is_none(), BridgeRefusal::EnemyOnIt.into())
}

/// The percentage chance that the unit blows the bridge, if it may try.
pub fn chance_to_blow(state: &State, unit: &Unit, hex: Hex) -> Result<u8, Refusal> {
    check_standing(state, hex)?;
    check_workers(state, unit, hex)?;
    require(unit.stocks.ammo > 0, Refusal::NoAmmo)?;
    if is_engineer(unit) {
        return Ok(100);
    }
    require(unit.settled && !unit.moved, BridgeRefusal::NotHeld.into())?;
    Ok(state.rules().bridges.blow_chance)
}

/// The enemy fighters and air defence within a hex of a bridge that can fire at a bomber.
pub fn guards(state: &State, hex: Hex, side: Side) -> impl Iterator<Item = &Unit> {
    let near = state.size().within(hex, 1).flat_map(|near| state.units_at(near));
    near.filter(move |unit| {
        let is_guard = matches!(unit.class(), Class::Fighter | Class::AirDefence | Class::AntiAircraft);
        is_guard && unit.side != side && unit.stocks.ammo > 0
    })
}

/// The percentage chance that a bomber on `hex` drops the bridge beneath it, if it may try.
pub fn chance_to_bomb(state: &State, unit: &Unit, hex: Hex) -> Result<u8, Refusal> {
    let rules = &state.rules().bridges;
    check_standing(state, hex)?;
    let base = match unit.class() {
        Class::TacticalBomber => rules.tactical_bomber_chance,
        Class::LevelBomber => rules.level_bomber_chance,
        _ => return Err(Refusal::NotABomber),
    };
    require(unit.hex() == Some(hex), Refusal::NotOverhead)?;
    require(!unit.fired, Refusal::AlreadyFired)?;
    require(unit.stocks.ammo > 0, Refusal::NoAmmo)?;
    require(!state.weather.sky.is_precipitation(), Refusal::Grounded)?;

    let full_strength_chance =
        u32::from(base) + u32::from(rules.chance_per_star) * u32::from(unit.stars(state.rules()));
    let mut chance = unit.strength.share_of(full_strength_chance).min(100);
    for _ in guards(state, hex, unit.side) {
        chance = chance * u32::from(100 - rules.guarded) / 100;
    }
    Ok(chance as u8)
}

/// The percentage chance that the order `blow` destroys the bridge, by charges or by bombs.
pub fn chance_to_destroy(state: &State, unit: &Unit, hex: Hex) -> Result<u8, Refusal> {
    if unit.kind.class.layer() == Layer::Air {
        return chance_to_bomb(state, unit, hex);
    }
    chance_to_blow(state, unit, hex)
}

/// Carries out the order `blow`.
pub(in crate::game) fn blow(sim: &mut Sim, id: UnitId, hex: Hex) {
    let unit = sim.unit(id).clone();
    // The order was checked on the view, so something that the side had not seen is in the way.
    let Ok(chance) = chance_to_destroy(&sim.state, &unit, hex) else {
        spotting::discover_blocker(sim, hex, Layer::Surface);
        return;
    };
    if unit.layer() == Layer::Air {
        spotting::reveal(sim, id);
        sim.emit(Event::fired(&unit));
    } else {
        sim.emit(Event::spent(id));
    }
    sim.emit(Event::expended(id, Stocks { ammo: unit.stocks.ammo - 1, ..unit.stocks }));
    if sim.dice.percent(chance) {
        destroy(sim, unit.side, hex);
    } else {
        sim.emit(Event::BridgeSurvived { side: unit.side, hex });
    }
}

/// Drops a bridge, by the act of `side`.
pub(in crate::game) fn destroy(sim: &mut Sim, side: Side, hex: Hex) {
    let repairs_needed = sim.state.rules().bridges.repair_turns;
    sim.emit(Event::BridgeChanged { side, hex, repairs_needed });
}

/// The events of a turn's work on a bridge that is down.
pub(in crate::game) fn check_rebuild(state: &State, unit: &Unit, hex: Hex) -> Result<Vec<Event>, Refusal> {
    check_bridge(state, hex)?;
    let work_left = state.board.repairs_needed(hex);
    require(work_left > 0, BridgeRefusal::Standing(hex).into())?;
    require(is_engineer(unit), BridgeRefusal::NotEngineers.into())?;
    check_workers(state, unit, hex)?;
    Ok(vec![Event::spent(unit.id), Event::BridgeChanged { side: unit.side, hex, repairs_needed: work_left - 1 }])
}

/// Carries out the order `rebuild`.
pub(in crate::game) fn rebuild(sim: &mut Sim, id: UnitId, hex: Hex) {
    match check_rebuild(&sim.state, sim.unit(id), hex) {
        Ok(events) => sim.emit_all(events),
        Err(_) => {
            spotting::discover_blocker(sim, hex, Layer::Surface);
        }
    }
}

/// Tells each side the truth about the bridges that it sees, and about those that its convoys would cross.
pub(in crate::game) fn report_changes(sim: &mut Sim) {
    if !sim.state.scenario.bridges {
        return;
    }
    for side in Side::BOTH {
        let truth = &sim.state;
        let believed = &sim.view(side).board;
        let mut hexes: Vec<Hex> = truth.board.bridges_down().chain(believed.bridges_down()).collect();
        hexes.sort_unstable();
        hexes.dedup();
        hexes.retain(|&hex| truth.board.repairs_needed(hex) != believed.repairs_needed(hex));
        hexes.retain(|&hex| truth.intel[side].seen[hex] || interactions::convoys_pass(truth, side, hex));
        for hex in hexes {
            report(sim, side, hex);
        }
    }
}

/// Tells a side the truth about one bridge.
pub(in crate::game) fn report(sim: &mut Sim, side: Side, hex: Hex) {
    sim.emit(Event::BridgeSeen { side, hex, repairs_needed: sim.state.board.repairs_needed(hex) });
}

/// Ends a land unit's path before the first bridge that is down without its side knowing it.
pub(super) fn stop_before_unknown_gap(sim: &mut Sim, id: UnitId, path: &mut Vec<Hex>) {
    let unit = sim.unit(id);
    let side = unit.side;
    if unit.domain() != Domain::Land {
        return;
    }
    let is_surprise =
        |&hex: &Hex| sim.state.board.repairs_needed(hex) > 0 && sim.view(side).board.repairs_needed(hex) == 0;
    let Some(step) = path.iter().position(is_surprise) else { return };
    let gap = path[step];
    // An enemy nearer than the bridge stops the unit before it gets there.
    if path[..step].iter().any(|&hex| sim.state.opponent_at(hex, Layer::Surface, unit).is_some()) {
        return;
    }
    path.truncate(step);
    report(sim, side, gap);
}
