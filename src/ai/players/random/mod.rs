//! A player that gives legal orders of every kind at random. It is an easy opponent, and a fuzzer for the rules.

mod command;
mod navy;
mod strikes;

use crate::ai::bot::{Bot, dice_for};
use crate::ai::tactics::attack::attack_order;
use crate::content::schema::{Carrier, Class, Priority};
use crate::dice::Dice;
use crate::game::rules;
use crate::game::rules::classic::movement::Reach;
use crate::game::rules::classic::{combat, purchase};
use crate::game::rules::logistics::{self, LogisticsOrder, ReplacementRequest};
use crate::game::{Order, Phase, Position, Unit, View};
use crate::grid::Hex;

/// How many orders it generates in search of a legal one before it ends the turn.
const TRIES: u32 = 60;
/// With no unit left to move, one try in this many ends the turn. Each unit that is left adds as many again.
const ENDS_ONE_IN: u32 = 12;
const BUYS_ONE_IN: u32 = 25;

/// Makes up an order for a unit. The order need not be legal.
type OrderGenerator = fn(&View, &Unit, &mut Dice) -> Option<Order>;

/// The generators for the classic rules, each with how often it is picked.
const CLASSIC_ORDERS: &[(u32, OrderGenerator)] = &[
    (300, |view, unit, dice| {
        Some(Order::Move { unit: unit.id, to: *dice.pick(Reach::of(view, unit).destinations())? })
    }),
    (300, attack),
    (40, |_, unit, _| Some(Order::Bomb { unit: unit.id })),
    (60, |_, unit, dice| Some(Order::Blow { unit: unit.id, hex: hex_near(unit, 1, dice)? })),
    (60, |_, unit, dice| Some(Order::Rebuild { unit: unit.id, hex: hex_near(unit, 1, dice)? })),
    (20, |_, unit, _| Some(Order::Resupply { unit: unit.id })),
    (30, |_, unit, dice| Some(Order::Replace { unit: unit.id, elite: dice.chance(1, 3) })),
    (15, upgrade),
    (100, deploy),
    (15, |_, unit, _| Some(Order::Mount { unit: unit.id })),
    (30, |_, unit, _| Some(Order::Dismount { unit: unit.id })),
    (40, |_, unit, _| Some(Order::Embark { unit: unit.id })),
    (150, |_, unit, dice| Some(Order::Land { unit: unit.id, hex: hex_near(unit, 1, dice)? })),
    (60, |_, unit, dice| Some(Order::Jump { unit: unit.id, hex: hex_near(unit, 1, dice)? })),
    (8, |_, unit, dice| Some(Order::GoTo { unit: unit.id, goal: hex_near(unit, 9, dice)? })),
    (5, |_, unit, _| Some(Order::Sleep { unit: unit.id })),
    (10, |_, unit, _| Some(Order::Wake { unit: unit.id })),
    (8, |_, unit, _| Some(Order::Skip { unit: unit.id })),
    (1, |_, unit, dice| dice.chance(1, 3).then_some(Order::Disband { unit: unit.id })),
];

/// The generators for the logistics system.
const SUPPLY_ORDERS: [(u32, OrderGenerator); 7] = [
    (5, |_, unit, dice| {
        Some(LogisticsOrder::Airlift { hex: hex_near(unit, 1, dice)?, aircraft: Some(dice.below(3) as u16) }.into())
    }),
    (10, attach),
    (10, |_, unit, dice| {
        let priority = *dice.pick(&[Priority::High, Priority::Normal, Priority::Low, Priority::Off])?;
        Some(Order::Logistics(LogisticsOrder::Prioritise { unit: unit.id, priority }))
    }),
    (20, |_, unit, dice| {
        Some(Order::Logistics(LogisticsOrder::Request {
            unit: unit.id,
            request: *dice.pick(&[None, Some(ReplacementRequest::Regular), Some(ReplacementRequest::Elite)])?,
        }))
    }),
    (10, |_, unit, dice| {
        Some(Order::Logistics(LogisticsOrder::Convoy {
            unit: unit.id,
            waypoints: (0..dice.below(3)).filter_map(|_| hex_near(unit, 2, dice)).collect(),
        }))
    }),
    (20, |_, unit, dice| {
        Some(Order::Logistics(LogisticsOrder::Load {
            unit: unit.id,
            carrier: *dice.pick(&[Carrier::Trucks, Carrier::Trains])?,
        }))
    }),
    (60, |_, unit, _| Some(Order::Logistics(LogisticsOrder::Unload { unit: unit.id }))),
];

pub struct RandomBot {
    pub seed: u64,
}

impl Bot for RandomBot {
    fn order(&mut self, view: &View) -> Order {
        if view.phase == Phase::Setup {
            return Order::Start;
        }
        let dice = &mut dice_for(view, self.seed);
        if let Some(answer) = crate::ai::tactics::answers::next_order(view, dice) {
            return answer;
        }
        let own: Vec<&Unit> = view.units().filter(|unit| unit.side == view.side()).collect();
        let waiting = own.iter().filter(|unit| match unit.position {
            Position::OnMap(_) => !unit.moved && view.phase == Phase::Battle,
            Position::Reserve => true,
            Position::Arriving { .. } | Position::Delayed(_) | Position::Aboard(_) => false,
        });
        let ends_one_in = ENDS_ONE_IN * (1 + waiting.count() as u32);
        for _ in 0..TRIES {
            if dice.chance(1, ends_one_in) {
                break;
            }
            let order = if dice.chance(1, BUYS_ONE_IN) { buy(view, dice) } else { unit_order(view, &own, dice) };
            if let Some(order) = order.filter(|order| view.check(order).is_ok()) {
                return order;
            }
        }
        Order::End
    }
}

fn unit_order(view: &View, own: &[&Unit], dice: &mut Dice) -> Option<Order> {
    let unit = dice.pick(own)?;
    let systems = [
        (true, CLASSIC_ORDERS),
        (logistics::is_on(view), &SUPPLY_ORDERS),
        (rules::strikes::is_on(view), &strikes::ORDERS),
        (rules::command::is_on(view), &command::ORDERS),
        (rules::navy::is_on(view), &navy::ORDERS),
    ];
    let generators = systems.iter().filter(|(is_on, _)| *is_on).flat_map(|(_, generators)| *generators);
    let mut roll = dice.below(generators.clone().map(|(weight, _)| weight).sum());
    for &(weight, generate) in generators {
        if roll < weight {
            return generate(view, unit, dice);
        }
        roll -= weight;
    }
    None
}

fn pick_any<T: Clone>(items: impl Iterator<Item = T>, dice: &mut Dice) -> Option<T> {
    dice.pick(&items.collect::<Vec<_>>()).cloned()
}

fn hex_near(unit: &Unit, radius: u32, dice: &mut Dice) -> Option<Hex> {
    pick_any(unit.hex()?.within(radius), dice)
}

/// Keeps a value in `cases` of `total` cases. No die is rolled for `None`.
fn sometimes<T>(value: Option<T>, cases: u32, total: u32, dice: &mut Dice) -> Option<T> {
    let value = value?;
    dice.chance(cases, total).then_some(value)
}

fn attack(view: &View, unit: &Unit, dice: &mut Dice) -> Option<Order> {
    attack_order(unit, pick_any(combat::targets(view, unit), dice)?)
}

fn attach(view: &View, unit: &Unit, dice: &mut Dice) -> Option<Order> {
    let headquarters = view.units().filter(|other| other.side == unit.side && other.kind.is(Class::Headquarters));
    Some(Order::Logistics(LogisticsOrder::Attach {
        unit: unit.id,
        headquarters: pick_any(headquarters.map(|it| Some(it.id)).chain([None]), dice)?,
    }))
}

fn deploy(view: &View, unit: &Unit, dice: &mut Dice) -> Option<Order> {
    if unit.position != Position::Reserve && view.phase != Phase::Deployment {
        return None;
    }
    Some(Order::Deploy { unit: unit.id, hex: *dice.pick(&purchase::sites(view, unit))? })
}

fn upgrade(view: &View, unit: &Unit, dice: &mut Dice) -> Option<Order> {
    let kind = pick_any(purchase::upgrades_for(view, unit), dice)?;
    let transport = sometimes(pick_any(purchase::transports_for(view, unit.side, kind), dice), 1, 2, dice);
    Some(Order::Upgrade { unit: unit.id, to: kind.id.clone(), transport: transport.map(|kind| kind.id.clone()) })
}

fn buy(view: &View, dice: &mut Dice) -> Option<Order> {
    let side = view.side();
    let kind = pick_any(purchase::on_sale(view, side).filter(|kind| kind.cost <= view.sides[side].prestige.0), dice)?;
    let transport = sometimes(pick_any(purchase::transports_for(view, side, kind), dice), 1, 2, dice);
    let hex = *dice.pick(&purchase::sites(view, &purchase::new_unit(view, side, kind)?))?;
    Some(Order::Buy { model: kind.id.clone(), hex, transport: transport.map(|kind| kind.id.clone()) })
}
