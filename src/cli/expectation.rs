//! The `expect` lines of a script. Values are looked up by their keys in `show --json`.

use std::cmp::Ordering;

use serde_json::Value;

use super::expected_value;
use super::script::split_word;
use super::table::comma_list;
use crate::content::closest;
use crate::game::{Order, Refusal, Side, State};
use crate::json;
use crate::save::Record;

pub enum Expectation {
    /// The order would be refused, with a reason that contains these words.
    Refused(Order, String),
    /// A side's id and perhaps a grade, or `draw`, or `none`.
    Result(Vec<String>),
    /// Whether the last order had an event of this kind.
    Event(String, bool),
    Gone(u64),
    /// A value of a unit, or else of the game.
    Value {
        unit: Option<u64>,
        key: String,
        test: ComparisonOperator,
        wanted: String,
    },
}

type ComparisonOperator = (&'static str, fn(Ordering) -> bool);

const COMPARISONS: [ComparisonOperator; 6] = [
    ("<=", Ordering::is_le),
    (">=", Ordering::is_ge),
    ("!=", Ordering::is_ne),
    ("<", Ordering::is_lt),
    (">", Ordering::is_gt),
    ("=", Ordering::is_eq),
];

const FORMS: &str = "write `expect` and one of `unit UNIT KEY VALUE`, `unit UNIT gone`, `refused ORDER[: WORDS]`, \
                     `result SIDE [GRADE]`, `[no] event KIND`, `KEY VALUE`";

impl std::str::FromStr for Expectation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        match split_word(&text) {
            (_, "") => Err(format!("this expectation is not whole ({FORMS})")),
            ("refused", rest) => {
                let (order, words) = rest.split_once(':').unwrap_or((rest, ""));
                Ok(Self::Refused(order.parse()?, words.trim().into()))
            }
            ("result", rest) => Ok(Self::Result(rest.split_whitespace().map(String::from).collect())),
            ("event", kind) => Ok(Self::Event(kind.into(), true)),
            ("no", rest) => match split_word(rest) {
                ("event", kind) if !kind.is_empty() => Ok(Self::Event(kind.into(), false)),
                _ => Err(format!("only `event KIND` can follow `no` ({FORMS})")),
            },
            ("unit", rest) => {
                let (unit, rest) = split_word(rest);
                let id =
                    unit.trim_start_matches('#').parse().map_err(|_| format!("{unit:?} is not a unit's number"))?;
                if rest == "gone" { Ok(Self::Gone(id)) } else { Self::value(Some(id), rest) }
            }
            _ => Self::value(None, &text),
        }
    }
}

impl Expectation {
    fn value(unit: Option<u64>, text: &str) -> Result<Self, String> {
        let (key, rest) = split_word(text);
        let stated = COMPARISONS.into_iter().find_map(|test| Some((test, rest.strip_prefix(test.0)?)));
        let (test, wanted) = stated.unwrap_or((COMPARISONS[5], rest));
        let wanted = wanted.trim_start_matches('=').trim().trim_matches('"').replace(", ", ",");
        if wanted.is_empty() {
            return Err(format!("the value is missing ({FORMS})"));
        }
        Ok(Self::Value { unit, key: key.into(), test, wanted })
    }

    /// Checks the expectation against the game. The error says what is true instead.
    pub fn check(&self, record: &Record) -> Result<(), String> {
        let game = record.game();
        let holds = |is_true: bool, otherwise: String| if is_true { Ok(()) } else { Err(otherwise) };
        match self {
            Self::Refused(order, words) => match game.view(game.state().active).check(order) {
                Ok(()) => Err(format!("`{order}` would be accepted")),
                Err(why) if words.is_empty() && names_nothing(&why, game.state()) => {
                    Err(format!("it is refused only because {why}; if that is the point, add `: {why}`"))
                }
                Err(why) => {
                    holds(why.to_string().to_lowercase().contains(words), format!("it is refused because {why}"))
                }
            },
            Self::Result(wanted) => {
                let result = result_of(record);
                holds(result.starts_with(wanted), format!("the result is {}", result.join(" ")))
            }
            Self::Event(kind, wanted) => {
                let kinds: Vec<_> = record.entries()[record.orders()].events.iter().map(|event| event.kind()).collect();
                crate::game::Event::check_kind(kind)?;
                holds(kinds.contains(&kind.as_str()) == *wanted, format!("its events were {}", comma_list(kinds)))
            }
            Self::Gone(id) => {
                let position = json::position(record, record.orders());
                holds(item_with_id(&position["losses"], *id).is_some(), format!("unit {id} is not among the losses"))
            }
            Self::Value { unit, key, test: (comparison, test), wanted } => {
                let position = json::position(record, record.orders());
                let subject = match unit {
                    Some(id) => unit_json(&position, *id)?,
                    None => &position,
                };
                let found = key.split('.').try_fold(subject, member)?;
                expected_value::check(key, found, comparison, wanted, game.state())?;
                holds(test(compare(found, wanted)), format!("`{key}` is {found}"))
            }
        }
    }
}

/// Whether an order is refused for naming something that never existed. That is more likely a typo than what the script
/// means to test.
fn names_nothing(refusal: &Refusal, state: &State) -> bool {
    match refusal {
        Refusal::NoSuchType(_) => true,
        Refusal::NoSuchUnit(id) => state.unit(*id).is_none() && state.losses.iter().all(|loss| loss.unit != *id),
        _ => false,
    }
}

fn result_of(record: &Record) -> Vec<String> {
    let state = record.game().state();
    let id = |side: Side| state.scenario.sides.keys()[side as usize].to_string();
    match state.outcome {
        None => vec!["none".into()],
        Some(outcome) => outcome.winner.map_or(vec!["draw".into()], |side| vec![id(side), outcome.grade.to_string()]),
    }
}

fn unit_json(position: &Value, id: u64) -> Result<&Value, String> {
    if let Some(unit) = item_with_id(&position["units"], id) {
        return Ok(unit);
    }
    match item_with_id(&position["losses"], id) {
        Some(loss) => Err(format!("unit {id} is gone: {}", loss["fate"])),
        None => Err(format!("there is no unit {id}")),
    }
}

fn item_with_id(list: &Value, id: u64) -> Option<&Value> {
    list.as_array()?.iter().find(|item| item["id"] == id)
}

fn member<'a>(value: &'a Value, key: &str) -> Result<&'a Value, String> {
    let found = key.parse::<usize>().ok().and_then(|index| value.get(index)).or(value.get(key));
    found.ok_or_else(|| {
        let keys = || value.as_object().into_iter().flat_map(|table| table.keys().map(String::as_str));
        match closest(key, keys()) {
            Some(near) => format!("there is no key `{key}`: did you mean `{near}`?"),
            None if value.is_object() => format!("there is no key `{key}`: use {}", comma_list(keys())),
            None => format!("there is no `{key}` in {value}"),
        }
    })
}

fn compare(found: &Value, wanted: &str) -> Ordering {
    match (found, found.as_f64().zip(wanted.parse::<f64>().ok())) {
        (_, Some((found, wanted))) => found.total_cmp(&wanted),
        (Value::String(text), _) => text.to_lowercase().replace(", ", ",").as_str().cmp(wanted),
        _ => found.to_string().as_str().cmp(wanted),
    }
}
