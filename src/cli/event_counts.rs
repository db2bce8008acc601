//! How often a scenario's events fire and its bonus objectives are met, as `sim` reports it.

use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use super::table::table;
use crate::content::schema::Id;
use crate::game::State;
use crate::game::rules::scenario_events::ObjectiveStatus;

/// Rows are keyed by the ids of the battle and of the event or objective.
#[derive(Default, Serialize)]
pub struct EventCounts {
    #[serde(serialize_with = "as_list")]
    scenario_events: IndexMap<(Id, Id), EventRow>,
    #[serde(serialize_with = "as_list")]
    bonus_objectives: IndexMap<(Id, Id), ObjectiveRow>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct EventRow {
    /// How often its battle was fought.
    battles: usize,
    /// In how many of those it fired.
    fired_in: usize,
    times: usize,
    /// How often its chance was rolled and failed.
    missed: usize,
    /// The earliest and the latest turn on which it first fired.
    earliest: Option<u16>,
    latest: Option<u16>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct ObjectiveRow {
    battles: usize,
    given: usize,
    completed: usize,
}

#[derive(Serialize)]
struct RowWithIds<'a, T> {
    battle: &'a Id,
    id: &'a Id,
    #[serde(flatten)]
    row: &'a T,
}

fn as_list<T: Serialize, S: Serializer>(rows: &IndexMap<(Id, Id), T>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(rows.iter().map(|((battle, id), row)| RowWithIds { battle, id, row }))
}

impl EventRow {
    fn add(&mut self, more: Self) {
        self.battles += more.battles;
        self.fired_in += more.fired_in;
        self.times += more.times;
        self.missed += more.missed;
        self.earliest = self.earliest.into_iter().chain(more.earliest).min();
        self.latest = self.latest.max(more.latest);
    }

    fn turns(self) -> String {
        match self.earliest.zip(self.latest) {
            None => "never".into(),
            Some((earliest, latest)) if earliest == latest => earliest.to_string(),
            Some((earliest, latest)) => format!("{earliest} to {latest}"),
        }
    }
}

impl ObjectiveRow {
    fn add(&mut self, more: Self) {
        self.battles += more.battles;
        self.given += more.given;
        self.completed += more.completed;
    }
}

impl EventCounts {
    /// Adds a battle, given its last position.
    pub fn add_battle(&mut self, state: &State) {
        let scenario = &state.scenario;
        for id in scenario.all_events.keys() {
            let history = state.event_history(id);
            let turn = history.first_fired.map(|turn| turn.0);
            self.scenario_events.entry((scenario.id.clone(), id.clone())).or_default().add(EventRow {
                battles: 1,
                fired_in: turn.is_some().into(),
                times: history.fired.into(),
                missed: history.missed.into(),
                earliest: turn,
                latest: turn,
            });
        }
        for id in scenario.objectives.keys() {
            let status = state.objective_status(id);
            let completed = (status == Some(ObjectiveStatus::Completed)).into();
            let row = ObjectiveRow { battles: 1, given: status.is_some().into(), completed };
            self.bonus_objectives.entry((scenario.id.clone(), id.clone())).or_default().add(row);
        }
    }

    pub fn merge(&mut self, later: Self) {
        for (key, row) in later.scenario_events {
            self.scenario_events.entry(key).or_default().add(row);
        }
        for (key, row) in later.bonus_objectives {
            self.bonus_objectives.entry(key).or_default().add(row);
        }
    }

    /// A table of the events and one of the bonus objectives, if there are any.
    pub fn text(&self, names_battles: bool) -> String {
        let name = |(battle, id): &(Id, Id)| if names_battles { format!("{battle}: {id}") } else { id.to_string() };
        let share = |count: usize, battles: usize| format!("{count} of {battles}");
        let mut text = String::new();
        if !self.scenario_events.is_empty() {
            let rows = self.scenario_events.iter().map(|(key, row)| {
                [
                    name(key),
                    share(row.fired_in, row.battles),
                    row.times.to_string(),
                    row.missed.to_string(),
                    row.turns(),
                ]
            });
            text += &format!("\n{}", table(["event", ">fired in", ">times", ">missed", "first on turn"], rows));
        }
        if !self.bonus_objectives.is_empty() {
            let rows = self.bonus_objectives.iter();
            let rows = rows.map(|(key, row)| [name(key), share(row.given, row.battles), row.completed.to_string()]);
            text += &format!("\n{}", table(["bonus objective", ">given in", ">completed"], rows));
        }
        text
    }
}
