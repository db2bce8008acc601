//! What the newspaper records of each event, including the names that units had at the time.

use super::assaults::AssaultSummary;
use crate::content::NationId;
use crate::content::schema::{Class, Domain};
use crate::game::rules::command::CommandEvent;
use crate::game::rules::logistics::LogisticsEvent;
use crate::game::rules::navy::{MissionStage, NavyEvent};
use crate::game::rules::strikes::{StrikeRole, StrikesEvent};
use crate::game::{Event, Fate, Fight, Outcome, Side, Strength, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::text::strikes::StrikeSummary;
use crate::ui::text::words;

/// A unit, as a story names it.
#[derive(Clone, Debug)]
pub struct NewsUnit {
    pub id: UnitId,
    pub side: Side,
    pub nation: NationId,
    pub name: String,
    /// Whether `name` is the unit's own, and not just its type's.
    pub has_own_name: bool,
    pub class: Class,
    pub men: u32,
    pub cost: u32,
}

#[derive(Clone, Debug)]
pub struct FightFact {
    pub hex: Hex,
    /// `None` if the attacker was not seen.
    pub attacker: Option<NewsUnit>,
    pub defender: NewsUnit,
    /// The losses in strength points and in men, each of the attacker and then the defender.
    pub points: [u8; 2],
    pub men: [u32; 2],
    pub rugged: bool,
    pub ambush: bool,
}

#[derive(Clone, Debug)]
pub struct LossFact {
    pub unit: NewsUnit,
    /// `None` if it was aboard a ship or in reserve.
    pub hex: Option<Hex>,
    pub fate: Fate,
    pub cut_off: bool,
}

#[derive(Clone, Debug)]
pub struct CaptureFact {
    pub hex: Hex,
    pub side: Side,
    pub nation: NationId,
    /// The unit that walked in, if it was seen.
    pub by: Option<NewsUnit>,
    /// Whether the capturing side held it when the battle began.
    pub regained: bool,
    /// If the place is an objective, how many the capturing side now holds.
    pub objectives: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum NewsFact {
    Fight(Box<FightFact>),
    Retreat(NewsUnit, Hex),
    Loss(LossFact),
    Capture(CaptureFact),
    Landing {
        actor: NewsUnit,
        hex: Hex,
        jumped: bool,
    },
    Strike(Box<StrikeSummary>),
    /// An assault that has been decided.
    Assault(Box<AssaultSummary>),
    /// The number of men lost aboard a damaged ship.
    Drowning(u32),
    /// An enemy capital ship, carrier, launcher or store, seen for the first time.
    Sighting(NewsUnit),
    /// The name of a unit that has arrived or been bought.
    NewUnit(String),
    /// A sentence for the column of short items.
    Brief(String),
    End(Outcome),
}

impl NewsUnit {
    pub fn of(view: &View, unit: &Unit) -> Self {
        Self {
            id: unit.id,
            side: unit.side,
            nation: unit.nation,
            name: unit.title().into(),
            has_own_name: unit.name.is_some(),
            class: unit.class(),
            men: unit.strength.share_of(view.scenario.men_of(&unit.kind)),
            cost: unit.kind.cost,
        }
    }

    pub fn domain(&self) -> Domain {
        self.class.domain()
    }
}

impl FightFact {
    fn of(view: &View, fight: &Fight) -> Option<Self> {
        let attacker = fight.attacker.and_then(|id| view.unit(id));
        let defender = view.unit(fight.defender)?;
        let units = [attacker, Some(defender)];
        let points = units.map(|unit| unit.map_or(0, |unit| fight.losses(unit.id)));
        let men_lost = |unit: &Unit| {
            Strength::of_points(fight.losses(unit.id)).min(unit.strength).share_of(view.scenario.men_of(&unit.kind))
        };
        let men = units.map(|unit| unit.map_or(0, men_lost));
        let attacker = attacker.map(|unit| NewsUnit::of(view, unit));
        let defender = NewsUnit::of(view, defender);
        Some(Self { hex: fight.hex, attacker, defender, points, men, rugged: fight.rugged, ambush: fight.surprise })
    }

    /// The side that attacked.
    pub fn side(&self) -> Side {
        self.defender.side.enemy()
    }
}

impl CaptureFact {
    fn of(view: &View, hex: Hex, nation: NationId) -> Option<Self> {
        let side = view.scenario.side_of(nation)?;
        let scenario = &view.scenario;
        let first_owner = scenario.places.iter().find(|place| place.hex == hex).and_then(|place| place.nation.as_ref());
        Some(Self {
            hex,
            side,
            nation,
            by: view
                .units_at(hex)
                .find(|unit| unit.side == side && unit.domain() == Domain::Land)
                .map(|unit| NewsUnit::of(view, unit)),
            regained: first_owner.is_some_and(|id| scenario.side(side).nations.contains(id)),
            objectives: view.places.get(&hex)?.objective.then(|| view.objectives_held(side) + 1),
        })
    }
}

impl NewsFact {
    /// What the newspaper records of an event, if anything. `view` is the view before the event is applied.
    pub fn from_event(view: &View, event: &Event) -> Option<Self> {
        let unit = || view.unit(event.subject()?);
        let name = || unit().map(Unit::title);
        let near = |hex| super::prose::whereabouts(view, hex);
        Some(match *event {
            Event::Fought(ref fight) => Self::Fight(Box::new(FightFact::of(view, fight)?)),
            Event::Retreated { .. } => Self::Retreat(NewsUnit::of(view, unit()?), unit()?.hex()?),
            Event::Removed { fate: Fate::Disbanded, .. } => Self::Brief(format!("{} has been disbanded.", name()?)),
            Event::Removed { fate: Fate::Exited | Fate::Withdrawn, .. } => {
                Self::Brief(format!("{} has got clear of the battle.", name()?))
            }
            Event::Removed { fate, .. } => {
                let unit = unit()?;
                let cut_off = view.account(unit).isolated.is_some();
                Self::Loss(LossFact { unit: NewsUnit::of(view, unit), hex: unit.hex(), fate, cut_off })
            }
            Event::Captured { hex, ref nation, .. } => {
                Self::Capture(CaptureFact::of(view, hex, view.scenario.catalog.nation_named(nation.as_str())?)?)
            }
            Event::Landed { hex, jumped, .. } => Self::Landing { actor: NewsUnit::of(view, unit()?), hex, jumped },
            Event::BattleEnded { outcome } => Self::End(outcome),
            Event::Command(CommandEvent::AssaultEnded { hex, verdict }) => {
                Self::Assault(Box::new(AssaultSummary::new(view, view.battle_at(hex)?, Some(verdict))))
            }
            Event::Strikes(StrikesEvent::Struck(ref strike)) => {
                let is_target_known = strike.force(StrikeRole::Target).is_none_or(|force| force.unit.is_some());
                if !is_target_known {
                    return None;
                }
                Self::Strike(Box::new(StrikeSummary::of(view, strike)))
            }

            Event::Bombed { hex, wrecked, .. } => Self::Brief(format!(
                "{} bombers {} {}.",
                if view.active == view.side() { "Our" } else { "Enemy" },
                if wrecked { "have laid waste" } else { "were over" },
                words::place(view, hex)
            )),
            Event::Placed { .. } => Self::NewUnit(name()?.into()),
            Event::Bought { ref model, .. } => {
                Self::NewUnit(view.scenario.catalog.unit_type(model.as_str())?.name.clone())
            }
            Event::Learned { experience, .. } => {
                let unit = unit()?;
                let honour = super::prose::ordinal(words::promotion(view, unit, experience)?);
                Self::Brief(format!("{} is mentioned in dispatches, and wears its {honour} star.", unit.title()))
            }
            Event::Logistics(LogisticsEvent::Isolated { .. }) => {
                Self::Brief(format!("Nothing is getting through to {} {}.", name()?, near(unit()?.hex()?)))
            }
            Event::Logistics(LogisticsEvent::Relieved { .. }) => {
                Self::Brief(format!("The road to {} is open again.", name()?))
            }
            Event::Sighted { ref contact, .. } if view.sightings().all(|known| known.contact.unit != contact.unit) => {
                let enemy = contact.to_unit(view.side().enemy(), &view.scenario).ok()?;
                if !matches!(enemy.class(), Class::CapitalShip | Class::Carrier | Class::Store | Class::Launcher) {
                    return None;
                }
                Self::Sighting(NewsUnit::of(view, &enemy))
            }
            Event::Strikes(ref event @ (StrikesEvent::PlaceMended { .. } | StrikesEvent::StoreMended { .. })) => {
                Self::Brief(crate::ui::text::strikes::log::describe(view, event)?.2)
            }
            Event::Navy(NavyEvent::Disembarked { hex, .. }) => {
                Self::Landing { actor: NewsUnit::of(view, unit()?), hex, jumped: false }
            }
            Event::Navy(NavyEvent::Drowned { toe, .. }) => Self::Drowning(
                Strength(unit()?.strength.0.saturating_sub(toe.0)).share_of(view.scenario.men_of(&unit()?.kind)),
            ),
            Event::Navy(NavyEvent::MissionStaged { stage: MissionStage::Outbound, .. }) => {
                Self::Brief("A convoy has put to sea. Its destination may not be printed.".into())
            }
            Event::Navy(NavyEvent::ShipRepaired { toe, ref hits, .. }) if toe >= Strength::FULL && hits.is_empty() => {
                Self::Brief(format!("The dockyard has handed {} back to the fleet.", name()?))
            }
            _ => return None,
        })
    }
}
