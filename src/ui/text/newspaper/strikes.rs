//! Stories of strikes: one for each target, which refers to the full reports on the inside pages.

use indexmap::IndexMap;

use super::facts::NewsUnit;
use super::prose::{WordingPicker, counted, landmark, locality, mention, number, paragraph, times};
use super::{NewsStory, NewspaperIssue};
use crate::content::schema::Feature;
use crate::game::View;
use crate::game::rules::strikes::{DeadAndWounded, StrikeRole};
use crate::ui::text::strikes::{StrikeSummary, casualties};
use crate::ui::text::words::{self, adjective};

pub fn stories(view: &View, issue: &NewspaperIssue) -> Vec<NewsStory> {
    let mut targets: IndexMap<_, Vec<(&StrikeSummary, usize)>> = IndexMap::new();
    for (strike, page) in issue.strikes().zip(2..) {
        let target = strike.victim.as_ref().map(|unit| unit.id).ok_or((strike.strike.hex, strike.strike.side));
        targets.entry(target).or_default().push((strike, page));
    }
    let numbered = targets.values().enumerate();
    numbered.filter_map(|(index, raids)| story(view, raids, WordingPicker::new(issue.turn, index))).collect()
}

/// `harm` is the damage that all the strikes did, in percent. `stopped` is whether any missile was intercepted.
fn headline(view: &View, last: &StrikeSummary, harm: u32, stopped: bool, wording: WordingPicker) -> String {
    let target = &last.target;
    let ours = last.strike.side == view.side();
    let is = |feature| view.terrain(last.strike.hex).has(feature);
    match &last.victim {
        Some(_) if last.is_fatal() && last.is_at_sea() => format!("{target} {}", if ours { "sunk" } else { "lost" }),
        Some(_) if last.is_fatal() => format!("{target} {}", wording.pick(["wiped out", "destroyed"])),
        _ if harm == 0 && stopped => format!("Shield holds over {target}"),
        _ if harm == 0 && ours => wording.pick([format!("{target} escapes us"), format!("Raid on {target} fails")]),
        _ if harm == 0 => wording.pick([format!("{target} comes through"), format!("Raiders miss {target}")]),
        Some(_) if last.stock_burnt(view).is_some() => {
            format!("{target} {}", wording.pick(["ablaze", "in flames", "burns"]))
        }
        Some(_) if last.is_at_sea() && harm >= 40 => format!("{target} crippled"),
        Some(_) if harm >= 30 => format!("{target} {}", wording.pick(["shattered", "hard hit", "torn apart"])),
        Some(_) => wording.pick([format!("{target} hit"), format!("Strike on {target}")]),
        None if last.damage >= 100 => format!("{target} in ruins"),
        None if last.closes_place(view) && is(Feature::Airfield) => format!("{target} out of action"),
        None if last.closes_place(view) && is(Feature::Port) => format!("Port of {target} closed"),
        None if harm >= 25 => wording.pick([format!("Fires rage in {target}"), format!("Heavy raid on {target}")]),
        None => {
            wording.pick([format!("Raid on {target}"), format!("Sirens over {target}"), format!("{target} struck")])
        }
    }
}

/// The sentence about how many shots were fired, intercepted and on target.
fn describe_fire(shots: usize, stopped: usize, hits: usize, wording: WordingPicker) -> String {
    match (shots, stopped, hits) {
        (0, ..) => "not a shot was got off.".into(),
        (_, 0, 0) => format!("of {} none told.", counted(shots, "shot")),
        (1, 0, 1) => "one shot was fired, and it told.".into(),
        (_, 0, _) if hits == shots => format!("all {} went home.", counted(shots, "shot")),
        (_, 0, _) => {
            format!("of {}, {} {}.", counted(shots, "shot"), number(hits), wording.pick(["went home", "found a mark"]))
        }
        _ => {
            let hits = if hits == 0 { "none".into() } else { number(hits) };
            format!("interceptors stopped {} of {}, and {hits} hit.", number(stopped), counted(shots, "missile"))
        }
    }
}

/// `raids` are the strikes on one target, each with the page of its report.
fn story(view: &View, raids: &[(&StrikeSummary, usize)], wording: WordingPicker) -> Option<NewsStory> {
    let &(first, page) = raids.first()?;
    let &(last, _) = raids.last()?;
    let all = || raids.iter().map(|&(strike, _)| strike);
    let ours = first.strike.side == view.side();
    let total = |figure: &dyn Fn(&StrikeSummary) -> u32| all().map(figure).fold(0, u32::saturating_add) as usize;
    let shots = total(&|raid| raid.strike.sum(|round| round.shots));
    let hits = total(&|raid| raid.strike.sum(|round| round.hits));
    let stopped = total(&|raid| raid.strike.sum(|round| round.stopped));
    let harm = total(&|raid| raid.harm().into()) as u32;
    let downed = total(&|raid| raid.strike.forces_of(true).map(|force| force.sum(|fire| fire.lost)).sum());

    let says_where = landmark(view, first.strike.hex).is_some_and(|(_, name)| first.target.contains(name));
    let there = if first.victim.is_none() || says_where {
        String::new()
    } else {
        format!(" {}", locality(view, first.strike.hex))
    };
    let target = first.victim.as_ref().map_or(first.target.clone(), |unit| mention(view, &NewsUnit::of(view, unit)));
    let target = format!("{target}{there}");
    let sent = first.weapons_sent(view);
    let nation =
        first.strike.forces.first().and_then(|force| view.scenario.catalog.nation_named(force.nation.as_str()));
    let whose = nation.map_or("enemy", |nation| adjective(view, nation));
    let opening = match (raids.len(), ours) {
        (1, true) => wording.pick([
            format!("{} struck at {target} with {sent}.", first.attacker()),
            format!("{target} was the mark for the {sent} of {}.", first.attacker()),
        ]),
        (1, false) => wording.pick([
            format!("the {whose} command turned {sent} on {target}."),
            format!("{target} came under attack by {sent}, all {whose}."),
        ]),
        (count, true) => {
            format!("we struck {} at {target}, first with the {sent} of {}.", times(count), first.attacker())
        }
        (count, false) => format!("{whose} forces struck {} at {target}, first with {sent}.", times(count)),
    };
    let catalog = &view.scenario.catalog;
    let ally = all().find_map(|raid| catalog.nation_named(raid.strike.force(StrikeRole::Ally)?.nation.as_str()));
    let absent = all().find_map(|raid| catalog.nation_named(raid.strike.absent.first()?.as_str()));
    let help = match ally {
        Some(nation) if ours => Some(format!("{} fighters joined the defence.", adjective(view, nation))),
        Some(nation) => {
            Some(format!("our {} allies were as good as their word, and sent a wing.", adjective(view, nation)))
        }
        None => absent.map(|nation| format!("the {} wing stayed on the ground.", adjective(view, nation))),
    };
    let fire = describe_fire(shots, stopped, hits, wording);
    let price = if downed == 0 {
        None
    } else if !ours {
        Some(format!("the defence claims {} of the attackers.", number(downed)))
    } else if last.wiped_out {
        Some(format!("nothing is left of {}.", last.attacker()))
    } else {
        Some(format!("the price was {} of ours.", number(downed)))
    };

    let result = match &last.victim {
        _ if harm == 0 => None,
        Some(_) if last.is_fatal() && last.is_at_sea() => Some("the ship was seen to go down.".into()),
        Some(_) if last.is_fatal() => Some("it has ceased to exist.".into()),
        Some(_) if last.stock_burnt(view).is_some() => {
            let burnt = all().filter_map(|raid| raid.stock_burnt(view));
            let spared = burnt.fold(100, |left, percent| left * (100 - u32::from(percent)) / 100);
            Some(format!("the fires have taken {}% of its stock.", 100 - spared))
        }
        Some(_) => Some(format!("it has lost {harm}% of its strength.")),
        None if last.closes_place(view) => Some(format!("with {}% of it wrecked, it can serve nobody.", last.damage)),
        None => Some(format!("the damage is put at {}%.", last.damage)),
    };
    let civilians = all().fold(DeadAndWounded::default(), |sum, raid| sum.plus(raid.strike.civilians));
    let civilian_losses = if civilians.total() == 0 {
        None
    } else if ours {
        Some(format!("the townspeople count {}, and there will be protests abroad.", casualties(civilians)))
    } else {
        Some(format!("rescue parties count {} among the townspeople.", casualties(civilians)))
    };
    let pages = match raids {
        [_] => format!("(Page {page}.)"),
        _ => {
            let numbers = raids.iter().map(|(_, page)| page.to_string()).collect();
            format!("(Pages {}.)", words::list(numbers))
        }
    };

    let worth = last.victim.as_ref().map_or(200, |unit| unit.kind.cost.clamp(100, 600));
    let stakes = if last.is_fatal() || last.closes_place(view) || last.stock_burnt(view).is_some() { 50 } else { 0 };
    Some(NewsStory {
        importance: 20 + harm * worth / 250 + stakes + civilians.dead.min(40),
        headline: headline(view, last, harm, stopped > 0, wording),
        is_good_news: Some(ours == (harm > 0)),
        paragraphs: vec![
            paragraph([Some(opening), help, Some(fire), price]),
            paragraph([result, civilian_losses, Some(pages)]),
        ],
    })
}
