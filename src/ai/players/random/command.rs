//! Random orders of the command system, for a unit or one of its formations.

use strum::VariantArray;

use super::{OrderGenerator, hex_near, pick_any, sometimes};
use crate::content::schema::DefenceOrder;
use crate::content::schema::Layer;
use crate::content::{CommanderId, FormationId};
use crate::dice::Dice;
use crate::game::rules::command::{CommandOrder, UnitOrFormation};
use crate::game::{Order, Unit, View};
use crate::grid::Hex;

pub const ORDERS: [(u32, OrderGenerator); 12] = [
    (10, |view, unit, dice| {
        let defence = *dice.pick(DefenceOrder::VARIANTS)?;
        Some(CommandOrder::Defend { members: members(view, unit, dice), defence }.into())
    }),
    (150, assault),
    (100, |view, unit, dice| {
        Some(CommandOrder::Commit { members: members(view, unit, dice), hex: battle(view, unit, dice)? }.into())
    }),
    (30, |view, unit, dice| {
        let members = if dice.chance(1, 2) { members(view, unit, dice) } else { Vec::new() };
        Some(CommandOrder::Withdraw { members, hex: view.battle_of(unit.id)?.hex }.into())
    }),
    (20, |view, unit, dice| {
        Some(CommandOrder::March { members: members(view, unit, dice), goal: hex_near(unit, 6, dice)? }.into())
    }),
    (6, |view, unit, dice| {
        Some(CommandOrder::Aid { members: members(view, unit, dice), aid: dice.chance(1, 2) }.into())
    }),
    (4, |view, unit, dice| {
        Some(CommandOrder::Form { members: members(view, unit, dice), commander: commander(view, dice) }.into())
    }),
    (6, |view, unit, dice| {
        let to = sometimes(formation(view, dice), 3, 4, dice);
        Some(CommandOrder::Assign { members: members(view, unit, dice), to }.into())
    }),
    (3, |view, _, dice| Some(CommandOrder::Dissolve { formation: formation(view, dice)? }.into())),
    (4, |view, _, dice| {
        Some(CommandOrder::Appoint { formation: formation(view, dice)?, commander: commander(view, dice) }.into())
    }),
    (2, |view, _, dice| {
        let name = format!("Column {}", 1 + dice.below(9));
        Some(CommandOrder::Rename { formation: formation(view, dice)?, name }.into())
    }),
    (3, |_, _, _| Some(CommandOrder::Countermand.into())),
];

/// The unit, or one of the formations that it is in.
fn members(view: &View, unit: &Unit, dice: &mut Dice) -> Vec<UnitOrFormation> {
    let formations =
        view.formation_and_parents(unit.formation).map(|formation| UnitOrFormation::Formation(formation.id));
    Vec::from_iter(pick_any(formations.chain([UnitOrFormation::Unit(unit.id)]), dice))
}

fn formation(view: &View, dice: &mut Dice) -> Option<FormationId> {
    pick_any(view.formations(view.side()).map(|formation| formation.id), dice)
}

fn commander(view: &View, dice: &mut Dice) -> Option<CommanderId> {
    pick_any(view.commanders(view.side()).map(|(id, _)| Some(id)).chain([None]), dice)?
}

fn assault(view: &View, unit: &Unit, dice: &mut Dice) -> Option<Order> {
    let held =
        unit.hex()?.neighbours().into_iter().filter(|&hex| view.enemy_at(hex, Layer::Surface, unit.side).is_some());
    Some(CommandOrder::Assault { hex: pick_any(held, dice)?, members: members(view, unit, dice) }.into())
}

/// An open battle that the unit might be near enough to.
fn battle(view: &View, unit: &Unit, dice: &mut Dice) -> Option<Hex> {
    let here = unit.hex()?;
    let reach = 1 + u32::from(unit.kind.range).max(1);
    pick_any(view.battles().map(|battle| battle.hex).filter(|hex| hex.distance(here) <= reach), dice)
}
