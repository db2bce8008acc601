//! The state of the command system, as JSON. Fractions are from 0 to 1, and a battle's situation is from -1 to 1.

use serde::Serialize;

use crate::content::schema::Ability;
use crate::content::{CommanderId, FormationId};
use crate::game::rules::command::{self, AssaultResult, ChainOfCommand, CommandPost, HexBattle, Reorganisation};
use crate::game::{Side, State, Turn, Unit, UnitId};
use crate::grid::Hex;

#[derive(Serialize)]
pub struct CommandJson<'a> {
    formations: Vec<FormationJson<'a>>,
    commanders: Vec<CommanderJson<'a>>,
    /// By side.
    reforms: [&'a [Reorganisation]; 2],
    battles: Vec<BattleJson>,
    finished_battles: Vec<BattleJson>,
}

#[derive(Serialize)]
struct FormationJson<'a> {
    id: FormationId,
    side: Side,
    name: &'a str,
    parent: Option<FormationId>,
    commander: Option<CommanderId>,
    vacant: bool,
    headquarters: Option<UnitId>,
    men: u32,
    load: u32,
    penalty: Option<f64>,
}

#[derive(Serialize)]
struct CommanderJson<'a> {
    id: CommanderId,
    side: Side,
    name: &'a str,
    ability: Ability,
    formation: Option<FormationId>,
}

#[derive(Serialize)]
struct BattleJson {
    hex: Hex,
    attacker: Side,
    began: Turn,
    hours: usize,
    situation: f64,
    /// After each hour.
    situations: Vec<f64>,
    /// By side.
    units: [Vec<UnitId>; 2],
    men_lost: [u32; 2],
    verdict: Option<AssaultResult>,
}

/// The state of one land unit.
#[derive(Serialize)]
pub struct UnitCommandJson {
    formation: Option<FormationId>,
    men: u32,
    suppression: f64,
    morale: f64,
    fatigue: f64,
    battle: Option<Hex>,
    shaken: bool,
    aid: bool,
    column: Option<Vec<UnitId>>,
}

impl<'a> CommandJson<'a> {
    pub fn of(state: &'a State) -> Option<Self> {
        let formation = |formation: &'a command::Formation| {
            let command::Formation { id, side, parent, post, .. } = *formation;
            let layer = ChainOfCommand::of_formation(state, id).layers.into_iter().next();
            FormationJson {
                id,
                side,
                name: &formation.name,
                parent,
                commander: if let CommandPost::Held(commander) = post { Some(commander) } else { None },
                vacant: post == CommandPost::Vacant,
                headquarters: state.formation_headquarters(id).map(|unit| unit.id),
                men: layer.as_ref().map_or(0, |layer| layer.men),
                load: layer.as_ref().map_or(0, |layer| layer.load()),
                penalty: layer.map(|layer| layer.penalty.fraction()),
            }
        };
        let commanders = |side| {
            state.commanders(side).map(move |(id, def)| {
                let formation = state.post_of(id).map(|formation| formation.id);
                CommanderJson { id, side, name: &def.name, ability: def.ability, formation }
            })
        };
        command::is_on(state).then(|| Self {
            formations: Side::BOTH.into_iter().flat_map(|side| state.formations(side)).map(formation).collect(),
            commanders: Side::BOTH.into_iter().flat_map(commanders).collect(),
            reforms: Side::BOTH.map(|side| state.pending_reorganisations(side)),
            battles: state.battles().map(BattleJson::of).collect(),
            finished_battles: state.finished_battles().map(BattleJson::of).collect(),
        })
    }
}

impl BattleJson {
    fn of(battle: &HexBattle) -> Self {
        Self {
            hex: battle.hex,
            attacker: battle.attacker,
            began: battle.began,
            hours: battle.hours.len(),
            situation: battle.situation().fraction(),
            situations: battle.hours.iter().map(|hour| hour.situation.fraction()).collect(),
            units: Side::BOTH.map(|side| battle.engaged(side).map(|one| one.unit).collect()),
            men_lost: Side::BOTH.map(|side| battle.losses(side)),
            verdict: battle.verdict,
        }
    }
}

impl UnitCommandJson {
    pub fn of(unit: &Unit, state: &State) -> Option<Self> {
        let id = unit.id;
        let fitness = state.unit_condition(unit.id);
        (command::is_on(state) && unit.kind.class.domain() == crate::content::schema::Domain::Land).then(|| Self {
            formation: unit.formation,
            men: command::men(state, unit),
            suppression: fitness.suppression.fraction(),
            morale: fitness.morale.fraction(),
            fatigue: fitness.fatigue.fraction(),
            battle: state.battle_of(id).map(|battle| battle.hex),
            shaken: state.is_shaken(id),
            aid: state.gives_aid(id),
            column: state.column_of(id).map(<[_]>::to_vec),
        })
    }
}
