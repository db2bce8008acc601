//! What the log says of command.

#![deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use super::{commander_and_grade, group_title, men_of, name};
use crate::game::rules::command::{
    AssaultResult, CommandEvent, CommandPost, Fraction, HexBattle, Reorganisation, UnitOrFormation,
};
use crate::game::{Unit, UnitId, View};
use crate::ui::kit::theme;
use crate::ui::text::log::{self, LogKind, LogMessage, detail, news};
use crate::ui::text::words::{self, thousands};

/// How far an open battle has moved, for the viewer. It says nothing of who will win, which is for the estimate to say.
pub fn describe_situation(view: &View, battle: &HexBattle, situation: Fraction) -> String {
    let own = if battle.attacker == view.side() { situation.percent() } else { -situation.percent() };
    let leader = words::side(view, if own > 0 { view.side() } else { view.side().enemy() });
    match own.abs() {
        ..15 => format!("little ground gained ({own:+})"),
        15..60 => format!("ground gained by {leader} ({own:+})"),
        _ => format!("much ground gained by {leader} ({own:+})"),
    }
}

pub fn describe_ending(view: &View, battle: &HexBattle, verdict: AssaultResult) -> String {
    let place = words::place(view, battle.hex);
    let attacker = words::side(view, battle.attacker);
    match verdict {
        AssaultResult::Carried if battle.situation() < Fraction::WHOLE => {
            format!("{place} is carried by {attacker}, as its defenders break.")
        }
        AssaultResult::Carried => format!("{place} is carried by {attacker}."),
        AssaultResult::Abandoned => format!("{place} is abandoned to {attacker}."),
        AssaultResult::Delayed => format!("The defenders of {place} fall back in good order."),
        AssaultResult::Repulsed => format!("The assault on {place} is repulsed."),
        AssaultResult::Stalled => format!("The assault on {place} peters out."),
        AssaultResult::CalledOff => format!("The assault on {place} is called off."),
    }
}

/// A waiting change in words, given a state that has all the formations that it names.
pub fn describe_reorganisation(state: &crate::game::State, reform: &Reorganisation) -> String {
    let formation = |id| state.formation(id).map_or("a new formation", |formation| &formation.name);
    let member = |member| if let UnitOrFormation::Formation(id) = member { formation(id) } else { name(state, member) };
    let some = |members: &[UnitOrFormation]| match *members {
        [] => String::new(),
        [one] => member(one).into(),
        [first, ..] => format!("{} and {} more", member(first), members.len() - 1),
    };
    let officer =
        |commander: Option<_>| commander.map_or("nobody", |id| commander_and_grade(state, CommandPost::Held(id)).0);
    match *reform {
        Reorganisation::Form { ref members, commander, .. } => {
            format!("{} to form a group under {}", some(members), officer(commander))
        }
        Reorganisation::Assign { ref members, to: Some(to) } => format!("{} to join {}", some(members), formation(to)),
        Reorganisation::Assign { ref members, to: None } => format!("{} to stand alone", some(members)),
        Reorganisation::Dissolve { formation: id } => format!("{} to be dissolved", formation(id)),
        Reorganisation::Appoint { formation: id, commander } => {
            format!("{} to lead {}", officer(commander), formation(id))
        }
        Reorganisation::Rename { formation: id, ref name } => format!("{} to become {name}", formation(id)),
    }
}

/// The line for an event, given the view before it.
pub fn describe(view: &View, event: &CommandEvent) -> Option<LogMessage> {
    let at = |hex| words::place(view, hex);
    let troops = |ids: &mut dyn Iterator<Item = UnitId>| {
        let units: Vec<&Unit> = ids.filter_map(|id| view.unit(id)).collect();
        format!("{} ({} men)", group_title(view, &units), thousands(men_of(view, units)))
    };
    let news_favouring = |side, text| log::news_favouring(view, side, text);
    Some(match *event {
        CommandEvent::ReformOrdered { reform: ref change, .. } => {
            news(format!("Next turn: {}.", describe_reorganisation(view, change)))
        }
        CommandEvent::ReformsCleared { countermanded: true, .. } => news("The reorganisation is countermanded.".into()),
        CommandEvent::ReformsCleared { .. } => news("The new organisation takes effect.".into()),
        CommandEvent::Assigned { unit, formation: Some(id) } => {
            let text = format!("{} joins {}.", view.unit(unit)?.title(), view.formation(id)?.name);
            if view.is_recruit(unit) { news(text) } else { detail(text) }
        }
        CommandEvent::AidSet { ref units, aid, .. } => {
            let what = if aid { "will join a neighbour's defence" } else { "will stay out of neighbours' battles" };
            news(format!("{} {what}.", troops(&mut units.iter().copied())))
        }
        CommandEvent::DefenceOrdered { ref units, defence, .. } => news(format!(
            "{}: {}.",
            troops(&mut units.iter().copied()),
            super::defence_order_name(defence).to_lowercase()
        )),
        CommandEvent::CommanderSetOut { formation, commander, arrives } => {
            let name = &view.commander(commander)?.0.name;
            news(format!("{name} sets out for {}, and arrives on turn {arrives}.", view.formation(formation)?.name))
        }
        CommandEvent::Appointed { formation, commander: Some(commander) } if view.journey_of(commander).is_some() => {
            news(format!("{} takes command of {}.", view.commander(commander)?.0.name, view.formation(formation)?.name))
        }
        CommandEvent::AssaultBegan { hex, side, ambush: true, .. } => {
            news_favouring(side.enemy(), format!("Ambush at {}!", at(hex)))
        }
        CommandEvent::AssaultBegan { hex, side, situation, .. } if situation.0 < 0 => {
            news_favouring(side.enemy(), format!("Rugged defence at {}!", at(hex)))
        }
        CommandEvent::Committed { hex, side, ref units, .. } => {
            let battle = view.battle_at(hex)?;
            let who = troops(&mut units.iter().map(|reading| reading.unit));
            let deed = match battle.engaged(side).next() {
                Some(_) => "joins the battle for",
                None if side == battle.attacker => "assaults",
                None => "defends",
            };
            (LogKind::News, theme::side_colours(side).text, format!("{who} {deed} {}.", at(hex)))
        }
        CommandEvent::Disengaged { hex, ref units, .. } if units.iter().all(|&unit| view.unit(unit).is_some()) => {
            news(format!("{} leaves the battle for {}.", troops(&mut units.iter().copied()), at(hex)))
        }
        CommandEvent::HourFought { hex, ref hour } => {
            let battle = view.battle_at(hex)?;
            let hours = battle.hours.len() + 1;
            let how = describe_situation(view, battle, hour.situation);
            let pauses = hours.is_multiple_of(view.rules().command.battle.hours_per_turn.into())
                && hour.situation.percent().abs() < 100;
            let text = format!("{}, hour {hours}: {how}.", at(hex));
            if pauses { news(text) } else { detail(text) }
        }
        CommandEvent::AssaultEnded { hex, verdict } => {
            let battle = view.battle_at(hex)?;
            let winner = if verdict.attacker_won() { battle.attacker } else { battle.attacker.enemy() };
            let [first, second] = [winner, winner.enemy()]
                .map(|side| format!("{} {}", words::side(view, side), thousands(battle.losses(side))));
            news_favouring(winner, format!("{} Men lost: {first}, {second}.", describe_ending(view, battle, verdict)))
        }
        // These have no line.
        CommandEvent::Formed { .. }
        | CommandEvent::Dissolved { .. }
        | CommandEvent::Assigned { formation: None, .. }
        | CommandEvent::Subordinated { .. }
        | CommandEvent::Appointed { .. }
        | CommandEvent::Renamed { .. }
        | CommandEvent::Recovered { .. }
        | CommandEvent::Wearied { .. }
        | CommandEvent::ColumnFormed { .. }
        | CommandEvent::Shaken { .. } => return None,
        // These have a line only in the cases above.
        CommandEvent::AssaultBegan { .. } | CommandEvent::Disengaged { .. } => return None,
    })
}
