//! What the log and the map say of command.

use super::{holder, men_of, name, thousands, title};
use crate::game::command::{Battle, CommandEvent, Member, Post, Reform, Share, Verdict};
use crate::game::{Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::log::{self, Kind, Told, detail, news};
use crate::ui::map::Overlay;
use crate::ui::theme::{self, Wash};
use crate::ui::words;

/// How far an open battle has moved, for the viewer. It says nothing of who will win, which is for the estimate to say.
pub fn fortunes(view: &View, battle: &Battle, situation: Share) -> String {
    let own = if battle.attacker == view.side() { situation.percent() } else { -situation.percent() };
    let leader = words::side(view, if own > 0 { view.side() } else { view.side().enemy() });
    match own.abs() {
        ..15 => format!("little ground gained ({own:+})"),
        15..60 => format!("ground gained by {leader} ({own:+})"),
        _ => format!("much ground gained by {leader} ({own:+})"),
    }
}

pub fn ending(view: &View, battle: &Battle, verdict: Verdict) -> String {
    let (place, attacker) = (words::place(view, battle.hex), words::side(view, battle.attacker));
    match verdict {
        Verdict::Carried => format!("{place} is carried by {attacker}."),
        Verdict::Abandoned => format!("{place} is abandoned to {attacker}."),
        Verdict::Repulsed => format!("The assault on {place} is repulsed."),
        Verdict::Stalled => format!("The assault on {place} peters out."),
        Verdict::CalledOff => format!("The assault on {place} is called off."),
    }
}

/// A waiting change in words, given a state that has all the formations that it names.
pub fn reform(state: &crate::game::State, reform: &Reform) -> String {
    let formation = |id| state.formation(id).map_or("a new formation", |formation| &formation.name);
    let member = |member| if let Member::Formation(id) = member { formation(id) } else { name(state, member) };
    let some = |members: &[Member]| match *members {
        [] => String::new(),
        [one] => member(one).into(),
        [first, ..] => format!("{} and {} more", member(first), members.len() - 1),
    };
    let officer = |commander: Option<_>| commander.map_or("nobody", |id| holder(state, Post::Held(id)).0);
    match *reform {
        Reform::Form { ref members, commander, .. } => {
            format!("{} to form a group under {}", some(members), officer(commander))
        }
        Reform::Assign { ref members, to: Some(to) } => format!("{} to join {}", some(members), formation(to)),
        Reform::Assign { ref members, to: None } => format!("{} to stand alone", some(members)),
        Reform::Dissolve { formation: id } => format!("{} to be dissolved", formation(id)),
        Reform::Appoint { formation: id, commander } => format!("{} to lead {}", officer(commander), formation(id)),
        Reform::Rename { formation: id, ref name } => format!("{} to become {name}", formation(id)),
    }
}

/// The line for an event, given the view before it.
pub fn tell(view: &View, event: &CommandEvent) -> Option<Told> {
    let at = |hex| words::place(view, hex);
    let troops = |ids: &mut dyn Iterator<Item = UnitId>| {
        let units: Vec<&Unit> = ids.filter_map(|id| view.unit(id)).collect();
        format!("{} ({} men)", title(view, &units), thousands(men_of(view, units)))
    };
    let gain = |side, text| log::gain(view, side, text);
    Some(match *event {
        CommandEvent::ReformOrdered { reform: ref change, .. } => news(format!("Next turn: {}.", reform(view, change))),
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
        CommandEvent::AssaultBegan { hex, side, ambush: true, .. } => {
            gain(side.enemy(), format!("Ambush at {}!", at(hex)))
        }
        CommandEvent::AssaultBegan { hex, side, situation, .. } if situation.0 < 0 => {
            gain(side.enemy(), format!("Rugged defence at {}!", at(hex)))
        }
        CommandEvent::Committed { hex, side, ref units, .. } => {
            let (battle, who) = (view.battle_at(hex)?, troops(&mut units.iter().map(|reading| reading.unit)));
            let deed = match battle.engaged(side).next() {
                Some(_) => "joins the battle for",
                None if side == battle.attacker => "assaults",
                None => "defends",
            };
            (Kind::News, theme::livery(side).text, format!("{who} {deed} {}.", at(hex)))
        }
        CommandEvent::Disengaged { hex, ref units, .. } if units.iter().all(|&unit| view.unit(unit).is_some()) => {
            news(format!("{} leaves the battle for {}.", troops(&mut units.iter().copied()), at(hex)))
        }
        CommandEvent::HourFought { hex, ref hour } => {
            let battle = view.battle_at(hex)?;
            let (hours, how) = (battle.hours.len() + 1, fortunes(view, battle, hour.situation));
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
            gain(winner, format!("{} Men lost: {first}, {second}.", ending(view, battle, verdict)))
        }
        _ => return None,
    })
}

/// Marks a battle on the map as it happens. Gives the hex to look at.
pub fn mark(marks: &mut Overlay, event: &CommandEvent) -> Option<Hex> {
    let (CommandEvent::Committed { hex, .. }
    | CommandEvent::HourFought { hex, .. }
    | CommandEvent::AssaultEnded { hex, .. }) = *event
    else {
        return None;
    };
    marks.washes.insert(hex, Wash::Target);
    Some(hex)
}
