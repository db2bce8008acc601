//! The one place where a state changes. Events may come from an edited save, so all that they name is checked.

use std::sync::Arc;

use super::intel::Sighting;
use super::state::Loss;
use super::{Entrenchment, Event, Fight, Place, Position, Role, Side, State, Stocks, Toe, Unit, UnitId};
use crate::content::schema::{Id, Layer};
use crate::content::{NationId, Scenario, UnitType};
use crate::grid::Hex;

/// Why a recorded event cannot have happened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Corrupt {
    #[error("there is no unit {0}")]
    Unit(UnitId),
    #[error("there already is a unit {0}")]
    Twin(UnitId),
    #[error("{0} is off the map")]
    Hex(Hex),
    #[error("there is no place on {0}")]
    Place(Hex),
    #[error("there is no {0} `{1}`")]
    Id(&'static str, Id),
    #[error("{0} is not a possible {1}")]
    Value(u32, &'static str),
    #[error("{0}")]
    Impossible(String),
    #[error("this battle is played without logistics")]
    NoLogistics,
    #[error("unit {0} cannot {1}")]
    Logistics(UnitId, &'static str),
}

/// Passes if `condition` holds. `claim` says what is impossible otherwise.
pub(super) fn check(condition: bool, claim: impl FnOnce() -> String) -> Result<(), Corrupt> {
    if condition { Ok(()) } else { Err(Corrupt::Impossible(claim())) }
}

pub(super) fn hex_on(scenario: &Scenario, hex: Hex) -> Result<Hex, Corrupt> {
    scenario.map.size().contains(hex).then_some(hex).ok_or(Corrupt::Hex(hex))
}

pub(super) fn type_in(scenario: &Scenario, id: &Id) -> Result<Arc<UnitType>, Corrupt> {
    scenario.catalog.unit_type(id.as_str()).cloned().ok_or_else(|| Corrupt::Id("unit type", id.clone()))
}

pub(super) fn nation_in(scenario: &Scenario, id: &Id) -> Result<(Side, NationId), Corrupt> {
    let nation = scenario.catalog.nation_named(id.as_str());
    nation
        .and_then(|nation| Some((scenario.side_of(nation)?, nation)))
        .ok_or_else(|| Corrupt::Id("nation at war", id.clone()))
}

pub(super) fn possible(toe: Toe) -> Result<Toe, Corrupt> {
    (toe <= Toe::LIMIT).then_some(toe).ok_or(Corrupt::Value(toe.0.into(), "strength"))
}

impl State {
    pub(super) fn apply(&mut self, event: &Event) -> Result<(), Corrupt> {
        let scenario = &self.scenario.clone();
        let optional_type = |id: &Option<Id>| id.as_ref().map(|id| type_in(scenario, id)).transpose();
        self.note_for_logistics(event);
        self.note_for_command(event);
        self.note_for_navy(event);
        self.note_for_strikes(event);
        self.note_for_campaign(event);
        match *event {
            Event::BattleBegan { ref battle } => self.take_the_field(battle)?,
            Event::Campaign(ref event) => self.apply_campaign(event)?,
            Event::Foiled { .. } | Event::Edited { .. } | Event::RetreatedOutOfSight { .. } => {}
            Event::TurnBegan { turn, date, weather } => (self.turn, self.date, self.weather) = (turn, date, weather),
            Event::HalfTurnBegan { side, phase } => {
                (self.active, self.phase) = (side, phase);
                self.begin_half_turn(side);
            }
            Event::Resigned { side } => self.resigned = Some(side),
            Event::BattleEnded { outcome } => self.outcome = Some(outcome),

            Event::Looked { side, radius, ref from } => {
                if radius > 99 {
                    return Err(Corrupt::Value(radius.into(), "spotting range"));
                }
                for &eye in from {
                    for hex in self.size().within(hex_on(scenario, eye)?, radius.into()) {
                        self.intel[side].seen[hex] = true;
                    }
                }
            }
            Event::Sighted { side, ref contact, ref trail } => {
                trail.iter().try_for_each(|&hex| hex_on(scenario, hex).map(drop))?;
                let unit = contact.to_unit(side.enemy(), scenario)?;
                contact.state.check(self, unit.side)?;
                match (self.viewer, self.unit(unit.id)) {
                    (Some(_), _) => {
                        self.learn_chain(&unit, contact.state.chain.as_deref());
                        self.roster.insert(unit);
                    }
                    (None, Some(real)) if real.side != side => {}
                    (None, _) => return Err(Corrupt::Unit(unit.id)),
                }
                let sighting = Sighting { contact: contact.clone(), lost: None, hex_seen_empty: false };
                self.intel[side].sightings.insert(contact.unit, sighting);
            }
            Event::Vanished { side, unit } => {
                self.intel[side].sightings.get_mut(&unit).ok_or(Corrupt::Unit(unit))?.lost = Some(self.turn);
                if self.viewer.is_some() {
                    self.roster.remove(unit);
                }
            }

            Event::Moved { unit, ref path, fuel } => {
                let end = path.iter().try_fold(None, |_, &hex| hex_on(scenario, hex).map(Some))?;
                self.change(unit, |unit| {
                    end.into_iter().for_each(|hex| unit.relocate(hex));
                    (unit.moved, unit.stocks.fuel) = (true, fuel);
                })?;
            }
            Event::Retreated { unit, hex } | Event::Placed { unit, hex } => {
                let hex = hex_on(scenario, hex)?;
                self.change(unit, |unit| unit.relocate(hex))?;
            }
            Event::Mounted { unit, mounted } => self.change(unit, |unit| unit.mounted = mounted)?,
            Event::Embarked { unit, ref transport } => {
                let transport = type_in(scenario, transport)?;
                self.change(unit, |unit| (unit.embarked, unit.mounted) = (Some(transport), false))?;
                let pool = self.pool_of(unit)?;
                *pool = pool.saturating_sub(1);
            }
            Event::Landed { unit, hex, .. } => {
                let hex = hex_on(scenario, hex)?;
                let pool = self.pool_of(unit)?;
                *pool = pool.saturating_add(1);
                self.change(unit, |unit| {
                    unit.embarked = None;
                    unit.relocate(hex);
                })?;
            }
            Event::Acted { unit, moved, fired } => {
                self.change(unit, |unit| (unit.moved, unit.fired) = (moved, fired))?
            }
            Event::Skipped { unit } => self.change(unit, |unit| unit.skipped = true)?,
            Event::Instructed { unit, standing } => {
                if let Some(super::Standing::GoTo(goal)) = standing {
                    hex_on(scenario, goal)?;
                }
                self.change(unit, |unit| unit.standing = standing)?;
            }

            Event::Fought(ref fight) => self.apply_fight(fight)?,
            Event::Bombed { hex, wrecked, opens, .. } => {
                let place = self.place_mut(hex)?;
                (place.owner, place.opens) = (place.owner.filter(|_| !wrecked), opens);
            }
            Event::Captured { hex, ref nation, opens } => {
                let (side, nation) = nation_in(scenario, nation)?;
                let place = self.place_mut(hex)?;
                (place.owner, place.opens, place.taken_by[side]) = (Some((side, nation)), opens, true);
            }
            Event::Removed { unit, fate } => {
                let Unit { side, kind, .. } = self.roster.remove(unit).ok_or(Corrupt::Unit(unit))?;
                // A side that did not see it go still remembers where it was.
                let watcher = &mut self.intel[side.enemy()];
                if watcher.spotted(unit).is_some() {
                    watcher.sightings.remove(&unit);
                }
                self.losses.push(Loss { unit, side, kind, fate });
            }

            Event::Dug { unit, level, points } => {
                self.change(unit, |unit| unit.entrenchment = Entrenchment { level, points })?
            }
            Event::Learned { unit, experience } => self.change(unit, |unit| unit.experience = experience)?,
            Event::Expended { unit, fuel, ammo } | Event::Resupplied { unit, fuel, ammo } => {
                self.change(unit, |unit| unit.stocks = Stocks { fuel, ammo })?;
            }
            Event::Reinforced { unit, toe, experience } => {
                let toe = possible(toe)?;
                self.change(unit, |unit| (unit.toe, unit.experience) = (toe, experience))?;
            }
            Event::Upgraded { unit, ref to, ref transport } => {
                let (kind, transport) = (type_in(scenario, to)?, optional_type(transport)?);
                self.change(unit, |unit| (unit.kind, unit.transport, unit.mounted) = (kind, transport, false))?;
            }
            Event::Bought { side, unit, ref model, ref transport, ref nation, hex, experience, core } => {
                if self.unit(unit).is_some() {
                    return Err(Corrupt::Twin(unit));
                }
                let (owner, position) =
                    ((side, nation_in(scenario, nation)?.1), Position::OnMap(hex_on(scenario, hex)?));
                let recruit = Unit::new(unit, owner, type_in(scenario, model)?, optional_type(transport)?, position);
                self.roster.insert(Unit { experience, core, ..recruit });
                let buyer = &mut self.sides[side];
                (buyer.bought, buyer.bought_this_turn) = (buyer.bought + 1, buyer.bought_this_turn.saturating_add(1));
            }
            Event::Paid { side, prestige, .. } => {
                let purse = &mut self.sides[side].prestige.0;
                *purse = purse.saturating_add_signed(prestige);
            }

            Event::Occupied { .. }
            | Event::Surveyed { .. }
            | Event::Recalled { .. }
            | Event::Allotted { .. }
            | Event::Returned { .. }
            | Event::Stopped { .. }
            | Event::Restocked { .. }
            | Event::Cut { .. }
            | Event::Restored { .. }
            | Event::PlacesCut { .. }
            | Event::Dispatched { .. }
            | Event::Delivered { .. }
            | Event::Withheld { .. }
            | Event::Isolated { .. }
            | Event::Relieved { .. }
            | Event::Withered { .. }
            | Event::Attached { .. }
            | Event::Prioritised { .. }
            | Event::Requested { .. }
            | Event::Routed { .. }
            | Event::Waited { .. }
            | Event::Loaded { .. }
            | Event::Unloaded { .. } => self.apply_logistics(event)?,
            Event::Command(ref event) => self.apply_command(event)?,
            Event::Navy(ref event) => self.apply_navy(event)?,
            Event::Strikes(ref event) => self.apply_strikes(event)?,
        }
        Ok(())
    }

    fn begin_half_turn(&mut self, side: Side) {
        let battle = self.phase == super::Phase::Battle;
        self.sides[side].bought_this_turn = 0;
        for intel in &mut self.intel {
            intel.forget_seen_hexes();
        }
        self.roster.update_all(|unit| {
            if unit.side == side {
                (unit.moved, unit.fired, unit.skipped) = (false, false, false);
                (unit.suppressed, unit.intercepted) = (0, 0);
                unit.settled = battle && unit.hex().is_some();
            }
        });
    }

    fn apply_fight(&mut self, fight: &Fight) -> Result<(), Corrupt> {
        hex_on(&self.scenario, fight.hex)?;
        for volley in &fight.volleys {
            self.change(volley.target, |unit| unit.toe = unit.toe.less(volley.killed))?;
            if let Some(firer) = volley.firer {
                let flown = u8::from(volley.role == Role::Interception);
                self.change(firer, |unit| unit.intercepted = unit.intercepted.saturating_add(flown))?;
            }
        }
        fight.attacker.map_or(Ok(()), |attacker| self.change(attacker, |_| {}))?;
        self.change(fight.defender, |unit| unit.suppressed = fight.pinned)
    }

    pub(super) fn change(&mut self, id: UnitId, change: impl FnOnce(&mut Unit)) -> Result<(), Corrupt> {
        let footing = super::strikes::Footing::of(self.unit(id).ok_or(Corrupt::Unit(id))?);
        self.roster.update(id, change);
        self.follow_for_strikes(id, &footing);
        Ok(())
    }

    fn place_mut(&mut self, hex: Hex) -> Result<&mut Place, Corrupt> {
        self.places.get_mut(&hex).ok_or(Corrupt::Place(hex))
    }

    /// The pool that an embarked unit's transport belongs to.
    fn pool_of(&mut self, id: UnitId) -> Result<&mut u16, Corrupt> {
        let (side, layer) = self.unit(id).map(|unit| (unit.side, unit.layer())).ok_or(Corrupt::Unit(id))?;
        let side = &mut self.sides[side];
        Ok(if layer == Layer::Air { &mut side.air_transports } else { &mut side.sea_transports })
    }
}
