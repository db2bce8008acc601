use std::path::Path;

use serde::Serialize;
use serde_json::Value;

use super::table::{comma_list, counted, table};
use super::{CliError, GlobalOptions, report_notice};
use crate::content::schema::{Class, Date, Ground, Id, Sky};
use crate::game::rules::logistics::{self, SupplyNetwork};
use crate::game::{
    Experience, Fate, Outcome, Phase, Position, Prestige, Side, State, Strength, Turn, Unit, UnitId, View,
};
use crate::grid::Hex;
use crate::json::command::{CommandJson, UnitCommandJson};
use crate::json::navy::NavyJson;
use crate::json::strikes;
use crate::json::supply::SupplyJson;
use crate::player::Player;
use crate::save::{self, Record, SaveHeader};

/// Print the position in a scenario or a saved game, with nothing hidden
#[derive(clap::Args)]
pub struct ShowArgs {
    /// A scenario's id or file, or a saved game
    #[arg(value_name = "SCENARIO|SAVE")]
    game: String,
    /// The position after this many orders, not the last
    #[arg(long, value_name = "N")]
    at: Option<usize>,
}

#[derive(Serialize)]
struct PositionJson<'a> {
    scenario: &'a Id,
    name: &'a str,
    /// As text, since JSON readers round large numbers.
    seed: String,
    turn: Turn,
    turns: u16,
    date: Date,
    sky: Sky,
    ground: Ground,
    phase: Phase,
    active: Side,
    over: bool,
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resigned: Option<Side>,
    orders: usize,
    edited: bool,
    digest: String,
    width: u16,
    height: u16,
    sides: [SideJson<'a>; 2],
    objectives: Vec<ObjectiveJson<'a>>,
    units: Vec<UnitJson<'a>>,
    losses: Vec<LossJson<'a>>,
    nations: Vec<strikes::NationJson<'a>>,
    strikes: Option<strikes::StrikesJson<'a>>,
    campaign: Option<super::campaign::CampaignJson<'a>>,
    command: Option<CommandJson<'a>>,
    navy: Option<NavyJson<'a>>,
}

#[derive(Serialize)]
struct SideJson<'a> {
    name: &'a str,
    player: Player,
    prestige: Prestige,
}

#[derive(Serialize)]
struct ObjectiveJson<'a> {
    hex: Hex,
    name: &'a str,
    owner: Option<Side>,
}

#[derive(Serialize)]
struct UnitJson<'a> {
    id: UnitId,
    side: Side,
    #[serde(rename = "type")]
    kind: &'a Id,
    hex: Option<Hex>,
    strength: u8,
    name: &'a str,
    class: Class,
    nation: &'a Id,
    toe: Strength,
    experience: Experience,
    stars: u8,
    entrenchment: u8,
    fuel: u16,
    ammo: u16,
    moved: bool,
    fired: bool,
    transport: Option<&'a Id>,
    mounted: bool,
    embarked: Option<&'a Id>,
    arrives: Option<Turn>,
    aboard: Option<UnitId>,
    supply: Option<SupplyJson>,
    command: Option<UnitCommandJson>,
}

#[derive(Serialize)]
struct LossJson<'a> {
    id: UnitId,
    side: Side,
    #[serde(rename = "type")]
    kind: &'a Id,
    fate: Fate,
}

pub fn run(args: ShowArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let record = match Path::new(&args.game) {
        path if save::is_save(path) => {
            options.refuse_mods_for_save()?;
            report_notice(save::load(path)?)
        }
        _ => Record::begin(options.war(&args.game)?, SaveHeader { seed: 0, players: [Player::Human; 2] }),
    };
    let last = record.orders();
    let orders = args.at.unwrap_or(record.orders());
    if orders > last {
        return Err(format!("{} holds {}, so --at can be 0 to {last}", args.game, counted(last, "order")).into());
    }
    let game = record.game_at(orders);
    options.report(&PositionJson::of(game.state(), record.header(), record.is_edited(), orders), PositionJson::text)
}

/// What `show --json` gives after so many orders.
pub fn position(record: &Record, orders: usize) -> Value {
    let earlier = (orders < record.orders()).then(|| record.game_at(orders));
    let state = earlier.as_ref().unwrap_or(record.game()).state();
    serde_json::to_value(PositionJson::of(state, record.header(), record.is_edited(), orders))
        .expect("it is plain data")
}

/// The same for what one side knows. A view has stand-ins for what it does not know, and here they are null.
pub fn known_position(view: &View, players: [Player; 2]) -> Value {
    const SPOTTED: &str =
        "id side type hex strength name class nation toe stars entrenchment transport mounted embarked";
    let mut known = serde_json::to_value(PositionJson::of(view, &SaveHeader { seed: 0, players }, false, 0))
        .expect("it is plain data");
    ["seed", "digest", "orders", "edited"].into_iter().for_each(|key| known[key] = Value::Null);
    known["sides"][view.side().enemy() as usize]["prestige"] = Value::Null;
    let units = known["units"].as_array_mut().into_iter().flatten().zip(view.units());
    for enemy in units.filter(|(_, unit)| !view.knows(unit.side)).filter_map(|(shown, _)| shown.as_object_mut()) {
        let secrets = enemy.iter_mut().filter(|(key, _)| !SPOTTED.split(' ').any(|spotted| spotted == *key));
        secrets.for_each(|(_, value)| *value = Value::Null);
    }
    known
}

impl<'a> PositionJson<'a> {
    fn of(state: &'a State, header: &SaveHeader, edited: bool, orders: usize) -> Self {
        let scenario = &state.scenario;
        let army = |side| SideJson {
            name: &scenario.side(side).name,
            player: header.players[side],
            prestige: state.sides[side].prestige,
        };
        let networks = logistics::is_on(state).then(|| Side::BOTH.map(|side| SupplyNetwork::of(state, side)));
        let objectives = state.objectives().map(|(hex, at)| ObjectiveJson { hex, name: &at.name, owner: at.side() });
        let losses = state.losses.iter().map(|lost| LossJson {
            id: lost.unit,
            side: lost.side,
            kind: &lost.kind.id,
            fate: lost.fate,
        });
        Self {
            scenario: &scenario.id,
            name: &scenario.name,
            seed: header.seed.to_string(),
            turn: state.turn,
            turns: scenario.turns,
            date: state.date,
            sky: state.weather.sky,
            ground: state.weather.ground,
            phase: state.phase,
            active: state.active,
            over: state.is_over(),
            outcome: state.outcome,
            resigned: state.resigned,
            orders,
            edited,
            digest: format!("{:016x}", state.digest()),
            width: state.size().width,
            height: state.size().height,
            sides: Side::BOTH.map(army),
            objectives: objectives.collect(),
            units: state
                .units()
                .map(|unit| UnitJson::of(unit, state, networks.as_ref().map(|both| &both[unit.side])))
                .collect(),
            losses: losses.collect(),
            nations: strikes::nations(state),
            strikes: strikes::StrikesJson::of(state),
            campaign: state.campaign().map(super::campaign::CampaignJson::of),
            command: CommandJson::of(state),
            navy: NavyJson::of(state),
        }
    }

    fn text(&self) -> String {
        let Self { name, turn, turns, sky, ground, width, height, .. } = self;
        let side = |side: Side| self.sides[side].name;
        let standing = match (self.outcome, self.phase) {
            (Some(Outcome { winner: Some(winner), grade, .. }), _) => {
                format!("Over: a {grade} victory for {}", side(winner))
            }
            (Some(_), _) => "Over: a draw".into(),
            (None, Phase::Deployment) => format!("{} to deploy", side(self.active)),
            (None, _) => format!("{} to move", side(self.active)),
        };
        let standing = match self.resigned {
            Some(loser) => format!("{standing}, as {} resigned", side(loser)),
            None => self.campaign.as_ref().and_then(|it| it.waiting_for()).map_or(standing, String::from),
        };
        let date = self.date.in_words();
        let orders = counted(self.orders, "order");
        let mut text = format!("{name}, {width}x{height} hexes\n");
        text += &format!("Turn {turn} of {turns}, {date}, {sky}, ground {ground}\n{standing}, after {orders}\n");
        if self.edited {
            text += "A script has edited this game\n";
        }

        text.extend(self.campaign.iter().map(|campaign| campaign.text()));
        if !self.objectives.is_empty() {
            let row = |at: &ObjectiveJson| [at.name.into(), at.hex.to_string(), at.owner.map_or("nobody", side).into()];
            text += &format!("\n{}", table(["objective", "hex", "held by"], self.objectives.iter().map(row)));
        }
        for (side, SideJson { name, prestige, .. }) in Side::BOTH.into_iter().zip(&self.sides) {
            let rows: Vec<_> = self.units.iter().filter(|unit| unit.side == side).map(UnitJson::row).collect();
            let lost = self.losses.iter().filter(|loss| loss.side == side && loss.fate != Fate::Exited).count();
            text += &format!("\n{name}: {}, {lost} lost, {prestige} prestige\n", counted(rows.len(), "unit"));
            text += &table([">id", "type", "hex", ">str", ">stars", ">dug", ">fuel", ">ammo", ""], rows);
        }
        text
    }
}

impl<'a> UnitJson<'a> {
    fn of(unit: &'a Unit, state: &'a State, network: Option<&SupplyNetwork>) -> Self {
        Self {
            id: unit.id,
            side: unit.side,
            kind: &unit.kind.id,
            hex: unit.hex(),
            strength: unit.strength_points(),
            name: unit.title(),
            class: unit.kind.class,
            nation: state.scenario.catalog.nation(unit.nation).0,
            toe: unit.strength,
            experience: unit.experience,
            stars: unit.stars(state.rules()),
            entrenchment: unit.entrenchment.level,
            fuel: unit.stocks.fuel,
            ammo: unit.stocks.ammo,
            moved: unit.moved,
            fired: unit.fired,
            transport: unit.transport.as_ref().map(|kind| &kind.id),
            mounted: unit.mounted,
            embarked: unit.embarked.as_ref().map(|kind| &kind.id),
            arrives: match unit.position {
                Position::Arriving { turn, .. } | Position::Delayed(turn) => Some(turn),
                _ => None,
            },
            aboard: if let Position::Aboard(ship) = unit.position { Some(ship) } else { None },
            command: UnitCommandJson::of(unit, state),
            supply: network.and_then(|network| SupplyJson::of(unit, network)),
        }
    }

    fn row(&self) -> [String; 9] {
        let place = match (self.hex, self.arrives) {
            (Some(hex), _) => hex.to_string(),
            (None, Some(Turn::NEVER)) => "on call".into(),
            (None, Some(turn)) => format!("turn {turn}"),
            (None, None) => self.aboard.map_or("reserve".into(), |ship| format!("on {ship}")),
        };
        let embarked = self.embarked.is_some();
        let marks = [(self.mounted, "mounted"), (embarked, "embarked"), (self.moved, "moved"), (self.fired, "fired")];
        [
            self.id.to_string(),
            self.kind.to_string(),
            place,
            self.strength.to_string(),
            self.stars.to_string(),
            self.entrenchment.to_string(),
            self.fuel.to_string(),
            self.ammo.to_string(),
            comma_list(marks.iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark)),
        ]
    }
}
