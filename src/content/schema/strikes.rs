//! The keys of the `strikes` system.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Id, Month, is_default};

/// How many there are of each weapon, or of each kind of round, by id.
pub type CountsById = IndexMap<Id, u16>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeaponDef {
    /// In the plural, as it would follow a number: "dive bombers".
    pub name: String,
    /// Which of an enemy's hit chances is used against it.
    pub class: WeaponClass,
    /// How far it reaches, in hexes. Aircraft fly there, and so come within reach of the defence.
    #[schemars(range(max = 200))]
    pub range: u8,
    /// What it fires.
    pub ammunition: Id,
    /// The rounds that one shot uses; 1 if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 1, max = 1000))]
    pub rounds: Option<u16>,
    /// The percentage chance that a shot hits each class of target. At 0 it does not fire at that class.
    pub hit: HitChances,
    /// What a hit takes from the structure of a place, a ship or a body of troops. Any hit destroys a weapon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u16,
    /// The people who are killed or wounded when one is lost.
    #[serde(default, skip_serializing_if = "is_default")]
    pub crew: Crew,
    /// Its shots are missiles, which interceptors can stop.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interceptable: bool,
    /// An aircraft that flies in rain and snow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub all_weather: bool,
    /// The price of one for a garrison, in prestige and without ammunition. Without a price it is not for sale.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 1, max = 10_000))]
    pub cost: Option<u16>,
    /// The nations whose places may buy it; all if left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nations: Vec<Id>,
    /// The first month that it is on sale, as "1941-06".
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<Month>,
    /// The last year that it is on sale.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 100, max = 9999))]
    pub until: Option<i16>,
}

impl WeaponDef {
    pub fn rounds_per_shot(&self) -> u32 {
        self.rounds.unwrap_or(1).into()
    }

    pub fn flies(&self) -> bool {
        self.class == WeaponClass::Aircraft
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WeaponClass {
    Aircraft,
    /// A gun or launcher on the ground.
    Battery,
    /// A weapon that men carry.
    Troops,
    /// An armoured vehicle, or a gun under concrete.
    Armour,
}

/// What a shot can be aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum TargetClass {
    Aircraft,
    Battery,
    Troops,
    Armour,
    Ship,
    Submarine,
    Place,
    Missile,
}

impl From<WeaponClass> for TargetClass {
    fn from(class: WeaponClass) -> Self {
        match class {
            WeaponClass::Aircraft => Self::Aircraft,
            WeaponClass::Battery => Self::Battery,
            WeaponClass::Troops => Self::Troops,
            WeaponClass::Armour => Self::Armour,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct HitChances {
    /// Aircraft, and units that are air targets.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub aircraft: u8,
    /// Guns and launchers.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub battery: u8,
    /// Soft land units.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub troops: u8,
    /// Hard land units.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub armour: u8,
    /// Ships on the surface.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub ship: u8,
    /// Submarines.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub submarine: u8,
    /// Cities, ports, airfields and stores.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub place: u8,
    /// Incoming missiles. A weapon with this chance is an interceptor.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 100))]
    pub missile: u8,
}

impl HitChances {
    pub fn against(self, class: TargetClass) -> u8 {
        match class {
            TargetClass::Aircraft => self.aircraft,
            TargetClass::Battery => self.battery,
            TargetClass::Troops => self.troops,
            TargetClass::Armour => self.armour,
            TargetClass::Ship => self.ship,
            TargetClass::Submarine => self.submarine,
            TargetClass::Place => self.place,
            TargetClass::Missile => self.missile,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Crew {
    /// The soldiers in the crew of one weapon.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 1000))]
    pub soldiers: u16,
    /// The officers in the crew of one weapon.
    #[serde(skip_serializing_if = "is_default")]
    #[schemars(range(max = 1000))]
    pub officers: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AmmunitionDef {
    /// In the plural, as it would follow a number: "torpedoes".
    pub name: String,
    /// Resupply does not replace it. Units refill it only from their side's `munitions`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub scarce: bool,
    /// What a garrison pays for a hundred rounds, in prestige.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cost: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StrikeRules {
    /// The rounds of a strike. A weapon that survives fires once in all of them.
    #[schemars(range(min = 1, max = 32))]
    pub rounds: u8,
    /// The percentage of strikes on its allies that a nation helps to oppose, unless its side's `pledges` say
    /// otherwise.
    #[schemars(range(max = 100))]
    pub pledge: u8,
    /// How many hexes from a target a garrison, or a unit that covers it, may stand.
    #[schemars(range(max = 10))]
    pub cover_reach: u8,
    /// How many weapons a place, a ship or a body of troops counts as, when a shot picks its target.
    #[schemars(range(min = 1))]
    pub bulk: u16,
    /// The damage that wrecks a place, for each of its levels.
    #[schemars(range(min = 1))]
    pub place_structure: u16,
    /// The damage that destroys a unit whose type has no `structure`, before its ground defence is counted.
    #[schemars(range(min = 1))]
    pub unit_structure: u16,
    /// What each point of ground defence adds to that.
    pub structure_per_defence: u8,
    /// The percentage that each level of entrenchment adds to a unit's structure.
    pub structure_per_entrenchment: u8,
    /// The fuel that a wing burns for each hex to its target.
    pub sortie_fuel: u8,
    /// The wounded for each one killed.
    pub wounded_per_dead: u8,
    /// The percentage of officers among a unit's `men`.
    #[schemars(range(max = 100))]
    pub officers: u8,
    /// The civilians killed or wounded for each point of damage to a city.
    pub civilians_per_damage: u8,
    /// The prestige that the attacker loses for each hundred civilians killed or wounded.
    pub civilian_fine: u8,
    /// The prestige that an objective's owner loses for each percent of damage to it.
    pub objective_fine: u8,
    /// Experience for each strength point destroyed.
    pub experience: u8,
    /// A store's damage and the stock that burns, as a percentage of the strength that it loses.
    #[schemars(range(max = 10_000))]
    pub burn: u16,
    /// The damage, in percent, at which a place stops serving as a base and a store gains nothing.
    #[schemars(range(min = 1, max = 100))]
    pub closes_at: u8,
    /// The percentage of damage that a place or store repairs in a turn.
    #[schemars(range(max = 100))]
    pub mending: u8,
    /// The most weapons that can be bought for a garrison, for each level of its place.
    #[schemars(range(max = 600))]
    pub garrison_per_level: u16,
    /// The shots that a full garrison holds for each weapon.
    #[schemars(range(min = 1, max = 20))]
    pub garrison_shots: u8,
}
