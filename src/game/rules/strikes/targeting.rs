//! Who may strike what, and with which weapons.

use super::{Arsenal, StrikeAim, StrikesRefusal};
use crate::content::NationId;
use crate::content::schema::{self, Class, Domain, Id, Layer, TargetClass, WeaponDef};
use crate::game::engine::refusal::{on_map, require};
use crate::game::rules::classic::bridges;
use crate::game::{Refusal, Sighting, State, Unit};
use crate::grid::Hex;

/// The unit, place or bridge that a strike is aimed at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StrikeTarget {
    pub hex: Hex,
    pub nation: NationId,
    /// Without a unit, the place itself or the bridge.
    pub unit: Option<Unit>,
    pub is_bridge: bool,
}

impl StrikeTarget {
    pub(super) fn of(unit: Unit) -> Option<Self> {
        Some(Self { hex: unit.hex()?, nation: unit.nation, unit: Some(unit), is_bridge: false })
    }

    fn place(view: &State, hex: Hex) -> Option<Self> {
        let (_, nation) = view.places.get(&hex)?.owner.filter(|&(side, _)| side != view.own_side())?;
        Some(Self { hex, nation, unit: None, is_bridge: false })
    }

    /// The enemy's first nation counts as a bridge's owner, and so sends its wing for certain.
    fn bridge(view: &State, hex: Hex) -> Result<Self, Refusal> {
        bridges::check_standing(view, on_map(view, hex)?)?;
        let mut nations = view.records(view.own_side().enemy()).map(|(nation, _)| nation);
        let nation = nations.next().ok_or(StrikesRefusal::NothingThere(hex))?;
        Ok(Self { hex, nation, unit: None, is_bridge: true })
    }

    pub fn is_place(&self) -> bool {
        self.unit.is_none() && !self.is_bridge
    }

    pub fn find(view: &State, aim: StrikeAim) -> Result<Self, Refusal> {
        let side = view.own_side();
        match aim {
            StrikeAim::Unit(id) => {
                let spotted = view.unit(id).filter(|unit| unit.side != side).cloned();
                let unit = spotted.or_else(|| remembered(view).find(|unit| unit.id == id));
                unit.and_then(Self::of).ok_or(StrikesRefusal::NotSpotted(id).into())
            }
            StrikeAim::Bridge(hex) => Self::bridge(view, hex),
            StrikeAim::Hex(hex) => {
                on_map(view, hex)?;
                let spotted = || view.enemy_at(hex, Layer::Surface, side).or(view.enemy_at(hex, Layer::Air, side));
                let unit = || spotted().cloned().or_else(|| remembered(view).find(|unit| unit.hex() == Some(hex)));
                Self::place(view, hex).or_else(|| Self::of(unit()?)).ok_or(StrikesRefusal::NothingThere(hex).into())
            }
        }
    }

    pub fn aim(&self) -> StrikeAim {
        if self.is_bridge {
            return StrikeAim::Bridge(self.hex);
        }
        self.unit.as_ref().map_or(StrikeAim::Hex(self.hex), |unit| StrikeAim::Unit(unit.id))
    }

    /// A weapon's best chance to hit the target. If it cannot damage a place, this is its chance against the garrison.
    pub fn chance(&self, state: &State, weapon: &WeaponDef) -> u8 {
        let against = |arsenal: &Arsenal| {
            let present = arsenal.weapons.iter().filter(|(_, count)| **count > 0);
            let kinds = present.filter_map(|(id, _)| state.scenario.catalog.weapon_catalog.weapons.get(id));
            kinds.map(|kind| weapon.hit.against(kind.class.into())).max().unwrap_or(0)
        };
        let against_hull = |class| if weapon.damage > 0 { weapon.hit.against(class) } else { 0 };
        match (&self.unit, against_hull(TargetClass::Place)) {
            (None, 0) if self.is_place() => state.garrison(self.hex).map_or(0, against),
            (None, chance) => chance,
            (Some(unit), _) if is_hull(unit) => against_hull(hull_class(unit)),
            (Some(unit), _) => against(&state.arsenal(unit)),
        }
    }

    fn can_be_hurt_by(&self, state: &State, weapon: &WeaponDef) -> bool {
        self.chance(state, weapon) > 0
    }
}

/// The enemies out of sight that cannot have moved, such as depots.
fn remembered(view: &State) -> impl Iterator<Item = Unit> {
    let lost = view.sightings().filter(|sighting| sighting.lost.is_some());
    let fixed = |Sighting { contact, .. }: &&Sighting| {
        let kind = view.scenario.catalog.unit_type(contact.kind.as_str());
        kind.is_some_and(|kind| kind.movement == 0) && contact.transport.is_none() && contact.embarked.is_none()
    };
    lost.filter(fixed).filter_map(|sighting| sighting.contact.to_unit(view.own_side().enemy(), &view.scenario).ok())
}

/// Whether hits wear a unit down as a whole, and do not pick off its weapons one by one.
pub(super) fn is_hull(unit: &Unit) -> bool {
    let unarmed = unit.kind.weapons.values().all(|&count| count == 0);
    unarmed || unit.kind.structure.is_some() || unit.is_carried() || unit.domain() == Domain::Sea
}

pub(super) fn hull_class(unit: &Unit) -> TargetClass {
    match (unit.class(), unit.stats().target) {
        (Class::Store, _) => TargetClass::Place,
        (Class::Submarine, _) => TargetClass::Submarine,
        (_, schema::Target::Soft) => TargetClass::Troops,
        (_, schema::Target::Hard) => TargetClass::Armour,
        (_, schema::Target::Air) => TargetClass::Aircraft,
        (_, schema::Target::Naval) => TargetClass::Ship,
    }
}

/// The farthest that any of a unit's weapons could strike; `None` if it has none.
pub fn reach(state: &State, unit: &Unit) -> Option<u32> {
    let listed = unit.kind.weapons.iter().filter(|(_, count)| **count > 0 && super::is_on(state));
    listed.filter_map(|(id, _)| Some(state.scenario.catalog.weapon_catalog.weapons.get(id)?.range.into())).max()
}

/// Whether it has the supplies to use its weapons, in attack or defence.
pub(super) fn check_supplied(unit: &Unit) -> Result<(), Refusal> {
    require(!unit.is_carried(), Refusal::Carried)?;
    require(unit.stocks.ammo > 0, Refusal::NoAmmo)?;
    require(!unit.burns_fuel() || unit.stocks.fuel > 0, Refusal::NoFuel)
}

/// Whether the unit could strike now, given a target.
pub fn check_ready(state: &State, unit: &Unit) -> Result<(), Refusal> {
    require(super::is_on(state), StrikesRefusal::NoStrikes.into())?;
    require(reach(state, unit).is_some(), StrikesRefusal::Unarmed.into())?;
    require(!unit.fired, Refusal::AlreadyFired)?;
    require(!unit.moved_before_firing(state.rules()), Refusal::MovedFirst)?;
    check_supplied(unit)?;
    require(state.account(unit).isolated.is_none(), Refusal::Isolated)
}

/// The fuel that it costs a unit to send these weapons so far.
pub(super) fn sortie_fuel(state: &State, unit: &Unit, weapon: &WeaponDef, distance: u32) -> u16 {
    let hexes = if weapon.flies() && unit.burns_fuel() { distance } else { 0 };
    (hexes * u32::from(state.rules().strikes.sortie_fuel)).try_into().unwrap_or(u16::MAX)
}

/// Whether there are any of a weapon, with ammunition and fit weather.
pub(super) fn check_usable<'a>(state: &'a State, arsenal: &Arsenal, id: &Id) -> Result<&'a WeaponDef, StrikesRefusal> {
    let weapon_catalog = &state.scenario.catalog.weapon_catalog;
    let listed = if arsenal.weapons.contains_key(id) { weapon_catalog.weapons.get(id) } else { None };
    let weapon = listed.ok_or_else(|| StrikesRefusal::NoSuchWeapon(id.clone()))?;
    if arsenal.count(id) == 0 {
        Err(StrikesRefusal::AllLost(weapon.name.clone()))
    } else if arsenal.held(&weapon.ammunition) < weapon.rounds_per_shot() {
        Err(StrikesRefusal::NoRounds(weapon_catalog.ammunition_name(&weapon.ammunition).into()))
    } else if weapon.flies() && !weapon.all_weather && state.weather.sky.is_precipitation() {
        Err(StrikesRefusal::BadWeather(weapon.name.clone()))
    } else {
        Ok(weapon)
    }
}

/// Whether one of a unit's weapons could take part in a strike, and if so whether it can hurt the target itself.
pub fn readiness(state: &State, unit: &Unit, target: &StrikeTarget, id: &Id) -> Result<bool, Refusal> {
    let weapon = check_usable(state, &state.arsenal(unit), id)?;
    let distance = unit.hex().ok_or(Refusal::OffMap(unit.id))?.distance(target.hex);
    let reach = weapon.range.into();
    require(distance <= reach, Refusal::OutOfRange { distance, reach })?;
    let needs = sortie_fuel(state, unit, weapon, distance);
    let fuel = unit.stocks.fuel;
    require(needs == 0 || needs < fuel, StrikesRefusal::ShortOfFuel { needs, fuel }.into())?;
    Ok(target.can_be_hurt_by(state, weapon))
}

/// Those of the `named` weapons that can take part, or with none named, all that can hurt the target.
pub(super) fn choose_weapons(
    state: &State,
    unit: &Unit,
    target: &StrikeTarget,
    named: &[Id],
) -> Result<Vec<Id>, Refusal> {
    if let Some(place) = state.places.get(&target.hex).filter(|place| target.is_place() && place.damage >= 100) {
        return Err(StrikesRefusal::Wrecked(place.name.to_string()).into());
    }
    let listed = || unit.kind.weapons.iter().filter(|(_, count)| **count > 0).map(|(id, _)| id);
    if let Some(unknown) = named.iter().find(|&id| listed().all(|own| own != id)) {
        return Err(StrikesRefusal::NoSuchWeapon(unknown.clone()).into());
    }
    let asked = listed().filter(|id| named.is_empty() || named.contains(id));
    let verdicts: Vec<_> = asked.map(|id| (id, readiness(state, unit, target, id))).collect();
    if verdicts.iter().any(|(_, verdict)| *verdict == Ok(true)) {
        let going =
            verdicts.into_iter().filter(|(_, verdict)| *verdict == Ok(true) || (verdict.is_ok() && !named.is_empty()));
        return Ok(going.map(|(id, _)| id.clone()).collect());
    }
    // No weapon can be used. The most helpful refusal is that of the longest-ranged weapon that could hurt the target.
    let weapon_catalog = &state.scenario.catalog.weapon_catalog;
    let suited = verdicts.into_iter().filter_map(|(id, verdict)| Some((weapon_catalog.weapons.get(id)?, verdict)));
    Err(match suited.max_by_key(|(weapon, _)| (target.can_be_hurt_by(state, weapon), weapon.range)) {
        Some((weapon, Err(refusal))) if target.can_be_hurt_by(state, weapon) => refusal,
        Some((weapon, _)) => StrikesRefusal::Harmless(weapon.name.clone()).into(),
        None => StrikesRefusal::Unarmed.into(),
    })
}

/// Everything that a unit could strike from where it is: units in sight, those remembered, places, then bridges.
pub fn targets<'a>(view: &'a State, unit: &'a Unit) -> impl Iterator<Item = StrikeTarget> {
    let from = if check_ready(view, unit).is_ok() { unit.hex().zip(reach(view, unit)) } else { None };
    from.into_iter().flat_map(move |(from, reach)| {
        let near = move |hex: &Hex| hex.distance(from) <= reach;
        let spotted =
            view.units_on_map(unit.side.enemy()).filter(move |(_, hex)| near(hex)).map(|(enemy, _)| enemy.clone());
        let places = view.places.keys().copied().filter(near).filter_map(|hex| StrikeTarget::place(view, hex));
        let bridges = bridges::standing(view).filter(near).filter_map(|hex| StrikeTarget::bridge(view, hex).ok());
        let all = spotted.chain(remembered(view)).filter_map(StrikeTarget::of).chain(places).chain(bridges);
        all.filter(move |target| choose_weapons(view, unit, target, &[]).is_ok())
    })
}
