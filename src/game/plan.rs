//! Judging an order. It reads only the view, so a refusal can betray nothing.

use super::classic::{bombing, combat, marching, movement, purchase, replacements, supply, transport};
use super::logistics::orders as services;
use super::refusal::{on_map, require};
use super::{Event, Fate, Order, Phase, Refusal, Standing, Unit, UnitId, View, campaign, command, navy, strikes};
use crate::content::schema::Layer;
use crate::grid::Hex;

/// A legal order, worked out as far as the view allows.
pub(super) enum Plan {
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
    Move(movement::Route),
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
    Command(command::CommandPlan),
    Strikes(strikes::StrikesPlan),
    Campaign(campaign::CampaignPlan),
}

impl View {
    /// Whether this side could give the order now, and if not, why.
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        self.plan(order).map(drop)
    }

    /// The events of an order that leaves nothing to chance, such as replacements; else none.
    pub(crate) fn preview(&self, order: &Order) -> Result<Vec<Event>, Refusal> {
        Ok(match self.plan(order)? {
            Plan::Certain(events) | Plan::Entry { events, .. } | Plan::Landing { events, .. } => events,
            _ => Vec::new(),
        })
    }

    pub(super) fn plan(&self, order: &Order) -> Result<Plan, Refusal> {
        require(!self.is_over(), Refusal::GameOver)?;
        require(self.active == self.side(), Refusal::NotYourTurn)?;
        if let Some(plan) = campaign::plan(self, order)? {
            return Ok(plan);
        }
        match (self.phase, order) {
            (Phase::Setup, Order::Start) | (Phase::Battle, _) => {}
            (Phase::Setup, _) => return Err(Refusal::NotStarted),
            (Phase::Deployment, Order::Deploy { .. } | Order::Upgrade { .. } | Order::Disband { .. } | Order::End) => {}
            (Phase::Deployment, Order::Command(order)) if order.is_paperwork() => {}
            (Phase::Deployment, Order::Buy { .. }) if campaign::is_refitting(self, self.side()) => {}
            (Phase::Deployment, _) => return Err(Refusal::Deploying),
        }
        command::veto(self, order)?;
        navy::veto(self, order)?;

        let certain = |event| Plan::Certain(vec![event]);
        Ok(match *order {
            Order::Start => require(self.phase == Phase::Setup, Refusal::AlreadyStarted).map(|()| Plan::Start)?,
            Order::End => Plan::End,
            Order::Campaign(_) => return Err(campaign::CampaignRefusal::NoChoice.into()),
            Order::Edit(_) | Order::Resign(_) => return Err(Refusal::OnlyInScripts),
            Order::Move { unit, to } => {
                Plan::Move(movement::route(self, self.fielded_own(unit)?.0, on_map(self, to)?)?)
            }
            Order::Attack { unit, hex, air } => {
                let defender = combat::choose_target(self, self.fielded_own(unit)?.0, on_map(self, hex)?, air)?;
                Plan::Attack { attacker: unit, defender: defender.id }
            }
            Order::Bomb { unit } => bombing::check(self, self.fielded_own(unit)?).map(|()| Plan::Bomb { unit })?,
            Order::Resupply { unit } => Plan::Certain(supply::order(self, self.fielded_own(unit)?)?),
            Order::Replace { unit, elite } => Plan::Certain(replacements::order(self, self.fielded_own(unit)?, elite)?),
            Order::Upgrade { unit, ref to, ref transport } => {
                Plan::Certain(purchase::upgrade(self, self.own(unit)?, to, transport.as_ref())?)
            }
            Order::Buy { ref model, hex, ref transport } => {
                purchase::buy(self, model, transport.as_ref(), on_map(self, hex)?)?
            }
            Order::Deploy { unit, hex } => purchase::deploy(self, self.own(unit)?, on_map(self, hex)?)?,
            Order::Disband { unit } => {
                require(!self.own(unit)?.has_acted(), Refusal::AlreadyActed)?;
                certain(Event::Removed { unit, fate: Fate::Disbanded })
            }
            Order::Mount { unit } => certain(transport::mount(self.fielded_own(unit)?.0, true)?),
            Order::Dismount { unit } => certain(transport::mount(self.fielded_own(unit)?.0, false)?),
            Order::Embark { unit } => transport::embark(self, self.fielded_own(unit)?)?,
            Order::Land { unit, hex } => transport::land(self, self.fielded_own(unit)?, on_map(self, hex)?)?,
            Order::Jump { unit, hex } => transport::check_jump(self, self.fielded_own(unit)?, on_map(self, hex)?)
                .map(|()| Plan::Jump { unit, hex })?,
            Order::GoTo { unit, goal } => marching::check(self, self.fielded_own(unit)?, on_map(self, goal)?)
                .map(|()| Plan::GoTo { unit, goal })?,
            Order::Sleep { unit } | Order::Wake { unit } => {
                let standing = matches!(order, Order::Sleep { .. }).then_some(Standing::Sleep);
                require(self.fielded_own(unit)?.0.standing != standing, Refusal::NoChange)?;
                certain(Event::Instructed { unit, standing })
            }
            Order::Attach { unit, headquarters } => certain(services::attach(self, self.own(unit)?, headquarters)?),
            Order::Prioritise { unit, priority } => {
                Plan::Certain(services::prioritise(self, self.own(unit)?, priority)?)
            }
            Order::Request { unit, request } => certain(services::request(self, self.own(unit)?, request)?),
            Order::Convoy { unit, ref waypoints } => {
                certain(services::route(self, self.fielded_own(unit)?.0, waypoints)?)
            }
            Order::Load { unit, carrier } => Plan::Certain(services::load(self, self.fielded_own(unit)?, carrier)?),
            Order::Unload { unit } => certain(services::unload(self, self.fielded_own(unit)?)?),
            Order::Command(ref order) => command::plan(self, order)?,
            Order::Navy(ref order) => navy::plan(self, order)?,
            Order::Strikes(ref order) => strikes::plan(self, order)?,
            Order::Skip { unit } => {
                require(!self.own(unit)?.skipped, Refusal::NoChange)?;
                certain(Event::Skipped { unit })
            }
        })
    }

    pub(super) fn own(&self, id: UnitId) -> Result<&Unit, Refusal> {
        self.unit(id).filter(|unit| unit.side == self.side()).ok_or(Refusal::NoSuchUnit(id))
    }

    pub(super) fn fielded_own(&self, id: UnitId) -> Result<(&Unit, Hex), Refusal> {
        let unit = self.own(id)?;
        Ok((unit, unit.hex().ok_or(Refusal::OffMap(id))?))
    }
}
