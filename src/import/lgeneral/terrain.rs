//! A `.tdb` file: kinds of weather and of terrain.

use indexmap::IndexMap;

use super::syntax::LGeneralNode;
use super::{MAX_ENTRIES, entries};
use crate::content::schema::{Cost, Costs, Feature, FixedWeather, Ground, Id, Look, Sky, TerrainDef};
use crate::import::data::ImportedData;
use crate::import::notes::{ImportNote, ImportNotes};
use crate::import::roads::RoadKind;
use crate::import::text;

/// The converted weathers and terrains of a terrain file, by LGeneral's ids. Neither table is empty.
pub struct TerrainFile {
    pub weather: IndexMap<String, FixedWeather>,
    pub terrain: IndexMap<char, (Id, RoadKind)>,
    /// A copy of the road terrain that is drawn as a river.
    pub road_bridge: Option<Id>,
}

impl TerrainFile {
    pub fn read(
        file: &LGeneralNode,
        movement: &IndexMap<String, Id>,
        data: &mut ImportedData,
        notes: &mut ImportNotes,
    ) -> Result<Self, ImportNote> {
        let kinds = entries(file, "weather", MAX_ENTRIES, notes)?;
        let weather: IndexMap<_, _> = kinds.iter().map(|kind| (kind.name.clone(), weather(kind, notes))).collect();
        // LGeneral gives costs by weather and we give them by ground, so one weather stands for each state of the
        // ground.
        let columns = [Ground::Dry, Ground::Muddy, Ground::Frozen].map(|ground| {
            let first = weather.iter().find(|(_, weather)| weather.ground == Some(ground));
            first.map_or(&kinds[0].name, |(id, _)| id).as_str()
        });

        let mut terrain = IndexMap::new();
        let mut road = None;
        for node in entries(file, "terrain", MAX_ENTRIES, notes)? {
            let def = terrain_def(node, columns, movement, notes);
            let name = def.name.to_lowercase();
            let road_kind = match def.look {
                Look::City | Look::Port | Look::Airfield => RoadKind::Stop,
                _ if name.contains("road") || name.contains("bridge") => RoadKind::Road,
                _ => RoadKind::None,
            };
            if road_kind == RoadKind::Road && def.look == Look::Plain {
                road.get_or_insert_with(|| def.clone());
            }
            terrain
                .entry(node.name.chars().next().unwrap_or(' '))
                .or_insert_with(|| (data.add_terrain(def), road_kind));
        }
        let crossing = road.map(|road| {
            for (id, costs) in road.cost.iter().filter(|(id, _)| movement.get("air") != Some(id)) {
                data.movement[id].road = Some(*costs);
            }
            data.add_terrain(TerrainDef { name: "Road bridge".into(), look: Look::River, ..road })
        });
        Ok(Self { weather, terrain, road_bridge: crossing })
    }
}

/// Reports terrains with no cost for a movement type that is in use. Such units cannot enter them.
pub fn check_costs(
    file: &LGeneralNode,
    movement: &IndexMap<String, Id>,
    data: &ImportedData,
    notes: &mut ImportNotes,
) -> Result<(), ImportNote> {
    let section = file.require("terrain")?;
    let weathers = file.section("weather");
    for (name, id) in movement {
        if !data.unit_types.values().any(|kind| kind.movement_type == *id) {
            continue;
        }
        let name_shown = text::name(name);
        let mut has_any = false;
        let mut lacking = Vec::new();
        for terrain in &section.children {
            let table = terrain.get("move_cost").and_then(|costs| costs.get(name));
            let has_cost = |weather: &LGeneralNode| table.is_some_and(|table| !table.text(&weather.name).is_empty());
            has_any |= weathers.iter().any(has_cost);
            if !weathers.iter().all(has_cost) {
                lacking.push(terrain);
            }
        }
        if !has_any {
            let remedy = "add them under each `move_cost`, or use the terrain file that goes with the unit file";
            let message = format!("no terrain has costs for the movement type `{name_shown}`: {remedy}");
            return Err(section.at.note(message));
        }
        for terrain in lacking {
            let effect = "such units cannot enter it in a weather that has none";
            notes.warn(&terrain.at, format!("{} lacks costs for `{name_shown}`; {effect}", terrain.title()));
        }
    }
    Ok(())
}

fn weather(node: &LGeneralNode, notes: &mut ImportNotes) -> FixedWeather {
    let name = format!("{} {}", node.name, node.text("name")).to_lowercase();
    let has = |flag: &str| node.list("flags").iter().any(|listed| listed == flag);
    for flag in ["cut_strength", "no_spotting"].into_iter().filter(|flag| has(flag)) {
        notes.omit(format!("the weather effect `{flag}`"));
    }
    let is_bad = has("no_air_attack") || has("bad_sight");
    let sky = if is_bad && name.contains("snow") {
        Sky::Snow
    } else if is_bad {
        Sky::Rain
    } else if name.contains("overcast") || name.contains("cloud") {
        Sky::Overcast
    } else {
        Sky::Clear
    };
    let ground = if has("double_fuel_cost") {
        Ground::Frozen
    } else if name.contains("mud") || (sky == Sky::Rain && !name.contains("dry")) {
        Ground::Muddy
    } else {
        Ground::Dry
    };
    FixedWeather { sky, ground: Some(ground) }
}

fn terrain_def(
    node: &LGeneralNode,
    columns: [&str; 3],
    movement: &IndexMap<String, Id>,
    notes: &mut ImportNotes,
) -> TerrainDef {
    let flags = node.get("flags").map_or(&[][..], |flags| flags.list(columns[0]));
    let has = |flag: &str| flags.iter().any(|listed| listed == flag);
    let features = [
        ("inf_close_def", Feature::Close),
        ("river", Feature::River),
        ("supply_ground", Feature::City),
        ("supply_air", Feature::Airfield),
        ("supply_ships", Feature::Port),
    ];
    let mut cost = IndexMap::new();
    for (name, id) in movement {
        let Some(table) = node.get("move_cost").and_then(|costs| costs.get(name)) else { continue };
        let costs = Costs(columns.map(|weather| step_cost(table, weather, notes)));
        if costs != Costs::BARRED {
            cost.insert(id.clone(), costs);
        }
    }
    if node.section("spot_cost").iter().any(|cost| cost.name == columns[0] && cost.value() != "1") {
        notes.omit("terrain that shortens sight; spotting goes by distance");
    }
    if has("swamp") {
        notes.omit("the penalty for firing from a swamp");
    }
    let enters = |mover: &str| movement.get(mover).is_some_and(|id| cost.contains_key(id));
    let flagged = [
        (has("supply_ships"), Look::Port),
        (has("supply_air"), Look::Airfield),
        (has("supply_ground"), Look::City),
        (has("river"), Look::River),
        (has("swamp"), Look::Swamp),
        (enters("naval") && !enters("leg"), Look::Sea),
    ];
    let name = node.title();
    TerrainDef {
        colour: None,
        hidden: false,
        look: flagged.into_iter().find(|(holds, _)| *holds).map_or_else(|| look_of(&name), |(_, look)| look),
        name,
        attrition: None,
        frontage: None,
        symbol: None,
        entrenchment: node.clamped_number("min_entr", 0..=20, notes),
        initiative_cap: node
            .get("max_init")
            .map(|_| node.clamped_number("max_init", 0..=255, notes))
            .filter(|&cap| cap < 99),
        features: features.into_iter().filter(|(flag, _)| has(flag)).map(|(_, feature)| feature).collect(),
        cost,
    }
}

fn step_cost(table: &LGeneralNode, weather: &str, notes: &mut ImportNotes) -> Cost {
    match table.text(weather) {
        "A" => Cost::All,
        "X" | "" => Cost::Barred,
        _ => match table.clamped_number(weather, 0..=99, notes) {
            0 => Cost::Barred,
            points => Cost::Points(points),
        },
    }
}

/// LGeneral draws terrain from pictures, so the name is the only guide to a look.
fn look_of(name: &str) -> Look {
    let looks = [
        ("bridge", Look::River),
        ("rough_desert", Look::Dunes),
        ("desert", Look::Sand),
        ("forest", Look::Forest),
        ("wood", Look::Forest),
        ("jungle", Look::Forest),
        ("mountain", Look::Mountain),
        ("rough", Look::Hills),
        ("hill", Look::Hills),
        ("field", Look::Fields),
        ("bocage", Look::Fields),
        ("fort", Look::Fort),
        ("trench", Look::Fort),
        ("escarpment", Look::Cliff),
    ];
    let name = text::slug(name, 80);
    looks.into_iter().find(|(word, _)| name.contains(word)).map_or(Look::Plain, |(_, look)| look)
}
