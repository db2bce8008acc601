//! The account of a battle as one side saw it.

use super::{campaign, command, logistics, navy, strikes, words};
use crate::game::rules::classic::FirstToFire;
use crate::game::{Event, Fate, Fight, PaymentReason, Phase, Side, UnitId, View, VolleyRole};
use crate::ui::kit::page::Page;
use crate::ui::kit::theme::{self, ColourRole};

#[derive(Clone, Debug, Default)]
pub struct BattleLog {
    lines: Vec<LogLine>,
    /// The first line of the battle being fought. Those before it tell of a campaign's earlier battles.
    battle_start: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct LogLine {
    /// The entry of the save that it tells of, so that an undo can take it back.
    pub entry: usize,
    pub text: String,
    pub colour: ColourRole,
    pub kind: LogKind,
    /// If it can tell of a whole stack: the first unit, what they all did, and how many more there are.
    group: Option<(String, String, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LogKind {
    Heading,
    News,
    /// News that the report at the start of a turn repeats.
    Supply,
    /// Shown only in the full log.
    Detail,
}

/// A line for the log, from the part of the game that an event belongs to.
pub(crate) type LogMessage = (LogKind, ColourRole, String);

pub(super) fn news(text: String) -> LogMessage {
    (LogKind::News, theme::TEXT, text)
}

pub(super) fn detail(text: String) -> LogMessage {
    (LogKind::Detail, theme::FAINT, text)
}

/// News that is good for `gainer`.
pub(super) fn gain(view: &View, gainer: Side, text: String) -> LogMessage {
    (LogKind::News, if gainer == view.side() { theme::GOOD } else { theme::BAD }, text)
}

impl BattleLog {
    /// Tells of an event, and applies it to the view.
    pub fn record_and_apply(&mut self, view: &mut View, entry: usize, event: &Event) {
        let mut narrator = LogWriter { view, entry, lines: &mut self.lines };
        narrator.describe(event);
        if matches!(event, Event::BattleBegan { .. }) {
            self.battle_start = self.lines.len();
        }
        view.apply(event).expect("the game's own view has taken the same events");
    }

    /// Follows all of an order's events. A view cannot follow into another battle, so `after` then gives the new one.
    pub fn record_order(&mut self, view: &mut View, entry: usize, events: &[Event], after: impl FnOnce() -> View) {
        let opening = events.iter().position(|event| matches!(event, Event::BattleBegan { .. }));
        events[..opening.unwrap_or(events.len())].iter().for_each(|event| self.record_and_apply(view, entry, event));
        if opening.is_some() {
            *view = after();
            self.lines.push(LogLine {
                entry,
                text: format!("{} begins", view.scenario.name),
                colour: theme::FAINT,
                kind: LogKind::Heading,
                group: None,
            });
        }
    }

    pub(crate) fn forget_from(&mut self, entry: usize) {
        self.lines.retain(|line| line.entry < entry);
        self.battle_start = self.battle_start.min(self.lines.len());
    }

    fn lines_of_this_battle(&self) -> &[LogLine] {
        &self.lines[self.battle_start..]
    }

    pub(crate) fn lines(&self) -> &[LogLine] {
        &self.lines
    }

    /// The latest news that fits in `height` lines.
    pub(crate) fn write_recent(&self, page: &mut Page, height: usize) {
        let mut recent = Vec::new();
        for line in self.lines_of_this_battle().iter().rev().filter(|line| line.kind != LogKind::Detail) {
            let mut wrapped = Page::new(page.width());
            wrapped.wrap(&line.text, line.colour, " ");
            if recent.len() + wrapped.rows().len() > height {
                break;
            }
            recent.extend(wrapped.rows().iter().rev().cloned());
        }
        recent.into_iter().rev().for_each(|row| page.row(row));
    }

    pub(crate) fn write_all(&self, page: &mut Page) {
        for line in self.lines_of_this_battle() {
            match line.kind {
                LogKind::Heading => page.heading(&line.text),
                LogKind::News | LogKind::Supply => page.wrap(&line.text, line.colour, "  "),
                LogKind::Detail => page.wrap(format!("  {}", line.text), line.colour, "    "),
            }
        }
    }
}

const NEWS: (LogKind, ColourRole) = (LogKind::News, theme::TEXT);
const MOVES: [&str; 2] = ["moves to", "move to"];

struct LogWriter<'a> {
    /// As it stands before the event.
    view: &'a View,
    entry: usize,
    lines: &'a mut Vec<LogLine>,
}

impl LogWriter<'_> {
    fn push(&mut self, kind: LogKind, colour: ColourRole, text: String) {
        self.lines.push(LogLine { entry: self.entry, text, colour, kind, group: None });
    }

    /// Tells what a unit did at a place. Among stacks, all who did the same in one order share a line.
    fn push_unit_action(
        &mut self,
        (kind, colour): (LogKind, ColourRole),
        who: &str,
        [one, many]: [&str; 2],
        hex: crate::grid::Hex,
    ) {
        let place = words::place(self.view, hex);
        let entry = self.entry;
        let deed = format!("{many} {place}");
        let recent =
            self.lines.iter_mut().rev().take_while(|line| line.entry == entry && line.kind != LogKind::Heading);
        for line in recent.filter(|line| line.colour == colour) {
            if let Some((first, _, more)) = line.group.as_mut().filter(|(_, theirs, _)| *theirs == deed) {
                *more += 1;
                line.text = format!("{first} and {more} more {deed}.");
                return;
            }
        }
        let crowd = crate::game::rules::command::is_strategic(self.view).then(|| (who.to_owned(), deed, 0));
        self.lines.push(LogLine { entry, text: format!("{who} {one} {place}."), colour, kind, group: crowd });
    }

    fn push_message(&mut self, told: impl Into<Option<LogMessage>>) {
        if let Some((kind, colour, text)) = told.into() {
            self.push(kind, colour, text);
        }
    }

    fn news(&mut self, text: String) {
        self.push_message(news(text));
    }

    fn detail(&mut self, text: String) {
        self.push_message(detail(text));
    }

    fn gain(&mut self, gainer: Side, text: String) {
        self.push_message(gain(self.view, gainer, text));
    }

    fn name(&self, unit: impl Into<Option<UnitId>>) -> String {
        unit.into().and_then(|id| self.view.unit(id)).map_or("An unseen enemy", |unit| unit.title()).to_owned()
    }

    fn describe(&mut self, event: &Event) {
        let view = self.view;
        let at = |hex| words::place(view, hex);
        let unit = event.subject().and_then(|id| view.unit(id));
        let name = unit.map_or("", |unit| unit.title());
        let all_seeing = view.knows(view.side().enemy());
        match *event {
            Event::HalfTurnBegan { side, phase } => {
                let what = if phase == Phase::Deployment { "Deployment".into() } else { format!("Turn {}", view.turn) };
                self.push(LogKind::Heading, theme::FAINT, format!("{what}: {}", words::side(view, side)));
            }
            Event::TurnBegan { weather, .. }
                if (weather.sky, weather.ground) != (view.weather.sky, view.weather.ground) =>
            {
                self.push(
                    LogKind::News,
                    theme::ACCENT,
                    format!("Weather: {}, ground {}.", weather.sky, weather.ground),
                );
            }
            Event::Edited { ref dice } => self
                .news(format!("A script {}.", if dice.is_some() { "forces the dice" } else { "edits the position" })),
            Event::Resigned { side } => self.news(format!("{}: resigned.", words::side(view, side))),
            Event::BattleEnded { outcome } => {
                self.push(LogKind::News, theme::ACCENT, words::result(view, outcome.winner, outcome.grade))
            }
            Event::Sighted { ref contact, ref trail, .. } if !all_seeing => {
                let kind = words::unit_type(view, &contact.kind);
                let hex = contact.hex;
                match view.unit(contact.unit) {
                    None => self.push_unit_action(NEWS, kind, ["sighted at"; 2], hex),
                    Some(_) if !trail.is_empty() => self.push_unit_action(NEWS, kind, MOVES, hex),
                    Some(known) if contact.toe > known.strength => {
                        self.news(format!("{kind} is reinforced to {}.", contact.toe.points()))
                    }
                    Some(_) => {}
                }
            }
            Event::Vanished { unit, .. } if !all_seeing => {
                self.detail(format!("{} is lost from sight.", self.name(unit)))
            }
            Event::Foiled { side, hex } => {
                self.gain(side.enemy(), format!("An unseen enemy bars the way at {}.", at(hex)))
            }
            Event::Moved { ref path, .. } => path
                .last()
                .into_iter()
                .for_each(|&hex| self.push_unit_action((LogKind::Detail, theme::FAINT), name, MOVES, hex)),
            Event::Retreated { hex, .. } => {
                let colour = if unit.is_some_and(|unit| unit.side == view.side()) { theme::BAD } else { theme::GOOD };
                self.push_unit_action((LogKind::News, colour), name, ["retreats to", "retreat to"], hex);
            }
            Event::RetreatedOutOfSight { unit } => {
                let verbs = ["retreats out of sight from", "retreat out of sight from"];
                if let Some(hex) = view.unit(unit).and_then(|unit| unit.hex()) {
                    self.push_unit_action((LogKind::News, theme::GOOD), &self.name(unit), verbs, hex);
                }
            }
            Event::Placed { hex, .. } => self.push_unit_action(NEWS, name, ["arrives at", "arrive at"], hex),
            Event::Embarked { .. } => self.news(format!("{name} embarks.")),
            Event::Landed { hex, jumped, .. } => {
                self.news(format!("{name} {} at {}.", if jumped { "drops" } else { "lands" }, at(hex)))
            }
            Event::Fought(ref fight) => self.describe_fight(fight),
            Event::Bombed { hex, effect, wrecked, .. } => {
                self.gain(
                    view.active,
                    format!("{} is bombed ({effect}% effect){}.", at(hex), if wrecked { " and wrecked" } else { "" }),
                );
            }
            Event::Captured { hex, ref nation, .. } => {
                let taker = view
                    .scenario
                    .catalog
                    .nation_named(nation.as_str())
                    .and_then(|nation| view.scenario.side_of(nation));
                taker
                    .into_iter()
                    .for_each(|side| self.gain(side, format!("{} falls to {}.", at(hex), words::side(view, side))));
            }
            Event::Removed { fate, .. } => {
                let Some(unit) = unit else { return };
                let end = match fate {
                    Fate::Destroyed => "is destroyed",
                    Fate::Surrendered if view.account(unit).isolated.is_some() => {
                        return self.push(LogKind::Supply, theme::BAD, format!("{name}, cut off, surrenders."));
                    }
                    Fate::Surrendered => "surrenders",
                    Fate::Crashed => "runs out of fuel and crashes",
                    Fate::Disbanded => "is disbanded",
                    Fate::Exited => "leaves the map",
                };
                self.gain(if fate == Fate::Exited { unit.side } else { unit.side.enemy() }, format!("{name} {end}."));
            }
            Event::Learned { experience, .. } => {
                if let Some((unit, stars)) = unit.and_then(|it| Some((it, words::promotion(view, it, experience)?))) {
                    self.gain(unit.side, format!("{name} now has {}.", words::count(stars, "star")));
                }
            }
            Event::Resupplied { fuel, ammo, .. } => {
                self.detail(format!("{name} resupplies: fuel {fuel}, ammo {ammo}."))
            }
            Event::Reinforced { toe, .. } => self.news(format!("{name} now has strength {}.", toe.points())),
            Event::Upgraded { ref to, .. } => self.news(format!("{name} re-equips as {}.", words::unit_type(view, to))),
            Event::Bought { ref model, hex, .. } => {
                self.news(format!("{} raised at {}.", words::unit_type(view, model), at(hex)))
            }
            Event::Paid { prestige, reason, .. } => {
                let why = match reason {
                    PaymentReason::Kill => "a unit destroyed".into(),
                    other => format!("{other:?}").to_lowercase(),
                };
                self.detail(format!("{prestige:+} prestige: {why}."));
            }
            Event::Campaign(_) => self.push_message(campaign::describe(view, event)),
            Event::Command(ref event) => self.push_message(command::log::describe(view, event)),
            Event::Navy(ref event) => self.push_message(navy::log::describe(view, event)),
            Event::Strikes(ref event) => self.push_message(strikes::log::describe(view, event)),
            _ => self.push_message(logistics::log::describe(view, event)),
        }
    }

    fn describe_fight(&mut self, fight: &Fight) {
        let attacker = self.name(fight.attacker);
        let defender = self.name(fight.defender);
        let dealt = fight.losses(fight.defender);
        let taken = fight.attacker.map_or(0, |unit| fight.losses(unit));
        let verb = if fight.surprise { "is ambushed by" } else { "attacks" };
        let result = match fight {
            Fight { evaded: true, .. } => "it dives and escapes".into(),
            Fight { broken_up: true, .. } => format!("broken up, losing {taken}"),
            Fight { rugged: true, surprise: false, .. } => format!("rugged defence! kills {dealt}, loses {taken}"),
            _ => format!("kills {dealt}, loses {taken}"),
        };
        let colour =
            self.view.unit(fight.defender).map_or(theme::TEXT, |unit| theme::side_colours(unit.side.enemy()).text);
        self.push(LogKind::News, colour, format!("{attacker} {verb} {defender}: {result}."));

        for volley in &fight.volleys {
            let deed = match (volley.role, fight.lead) {
                (VolleyRole::Support, _) => "fires in support",
                (VolleyRole::Interception, _) => "intercepts",
                (_, Some(FirstToFire::Together)) => "fires at the same time",
                (VolleyRole::Attack, Some(FirstToFire::Attacker))
                | (VolleyRole::Reply, Some(FirstToFire::Defender)) => "fires first",
                _ => "fires back",
            };
            let rolls: Vec<String> = volley.rolls.iter().map(i16::to_string).collect();
            let firer = self.name(volley.firer);
            let killed = volley.killed;
            let pinned = volley.suppressed;
            self.detail(format!("{firer} {deed}: {killed} killed, {pinned} suppressed (rolls {}).", rolls.join(" ")));
        }
    }
}
