//! Judging an order. It reads only the view, so a refusal can betray nothing.

use super::refusal::{on_map, require};
use crate::content::schema::Layer;
use crate::game::rules::classic::{
    bombing, combat, movement, purchase, replacements, standing_orders, supply, transport,
};
use crate::game::rules::logistics::check as services;
use crate::game::rules::{campaign, command, navy, strikes};
use crate::game::{Event, Fate, Order, Phase, Refusal, StandingOrder, Unit, UnitId, View};
use crate::grid::Hex;

/// A legal order, worked out as far as the view allows.
pub(crate) enum CheckedOrder {
    Start,
    End,
    /// Nothing hidden and no dice can alter it.
    Certain(Vec<Event>),
    Edit(Vec<Event>),
    /// A unit appears in a layer of a hex, unless a hidden enemy is there.
    Entry {
        unit: UnitId,
        hex: Hex,
        layer: Layer,
        events: Vec<Event>,
    },
    /// A passenger gets off, unless hidden enemy troops are on the hex.
    Landing {
        unit: UnitId,
        hex: Hex,
        events: Vec<Event>,
    },
    Move(movement::MoveRoute),
    GoTo {
        unit: UnitId,
        goal: Hex,
    },
    Attack {
        attacker: UnitId,
        defender: UnitId,
    },
    Bomb {
        unit: UnitId,
    },
    Jump {
        unit: UnitId,
        hex: Hex,
    },
    Command(command::CheckedCommandOrder),
    Strikes(strikes::CheckedStrike),
    Campaign(campaign::CheckedTransition),
}

impl View {
    /// Whether this side could give the order now, and if not, why.
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        self.checked_order(order).map(drop)
    }

    /// The events of an order that leaves nothing to chance, such as replacements; else none.
    pub(crate) fn preview(&self, order: &Order) -> Result<Vec<Event>, Refusal> {
        Ok(match self.checked_order(order)? {
            CheckedOrder::Certain(events)
            | CheckedOrder::Entry { events, .. }
            | CheckedOrder::Landing { events, .. } => events,
            _ => Vec::new(),
        })
    }

    pub(crate) fn checked_order(&self, order: &Order) -> Result<CheckedOrder, Refusal> {
        require(!self.is_over(), Refusal::GameOver)?;
        require(self.active == self.side(), Refusal::NotYourTurn)?;
        if let Some(plan) = campaign::check(self, order)? {
            return Ok(plan);
        }
        match (self.phase, order) {
            (Phase::Setup, Order::Start) | (Phase::Battle, _) => {}
            (Phase::Setup, _) => return Err(Refusal::NotStarted),
            (Phase::Deployment, Order::Deploy { .. } | Order::Upgrade { .. } | Order::Disband { .. } | Order::End) => {}
            (Phase::Deployment, Order::Command(order)) if order.is_administrative() => {}
            (Phase::Deployment, Order::Buy { .. }) if campaign::is_refitting(self, self.side()) => {}
            (Phase::Deployment, _) => return Err(Refusal::Deploying),
        }
        command::check_not_engaged(self, order)?;
        navy::check_not_forbidden(self, order)?;

        let certain = |event| CheckedOrder::Certain(vec![event]);
        Ok(match *order {
            Order::Start => {
                require(self.phase == Phase::Setup, Refusal::AlreadyStarted).map(|()| CheckedOrder::Start)?
            }
            Order::End => CheckedOrder::End,
            Order::Campaign(_) => return Err(campaign::CampaignRefusal::NoChoice.into()),
            Order::Edit(_) | Order::Resign(_) => return Err(Refusal::OnlyInScripts),
            Order::Move { unit, to } => {
                CheckedOrder::Move(movement::route(self, self.own_unit_on_map(unit)?.0, on_map(self, to)?)?)
            }
            Order::Attack { unit, hex, air } => {
                let defender = combat::choose_target(self, self.own_unit_on_map(unit)?.0, on_map(self, hex)?, air)?;
                CheckedOrder::Attack { attacker: unit, defender: defender.id }
            }
            Order::Bomb { unit } => {
                bombing::check(self, self.own_unit_on_map(unit)?).map(|()| CheckedOrder::Bomb { unit })?
            }
            Order::Resupply { unit } => CheckedOrder::Certain(supply::check_order(self, self.own_unit_on_map(unit)?)?),
            Order::Replace { unit, elite } => {
                CheckedOrder::Certain(replacements::check_order(self, self.own_unit_on_map(unit)?, elite)?)
            }
            Order::Upgrade { unit, ref to, ref transport } => {
                CheckedOrder::Certain(purchase::upgrade(self, self.own_unit(unit)?, to, transport.as_ref())?)
            }
            Order::Buy { ref model, hex, ref transport } => {
                purchase::buy(self, model, transport.as_ref(), on_map(self, hex)?)?
            }
            Order::Deploy { unit, hex } => purchase::deploy(self, self.own_unit(unit)?, on_map(self, hex)?)?,
            Order::Disband { unit } => {
                require(!self.own_unit(unit)?.has_acted(), Refusal::AlreadyActed)?;
                certain(Event::Removed { unit, fate: Fate::Disbanded })
            }
            Order::Mount { unit } => certain(transport::mount(self.own_unit_on_map(unit)?.0, true)?),
            Order::Dismount { unit } => certain(transport::mount(self.own_unit_on_map(unit)?.0, false)?),
            Order::Embark { unit } => transport::embark(self, self.own_unit_on_map(unit)?)?,
            Order::Land { unit, hex } => transport::land(self, self.own_unit_on_map(unit)?, on_map(self, hex)?)?,
            Order::Jump { unit, hex } => transport::check_jump(self, self.own_unit_on_map(unit)?, on_map(self, hex)?)
                .map(|()| CheckedOrder::Jump { unit, hex })?,
            Order::GoTo { unit, goal } => {
                standing_orders::check(self, self.own_unit_on_map(unit)?, on_map(self, goal)?)
                    .map(|()| CheckedOrder::GoTo { unit, goal })?
            }
            Order::Sleep { unit } | Order::Wake { unit } => {
                let standing = matches!(order, Order::Sleep { .. }).then_some(StandingOrder::Sleep);
                require(self.own_unit_on_map(unit)?.0.standing_order != standing, Refusal::NoChange)?;
                certain(Event::Instructed { unit, standing })
            }
            Order::Attach { unit, headquarters } => {
                certain(services::attach(self, self.own_unit(unit)?, headquarters)?)
            }
            Order::Prioritise { unit, priority } => {
                CheckedOrder::Certain(services::prioritise(self, self.own_unit(unit)?, priority)?)
            }
            Order::Request { unit, request } => certain(services::request(self, self.own_unit(unit)?, request)?),
            Order::Convoy { unit, ref waypoints } => {
                certain(services::route(self, self.own_unit_on_map(unit)?.0, waypoints)?)
            }
            Order::Load { unit, carrier } => {
                CheckedOrder::Certain(services::load(self, self.own_unit_on_map(unit)?, carrier)?)
            }
            Order::Unload { unit } => certain(services::unload(self, self.own_unit_on_map(unit)?)?),
            Order::Command(ref order) => command::check(self, order)?,
            Order::Navy(ref order) => navy::check(self, order)?,
            Order::Strikes(ref order) => strikes::check(self, order)?,
            Order::Skip { unit } => {
                require(!self.own_unit(unit)?.skipped, Refusal::NoChange)?;
                certain(Event::Skipped { unit })
            }
        })
    }

    pub(crate) fn own_unit(&self, id: UnitId) -> Result<&Unit, Refusal> {
        self.unit(id).filter(|unit| unit.side == self.side()).ok_or(Refusal::NoSuchUnit(id))
    }

    pub(crate) fn own_unit_on_map(&self, id: UnitId) -> Result<(&Unit, Hex), Refusal> {
        let unit = self.own_unit(id)?;
        Ok((unit, unit.hex().ok_or(Refusal::OffMap(id))?))
    }
}
