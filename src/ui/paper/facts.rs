//! A reporter's notes: what is worth printing of an event, with the names that things had at the time.

use super::assaults::Assault;
use crate::content::NationId;
use crate::content::schema::{Class, Domain};
use crate::game::command::CommandEvent;
use crate::game::navy::{NavyEvent, Stage};
use crate::game::strikes::{Part, StrikesEvent};
use crate::game::{Event, Fate, Fight, Outcome, Side, Toe, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::strikes::Dispatch;
use crate::ui::words;

/// A unit, as a story names it.
#[derive(Clone, Debug)]
pub struct Actor {
    pub id: UnitId,
    pub side: Side,
    pub nation: NationId,
    pub name: String,
    /// It has a name of its own, and not just its type's.
    pub famous: bool,
    pub class: Class,
    pub men: u32,
    pub cost: u32,
}

#[derive(Clone, Debug)]
pub struct Clash {
    pub hex: Hex,
    /// Unless it was not seen.
    pub attacker: Option<Actor>,
    pub defender: Actor,
    /// Strength points and men, of the attacker and of the defender.
    pub points: [u8; 2],
    pub men: [u32; 2],
    pub rugged: bool,
    pub ambush: bool,
}

#[derive(Clone, Debug)]
pub struct Loss {
    pub actor: Actor,
    /// `None` if it was aboard a ship or in reserve.
    pub hex: Option<Hex>,
    pub fate: Fate,
    pub cut_off: bool,
}

#[derive(Clone, Debug)]
pub struct Capture {
    pub hex: Hex,
    pub side: Side,
    pub nation: NationId,
    /// The unit that walked in, if it was seen.
    pub by: Option<Actor>,
    /// The taker had held it when the battle began.
    pub regained: bool,
    /// The objectives that the taker now holds, if this is one.
    pub objectives: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Fact {
    Clash(Box<Clash>),
    Retreat(Actor, Hex),
    Loss(Loss),
    Capture(Capture),
    Landing {
        actor: Actor,
        hex: Hex,
        jumped: bool,
    },
    Strike(Box<Dispatch>),
    /// A battle by the hour that has been decided.
    Assault(Box<Assault>),
    /// So many men go down with part of their ship.
    Drowning(u32),
    /// A great ship, launcher or store of the enemy's, seen for the first time.
    Sighting(Actor),
    /// The name of a unit that has arrived or been raised.
    Recruit(String),
    /// A sentence for the column of short items.
    Brief(String),
    End(Outcome),
}

impl Actor {
    pub fn of(unit: &Unit) -> Self {
        Self {
            id: unit.id,
            side: unit.side,
            nation: unit.nation,
            name: unit.title().into(),
            famous: unit.name.is_some(),
            class: unit.class(),
            men: unit.men(),
            cost: unit.kind.cost,
        }
    }

    pub fn domain(&self) -> Domain {
        self.class.domain()
    }
}

impl Clash {
    fn of(view: &View, fight: &Fight) -> Option<Self> {
        let (attacker, defender) = (fight.attacker.and_then(|id| view.unit(id)), view.unit(fight.defender)?);
        let units = [attacker, Some(defender)];
        let points = units.map(|unit| unit.map_or(0, |unit| fight.losses(unit.id)));
        let men = units
            .map(|unit| unit.map_or(0, |it| Toe::of_points(fight.losses(it.id)).min(it.toe).share_of(it.kind.men)));
        let (attacker, defender) = (attacker.map(Actor::of), Actor::of(defender));
        Some(Self { hex: fight.hex, attacker, defender, points, men, rugged: fight.rugged, ambush: fight.surprise })
    }

    /// The side that attacked.
    pub fn side(&self) -> Side {
        self.defender.side.enemy()
    }
}

impl Capture {
    fn of(view: &View, hex: Hex, nation: NationId) -> Option<Self> {
        let (side, scenario) = (view.scenario.side_of(nation)?, &view.scenario);
        let first_owner = scenario.places.iter().find(|place| place.hex == hex).and_then(|place| place.nation.as_ref());
        Some(Self {
            hex,
            side,
            nation,
            by: view.units_at(hex).find(|unit| unit.side == side && unit.domain() == Domain::Land).map(Actor::of),
            regained: first_owner.is_some_and(|id| scenario.side(side).nations.contains(id)),
            objectives: view.places.get(&hex)?.objective.then(|| view.objectives_held(side) + 1),
        })
    }
}

impl Fact {
    /// `view` is as it stands before the event.
    pub fn of(view: &View, event: &Event) -> Option<Self> {
        let unit = || view.unit(event.subject()?);
        let name = || unit().map(Unit::title);
        let near = |hex| super::prose::whereabouts(view, hex);
        Some(match *event {
            Event::Fought(ref fight) => Self::Clash(Box::new(Clash::of(view, fight)?)),
            Event::Retreated { .. } => Self::Retreat(Actor::of(unit()?), unit()?.hex()?),
            Event::Removed { fate: Fate::Disbanded, .. } => Self::Brief(format!("{} has been disbanded.", name()?)),
            Event::Removed { fate: Fate::Exited, .. } => {
                Self::Brief(format!("{} has got clear of the battle.", name()?))
            }
            Event::Removed { fate, .. } => {
                let unit = unit()?;
                let cut_off = view.account(unit).isolated.is_some();
                Self::Loss(Loss { actor: Actor::of(unit), hex: unit.hex(), fate, cut_off })
            }
            Event::Captured { hex, ref nation, .. } => {
                Self::Capture(Capture::of(view, hex, view.scenario.catalog.nation_named(nation.as_str())?)?)
            }
            Event::Landed { hex, jumped, .. } => Self::Landing { actor: Actor::of(unit()?), hex, jumped },
            Event::BattleEnded { outcome } => Self::End(outcome),
            Event::Command(CommandEvent::AssaultEnded { hex, verdict }) => {
                Self::Assault(Box::new(Assault::of(view, view.battle_at(hex)?, Some(verdict))))
            }
            Event::Strikes(StrikesEvent::Struck(ref strike)) => {
                let known = strike.force(Part::Target).is_none_or(|force| force.unit.is_some());
                Self::Strike(Box::new(known.then(|| Dispatch::of(view, strike))?))
            }

            Event::Bombed { hex, wrecked, .. } => Self::Brief(format!(
                "{} bombers {} {}.",
                if view.active == view.side() { "Our" } else { "Enemy" },
                if wrecked { "have laid waste" } else { "were over" },
                words::place(view, hex)
            )),
            Event::Placed { .. } => Self::Recruit(name()?.into()),
            Event::Bought { ref model, .. } => {
                Self::Recruit(view.scenario.catalog.unit_type(model.as_str())?.name.clone())
            }
            Event::Learned { experience, .. } => {
                let unit = unit()?;
                let honour = super::prose::ordinal(words::promotion(view, unit, experience)?);
                Self::Brief(format!("{} is mentioned in dispatches, and wears its {honour} star.", unit.title()))
            }
            Event::Isolated { .. } => {
                Self::Brief(format!("Nothing is getting through to {} {}.", name()?, near(unit()?.hex()?)))
            }
            Event::Relieved { .. } => Self::Brief(format!("The road to {} is open again.", name()?)),
            Event::Sighted { ref contact, .. } if view.sightings().all(|it| it.contact.unit != contact.unit) => {
                let enemy = contact.to_unit(view.side().enemy(), &view.scenario).ok()?;
                let notable =
                    matches!(enemy.class(), Class::CapitalShip | Class::Carrier | Class::Store | Class::Launcher);
                Self::Sighting(notable.then(|| Actor::of(&enemy))?)
            }
            Event::Strikes(ref event @ (StrikesEvent::PlaceMended { .. } | StrikesEvent::StoreMended { .. })) => {
                Self::Brief(crate::ui::strikes::news::tell(view, event)?.2)
            }
            Event::Navy(NavyEvent::Disembarked { hex, .. }) => {
                Self::Landing { actor: Actor::of(unit()?), hex, jumped: false }
            }
            Event::Navy(NavyEvent::Drowned { toe, .. }) => {
                Self::Drowning(Toe(unit()?.toe.0.saturating_sub(toe.0)).share_of(unit()?.kind.men))
            }
            Event::Navy(NavyEvent::MissionStaged { stage: Stage::Outbound, .. }) => {
                Self::Brief("A convoy has put to sea. Its destination may not be printed.".into())
            }
            Event::Navy(NavyEvent::ShipRepaired { toe, ref hits, .. }) if toe >= Toe::FULL && hits.is_empty() => {
                Self::Brief(format!("The dockyard has handed {} back to the fleet.", name()?))
            }
            _ => return None,
        })
    }
}
