//! What a tester's script may do and a player may not: change the position, fire events and force the dice.
//!
//! An edit is logged like any order, so an edited game loads and verifies. `Game::give` refuses it, and so
//! neither the prompt nor the server can make one.

use std::fmt;

use super::check::CheckedOrder;
use super::order::OrderWords;
use super::refusal::{on_map, require};
use crate::content::schema::{FixedWeather, Grade, Id};
use crate::dice::ForcedRolls;
use crate::game::model::calendar;
use crate::game::model::validate::checked_nation;
use crate::game::rules::classic::{movement, purchase, spotting};
use crate::game::rules::{command, scenario_events};
use crate::game::{
    Event, Experience, Fate, Order, Outcome, PaymentReason, Phase, Position, Refusal, Side, Sim, State, Stocks,
    Strength, Turn, Unit, UnitId,
};
use crate::grid::Hex;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ScriptEdit {
    Place {
        model: Id,
        hex: Hex,
        nation: Option<Id>,
    },
    Set {
        unit: UnitId,
        value: UnitValue,
    },
    /// The rolls of the next order.
    Dice(ForcedRolls),
    /// Ends the battle with this result.
    Decide(Outcome),
    /// The weather of this turn.
    Weather(FixedWeather),
    Turn(Turn),
    Prestige {
        side: Side,
        total: u16,
    },
    /// Gives the place on a hex to a nation.
    Owner {
        hex: Hex,
        nation: Id,
    },
    Remove {
        unit: UnitId,
        fate: Fate,
    },
    /// Fires one of the scenario's events, whatever its test.
    Fire(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnitValue {
    Hex(Hex),
    Strength(u8),
    Experience(u16),
    Entrenchment(u8),
    Fuel(u16),
    Ammo(u16),
    /// It may move and fire again.
    Ready,
}

const PLACE: &str = "place TYPE HEX [NATION]";
const SET: &str = "set UNIT hex|strength|experience|entrenchment|fuel|ammo VALUE`, or `set UNIT ready";
const DICE: &str = "dice FACE FACE...`, with three dots after the last to repeat it, as in `dice 1 20...";

const DECIDE: &str = "decide 0|1 major|minor`, for the side that wins, or `decide draw";

const WEATHER: &str = "weather clear|overcast|rain|snow [dry|muddy|frozen]";
const TURN: &str = "turn NUMBER";
const PRESTIGE: &str = "prestige 0|1 AMOUNT";
const OWNER: &str = "owner HEX NATION";
const REMOVE: &str = "remove UNIT [withdrawn]";
const FIRE: &str = "fire EVENT";

impl ScriptEdit {
    /// Reads the words after `verb`. Returns `None` if the verb is not that of an edit.
    pub(super) fn parse(verb: &str, words: &mut OrderWords) -> Option<Result<Self, String>> {
        let (syntax, edit) = match verb {
            "place" => (PLACE, Self::place(words)),
            "set" => (SET, Self::set(words)),
            "dice" => (DICE, Self::dice(words)),
            "decide" => (DECIDE, Self::decide(words)),
            "weather" => (WEATHER, Self::weather(words)),
            "turn" => (TURN, number(words.0.next(), 1, 999).map(|turn| Self::Turn(Turn(turn)))),
            "prestige" => (PRESTIGE, Self::prestige(words)),
            "owner" => (OWNER, Self::owner(words)),
            "remove" => (REMOVE, Self::remove(words)),
            "fire" => (FIRE, words.0.next().ok_or("the event is missing".into()).and_then(str::parse).map(Self::Fire)),
            _ => return None,
        };
        let edit = edit.and_then(|edit| words.finish().map(|()| edit));
        Some(edit.map_err(|cause| format!("{cause} (write `{syntax}`)")))
    }

    fn place(words: &mut OrderWords) -> Result<Self, String> {
        Ok(Self::Place { model: words.id()?, hex: words.hex()?, nation: words.optional_id()? })
    }

    fn set(words: &mut OrderWords) -> Result<Self, String> {
        let unit = words.unit()?;
        let value = match words.0.next().ok_or("what to set is missing")? {
            "hex" => UnitValue::Hex(words.hex()?),
            "strength" => UnitValue::Strength(number(words.0.next(), 1, Strength::LIMIT.points().into())? as u8),
            "experience" => UnitValue::Experience(number(words.0.next(), 0, u16::MAX)?),
            "entrenchment" => UnitValue::Entrenchment(number(words.0.next(), 0, 40)? as u8),
            "fuel" => UnitValue::Fuel(number(words.0.next(), 0, u16::MAX)?),
            "ammo" => UnitValue::Ammo(number(words.0.next(), 0, u16::MAX)?),
            "ready" => UnitValue::Ready,
            other => return Err(format!("{other:?} cannot be set")),
        };
        Ok(Self::Set { unit, value })
    }

    fn dice(words: &mut OrderWords) -> Result<Self, String> {
        let text = words.0.by_ref().collect::<Vec<_>>().join(" ");
        let repeat = text.ends_with("...");
        let mut faces = Vec::new();
        for face in text.strip_suffix("...").unwrap_or(&text).split_whitespace() {
            faces.push(number(Some(face), 1, u16::MAX)?);
        }
        if faces.is_empty() {
            return Err("the faces are missing".into());
        }
        Ok(Self::Dice(ForcedRolls { faces, repeat }))
    }

    fn decide(words: &mut OrderWords) -> Result<Self, String> {
        if words.flag("draw") {
            return Ok(Self::Decide(Outcome { winner: None, grade: Grade::Minor, condition: None }));
        }
        let winner = Side::BOTH[usize::from(number(words.0.next(), 0, 1)?)];
        let grade = match words.0.next() {
            Some("major") => Grade::Major,
            Some("minor") => Grade::Minor,
            _ => return Err("the grade is missing".into()),
        };
        Ok(Self::Decide(Outcome { winner: Some(winner), grade, condition: None }))
    }

    fn weather(words: &mut OrderWords) -> Result<Self, String> {
        let word = words.0.next().ok_or("the sky is missing")?;
        let sky = word.parse().map_err(|_| format!("{word:?} is not a sky"))?;
        let ground =
            words.0.next().map(|word| word.parse().map_err(|_| format!("{word:?} is not a state of the ground")));
        Ok(Self::Weather(FixedWeather { sky, ground: ground.transpose()? }))
    }

    fn prestige(words: &mut OrderWords) -> Result<Self, String> {
        let side = Side::BOTH[usize::from(number(words.0.next(), 0, 1)?)];
        Ok(Self::Prestige { side, total: number(words.0.next(), 0, u16::MAX)? })
    }

    fn owner(words: &mut OrderWords) -> Result<Self, String> {
        Ok(Self::Owner { hex: words.hex()?, nation: words.optional_id()?.ok_or("the nation is missing")? })
    }

    fn remove(words: &mut OrderWords) -> Result<Self, String> {
        let unit = words.unit()?;
        let fate = if words.flag("withdrawn") { Fate::Withdrawn } else { Fate::Destroyed };
        Ok(Self::Remove { unit, fate })
    }

    /// Unlike an order, an edit is checked against the true state.
    pub(super) fn check(&self, sim: &Sim) -> Result<CheckedOrder, Refusal> {
        let state = &sim.state;
        require(!state.is_over(), Refusal::GameOver)?;
        require(!state.is_between_battles(), bad_edit("no battle is being fought".into()))?;
        let change = match *self {
            Self::Dice(ref faces) => return Ok(CheckedOrder::Edit(vec![Event::Edited { dice: Some(faces.clone()) }])),
            Self::Fire(ref event) => return check_event(state, event),
            Self::Weather(fixed) => scenario_events::weather_change(state, fixed, 1),
            Self::Turn(turn) => turn_event(state, turn)?,
            Self::Prestige { side, total } => {
                let change = i64::from(total) - i64::from(state.sides[side].prestige.0);
                Event::Paid { side, prestige: change.max(i32::MIN.into()) as i32, reason: PaymentReason::Edit }
            }
            Self::Owner { hex, ref nation } => {
                require(state.places.contains_key(&hex), bad_edit(format!("there is no place on {hex}")))?;
                checked_nation(&state.scenario, nation).map_err(|cause| bad_edit(cause.to_string()))?;
                Event::Captured { hex, nation: nation.clone(), opens: state.turn }
            }
            Self::Remove { unit, fate } => {
                state.unit(unit).ok_or(Refusal::NoSuchUnit(unit))?;
                Event::Removed { unit, fate }
            }
            Self::Decide(outcome) => Event::BattleEnded { outcome },
            Self::Place { ref model, hex, ref nation } => placement_event(state, model, hex, nation.as_ref())?,
            Self::Set { unit, value } => {
                set_value_event(sim, state.unit(unit).ok_or(Refusal::NoSuchUnit(unit))?, value)?
            }
        };
        Ok(CheckedOrder::Edit(vec![Event::Edited { dice: None }, change]))
    }
}

pub(super) fn execute(sim: &mut Sim, events: Vec<Event>) {
    let subject = events.iter().find_map(Event::subject);
    sim.emit_all(events);
    if let Some(unit) = subject {
        spotting::look_around(sim, unit);
    }
}

fn number(word: Option<&str>, least: u16, most: u16) -> Result<u16, String> {
    let word = word.ok_or("the number is missing")?;
    let number = word.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("{word:?} is not a number from {least} to {most}"))
}

fn bad_edit(cause: String) -> Refusal {
    Refusal::BadEdit(cause)
}

fn check_event(state: &State, event: &Id) -> Result<CheckedOrder, Refusal> {
    require(state.phase == Phase::Battle, bad_edit("events fire only once the first turn has begun".into()))?;
    require(state.scenario.all_events.contains_key(event), bad_edit(format!("there is no event `{event}`")))?;
    Ok(CheckedOrder::Fire(event.clone()))
}

/// Time only runs forwards, since the state holds the turns on which things happened.
fn turn_event(state: &State, turn: Turn) -> Result<Event, Refusal> {
    require(state.phase == Phase::Battle, bad_edit("the first turn has not begun".into()))?;
    let is_possible = (state.turn.0..=state.last_turn).contains(&turn.0);
    require(is_possible, bad_edit(format!("the turn must be from {} to {}", state.turn, state.last_turn)))?;
    Ok(Event::TurnBegan { turn, date: calendar::date_of(&state.scenario, turn), weather: state.weather })
}

fn check_room(state: &State, unit: &Unit, hex: Hex) -> Result<(), Refusal> {
    on_map(state, hex)?;
    require(state.has_room(hex, unit.layer(), unit), bad_edit(format!("there is no room on {hex}")))?;
    require(movement::can_stand(state, unit.stats(), hex), bad_edit(format!("it cannot stand on {hex}")))
}

fn placement_event(state: &State, model: &Id, hex: Hex, nation: Option<&Id>) -> Result<Event, Refusal> {
    let scenario = &state.scenario;
    // A save holds only some of the types, and could not be loaded if the unit were of another.
    require(scenario.standalone().has_unit_type(model), Refusal::NoSuchType(model.clone()))?;
    let kind = scenario.catalog.unit_type(model.as_str()).ok_or_else(|| Refusal::NoSuchType(model.clone()))?;
    let nation = nation.or(kind.nation.as_ref()).ok_or_else(|| bad_edit(format!("name a nation for `{model}`")))?;
    let (side, nation_id) = checked_nation(scenario, nation).map_err(|cause| bad_edit(cause.to_string()))?;
    let unit = purchase::next_id(state, side);
    require(state.unit(unit).is_none(), bad_edit(format!("there already is a unit {unit}")))?;
    check_room(state, &Unit::new(unit, side, nation_id, kind.clone(), None, Position::Reserve), hex)?;
    let model = model.clone();
    let nation = nation.clone();
    Ok(Event::Bought { side, unit, model, transport: None, nation, hex, experience: Experience(0), core: false })
}

fn set_value_event(sim: &Sim, unit: &Unit, value: UnitValue) -> Result<Event, Refusal> {
    let id = unit.id;
    let full = unit.capacity();
    let within = |amount, most| require(amount <= most, bad_edit(format!("it holds at most {most}"))).map(|()| amount);
    Ok(match value {
        UnitValue::Hex(hex) => {
            unit.hex().ok_or(Refusal::OffMap(id))?;
            // A unit in an open battle must stay where the battle has it.
            command::check_not_engaged(sim.view(unit.side), &Order::Move { unit: id, to: hex })?;
            check_room(&sim.state, unit, hex)?;
            Event::Placed { unit: id, hex }
        }
        UnitValue::Strength(points) => {
            Event::Reinforced { unit: id, toe: Strength::of_points(points), experience: unit.experience }
        }
        UnitValue::Experience(points) => {
            Event::Learned { unit: id, experience: Experience(within(points, sim.state.rules().experience.cap)?) }
        }
        UnitValue::Entrenchment(level) => Event::Dug { unit: id, level, points: 0 },
        UnitValue::Fuel(fuel) => Event::resupplied(id, Stocks { fuel: within(fuel, full.fuel)?, ..unit.stocks }),
        UnitValue::Ammo(ammo) => Event::resupplied(id, Stocks { ammo: within(ammo, full.ammo)?, ..unit.stocks }),
        UnitValue::Ready => Event::Acted { unit: id, moved: false, fired: false },
    })
}

impl fmt::Display for ScriptEdit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Decide(Outcome { winner: Some(side), grade, .. }) => write!(f, "decide {side} {grade}"),
            Self::Decide(_) => write!(f, "decide draw"),
            Self::Weather(FixedWeather { sky, ground: None }) => write!(f, "weather {sky}"),
            Self::Weather(FixedWeather { sky, ground: Some(ground) }) => write!(f, "weather {sky} {ground}"),
            Self::Turn(turn) => write!(f, "turn {turn}"),
            Self::Prestige { side, total } => write!(f, "prestige {side} {total}"),
            Self::Owner { hex, nation } => write!(f, "owner {hex} {nation}"),
            Self::Remove { unit, fate: Fate::Withdrawn } => write!(f, "remove {unit} withdrawn"),
            Self::Remove { unit, .. } => write!(f, "remove {unit}"),
            Self::Fire(event) => write!(f, "fire {event}"),
            Self::Place { model, hex, nation: None } => write!(f, "place {model} {hex}"),
            Self::Place { model, hex, nation: Some(nation) } => write!(f, "place {model} {hex} {nation}"),
            Self::Set { unit, value } => match value {
                UnitValue::Hex(hex) => write!(f, "set {unit} hex {hex}"),
                UnitValue::Strength(points) => write!(f, "set {unit} strength {points}"),
                UnitValue::Experience(points) => write!(f, "set {unit} experience {points}"),
                UnitValue::Entrenchment(level) => write!(f, "set {unit} entrenchment {level}"),
                UnitValue::Fuel(fuel) => write!(f, "set {unit} fuel {fuel}"),
                UnitValue::Ammo(ammo) => write!(f, "set {unit} ammo {ammo}"),
                UnitValue::Ready => write!(f, "set {unit} ready"),
            },
            Self::Dice(ForcedRolls { faces, repeat }) => {
                write!(f, "dice")?;
                for face in faces.iter() {
                    write!(f, " {face}")?;
                }
                write!(f, "{}", if *repeat { "..." } else { "" })
            }
        }
    }
}
