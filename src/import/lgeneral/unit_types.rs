//! A `.udb` file: movement types and unit types.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::syntax::LGeneralNode;
use super::{MAX_ENTRIES, entries};
use crate::content::schema::{
    AttackValues, Class, Defence, Domain, Id, Month, MovementDef, Rules, Target, Trait, UnitTypeDef,
};
use crate::import::data::{BUILTIN, ImportedData, MAX_UNIT_TYPES, blank_unit_type};
use crate::import::notes::{ImportNote, ImportNotes};

const TARGETS: [(&str, Target); 4] =
    [("soft", Target::Soft), ("hard", Target::Hard), ("air", Target::Air), ("naval", Target::Naval)];

const TRAITS: [(&str, Trait); 8] = [
    ("ignore_entr", Trait::IgnoresEntrenchment),
    ("bridge_eng", Trait::Bridging),
    ("ground_trsp_ok", Trait::OrganicTransport),
    ("air_trsp_ok", Trait::AirTransport),
    ("parachute", Trait::Paradrop),
    ("suppr_fire", Trait::SuppressiveFire),
    ("attack_first", Trait::FiresBeforeMoving),
    ("destroyer", Trait::HuntsSubmarines),
];

/// The known flags that give no trait: those that decide the class, and those with no effect.
const OTHER_FLAGS: &str = "air_defense anti_tank artillery bomber carpet_bombing carrier diving flying infantry \
    interceptor none recon swimming tank transporter turn_suppr";

/// The weight of a medium bomber.
const CARPET_BOMBING: u8 = 20;

pub fn movement(
    file: &LGeneralNode,
    data: &mut ImportedData,
    notes: &mut ImportNotes,
) -> Result<IndexMap<String, Id>, ImportNote> {
    let mut ids = IndexMap::new();
    for node in entries(file, "move_types", MAX_ENTRIES, notes)? {
        let def = MovementDef { name: node.title(), like: None, road: None, rail: None };
        ids.insert(node.name.clone(), data.add_movement(&node.name, def));
    }
    Ok(ids)
}

/// Converts the unit types of all the files, and returns their new ids. The first file also lists the classes.
pub fn read(
    files: &[LGeneralNode],
    movement: &IndexMap<String, Id>,
    nations: &HashMap<String, Id>,
    data: &mut ImportedData,
    notes: &mut ImportNotes,
) -> Result<HashMap<String, Id>, ImportNote> {
    let classes = entries(&files[0], "unit_classes", MAX_ENTRIES, notes)?;
    let is_sold = |class: &LGeneralNode| ["normal", "trsp"].contains(&class.text("purchase"));
    let classes: Vec<(&str, bool)> = classes.into_iter().map(|class| (class.name.as_str(), is_sold(class))).collect();
    let mut ids = HashMap::new();
    for file in files {
        for node in entries(file, "unit_lib", MAX_UNIT_TYPES.saturating_sub(ids.len()), notes)? {
            if ids.contains_key(&node.name) {
                notes.warn(&node.at, format!("unit type `{}` is in an earlier file too; that one is kept", node.name));
                continue;
            }
            let sold = choose(node, "class", classes.iter().copied(), notes);
            let movement_type = choose(node, "move_type", movement.iter().map(|(name, id)| (name.as_str(), id)), notes);
            let mut def = unit_type(node, movement_type.clone(), notes);
            if sold && def.cost > 0 {
                def.nation = nations.get(node.text("nation")).cloned();
            }
            if def.nation.is_some() {
                (def.from, def.until) = dates(node, notes);
            }
            ids.insert(node.name.clone(), data.add_unit_type(&node.name, def));
        }
    }
    Ok(ids)
}

/// The choice that a key names. As in LGeneral, an unknown one is the first.
fn choose<'a, T>(
    node: &LGeneralNode,
    key: &str,
    choices: impl Iterator<Item = (&'a str, T)>,
    notes: &mut ImportNotes,
) -> T {
    let mut choices: Vec<_> = choices.collect();
    let index = choices.iter().position(|(name, _)| *name == node.text(key)).unwrap_or_else(|| {
        let at = &node.get(key).unwrap_or(node).at;
        notes.warn(at, format!("{} has no known `{key}`; `{}` is used", node.title(), choices[0].0));
        0
    });
    choices.swap_remove(index).1
}

fn dates(node: &LGeneralNode, notes: &mut ImportNotes) -> (Option<Month>, Option<i16>) {
    let year = node.clamped_number("start_year", 0..=9999, notes);
    let month = node.clamped_number("start_month", 0..=12, notes);
    let from = (year >= 100).then_some(Month { year, month: month.max(1) });
    let last_year = node.clamped_number("last_year", 0..=9999, notes);
    (from, (last_year >= 100).then_some(last_year))
}

fn is_known_flag(flag: &str) -> bool {
    TRAITS.iter().any(|&(name, _)| name == flag) || OTHER_FLAGS.split(' ').any(|name| name == flag)
}

fn unit_type(node: &LGeneralNode, movement_type: Id, notes: &mut ImportNotes) -> UnitTypeDef {
    let has = |flag: &str| node.list("flags").iter().any(|listed| listed == flag);
    for flag in node.list("flags") {
        match flag.as_str() {
            "carrier_ok" | "low_entr_rate" => {
                notes.omit("carrier use and entrenchment rate by unit type; they go by class")
            }
            "jet" => notes.omit("the mark of a jet aircraft"),
            flag if is_known_flag(flag) => {}
            flag => {
                notes.warn(&node.at, format!("{} has the unknown flag {flag:.40?}, which is ignored", node.title()))
            }
        }
    }
    let attacks = node.get("attack");
    if attacks.is_some_and(|attacks| attacks.clamped_number("count", 0..=99u8, notes) > 1) {
        notes.omit("more than one attack a turn");
    }
    let ammo = node.clamped_number("ammo", 0..=999, notes);
    // A type with no ammunition never fires, so attack values would only cause a warning in every battle.
    let attacks = if ammo > 0 { attacks } else { None };
    let values = TARGETS.map(|(name, _)| match attacks {
        Some(attacks) if !attacks.text(name).is_empty() => attacks.clamped_number(name, -99..=99i8, notes),
        _ => 0,
    });
    let [soft, hard, air, naval] = values.map(i8::unsigned_abs);
    let movement = node.clamped_number("movement", 0..=99, notes);
    let class = class(has, node.text("class"), movement);
    let mut traits: Vec<Trait> = TRAITS.into_iter().filter(|(flag, _)| has(flag)).map(|(_, gives)| gives).collect();
    // LGeneral lets any land unit board a ship.
    if class.domain() == Domain::Land && !matches!(class, Class::Fortification | Class::LandTransport) {
        traits.push(Trait::SeaTransport);
    }
    // A negative attack value means that the type only returns fire at that target.
    let mut return_fire_only = Vec::new();
    for ((_, target), value) in TARGETS.into_iter().zip(values) {
        if value < 0 {
            return_fire_only.push(target);
        }
    }
    UnitTypeDef {
        name: node.title(),
        class,

        cost: node.clamped_number("cost", 0..=100_000, notes),
        target: choose(node, "target_type", TARGETS.into_iter(), notes),
        attack: AttackValues { soft, hard, air, naval },
        defence: Defence {
            ground: node.clamped_number("def_ground", 0..=99, notes),
            air: node.clamped_number("def_air", 0..=99, notes),
            close: node.clamped_number("def_close", 0..=99, notes),
        },
        initiative: node.clamped_number("initiative", 0..=99, notes),
        range: node.clamped_number("range", 0..=30, notes),
        spotting: node.clamped_number("spotting", 1..=30, notes),
        movement,
        movement_type,
        fuel: node.clamped_number("fuel", 0..=9999, notes),
        ammo,

        bombing: if class == Class::LevelBomber && has("carpet_bombing") { CARPET_BOMBING } else { 0 },
        traits,
        return_fire_only,
        ..blank_unit_type()
    }
}

/// Chooses our class for a type. LGeneral's rules go by flags, so its own class is used only if no flag decides.
fn class(has: impl Fn(&str) -> bool, listed: &str, movement: u8) -> Class {
    let first = |flags: &[(&str, Class)]| flags.iter().find(|(flag, _)| has(flag)).map(|(_, class)| *class);
    if has("flying") {
        let flags = [
            ("transporter", Class::AirTransport),
            ("interceptor", Class::Fighter),
            ("turn_suppr", Class::LevelBomber),
            ("carpet_bombing", Class::LevelBomber),
        ];
        first(&flags).unwrap_or(Class::TacticalBomber)
    } else if has("swimming") {
        let flags = [
            ("transporter", Class::SeaTransport),
            ("diving", Class::Submarine),
            ("carrier", Class::Carrier),
            ("destroyer", Class::Destroyer),
        ];
        first(&flags).unwrap_or(Class::CapitalShip)
    } else {
        let flags = [
            ("transporter", Class::LandTransport),
            ("infantry", Class::Infantry),
            ("artillery", Class::Artillery),
            ("air_defense", Class::AirDefence),
            ("anti_tank", Class::AntiTank),
            ("recon", Class::Recon),
            ("tank", Class::Tank),
        ];
        first(&flags).unwrap_or(match listed {
            "antiair" => Class::AntiAircraft,
            _ if listed == "fort" || movement == 0 => Class::Fortification,
            // The one fighting class with no rule of its own.
            _ => Class::Cavalry,
        })
    }
}

/// The built-in rules, with class abilities turned off where the imported types have them as traits from their flags.
pub fn rules(data: &ImportedData) -> Rules {
    let mut rules = BUILTIN.rules.clone();
    rules.spotting.overcast_air = 100;
    let most_entrenchment = 20 + rules.entrenchment.levels_above_base;
    for kind in data.unit_types.values() {
        let Some(class) = rules.classes.get_mut(&kind.class) else { continue };
        class.suppressive = false;
        class.fires_before_moving = false;
        class.hunts_submarines = false;
        class.return_fire_only.clear();
        class.captures = kind.class.domain() == Domain::Land;
        class.for_sale |= kind.nation.is_some();
        // A mod cannot remove a cap, so it is set above any level that can be reached.
        class.entrenchment_cap = class.entrenchment_cap.map(|_| most_entrenchment);
    }
    rules
}
