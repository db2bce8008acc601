//! Stories of what changed for good: places taken, ships sunk, surrenders, landings, and the end of the battle.

use super::facts::{Actor, Capture, Fact, Loss};
use super::prose::{Pen, arm, locality, mention, number, paragraph, roll_call, roughly, whereabouts};
use super::{Issue, Story};
use crate::content::schema::{Domain, Grade};
use crate::game::{Fate, Outcome, Side, View};
use crate::ui::words::{self, adjective};

pub fn stories(view: &View, issue: &Issue) -> Vec<Story> {
    let mut stories = Vec::new();
    for (index, fact) in issue.facts().enumerate() {
        let pen = Pen::new(issue.turn, index);
        stories.extend(match fact {
            Fact::Capture(capture) if capture.objectives.is_some() => Some(objective(view, capture, pen)),
            Fact::Loss(loss) if loss.actor.domain() == Domain::Sea => sinking(view, issue, loss, pen),
            Fact::End(outcome) => Some(ending(view, *outcome)),
            _ => None,
        });
    }
    for side in Side::BOTH {
        let pen = Pen::new(issue.turn, side as usize);
        stories.extend([advance(view, issue, side, pen), surrenders(view, issue, side, pen)].into_iter().flatten());
    }
    stories.extend(landings(view, issue).into_iter().chain(drownings(issue)));
    stories
}

fn objective(view: &View, capture: &Capture, pen: Pen) -> Story {
    let (place, ours) = (words::place(view, capture.hex), capture.side == view.side());
    let headline = match (ours, capture.regained) {
        (true, true) => pen.pick([format!("{place} retaken"), format!("{place} is free again")]),
        (true, false) => {
            pen.pick([format!("{place} is ours"), format!("Our flag over {place}"), format!("{place} taken")])
        }
        (false, true) => format!("Enemy back in {place}"),
        (false, false) => {
            pen.pick([format!("{place} falls"), format!("{place} is lost"), format!("Enemy enters {place}")])
        }
    };
    let who = capture.by.as_ref().map_or(format!("{} troops", adjective(view, capture.nation)), |it| mention(view, it));
    let deed = match ours {
        true => pen.pick([format!("{who} entered {place} today."), format!("{place} fell today to {who}.")]),
        false => pen.pick([
            format!("it is admitted that {who} entered {place} today."),
            format!("headquarters confirms the loss of {place} to {who}."),
        ]),
    };
    let (held, total) = (capture.objectives.unwrap_or(0), view.objectives().count());
    let holder = if ours { "we now hold" } else { "the enemy now holds" };
    let score = match total - held.min(total) {
        0 => format!("{holder} every objective."),
        _ => format!("{holder} {} of the {} objectives.", number(held), number(total)),
    };
    Story {
        weight: 150 + held as u32,
        headline,
        cheer: Some(ours),
        paragraphs: vec![paragraph([Some(deed), Some(score)])],
    }
}

/// The lesser places that one side took.
fn advance(view: &View, issue: &Issue, side: Side, pen: Pen) -> Option<Story> {
    let taken = issue.facts().filter_map(|fact| match fact {
        Fact::Capture(capture) if capture.side == side && capture.objectives.is_none() => Some(capture),
        _ => None,
    });
    let (first, ours) = (taken.clone().next()?, side == view.side());
    let places: Vec<String> = taken.map(|capture| words::place(view, capture.hex)).collect();
    let headline = match (&places[..], ours) {
        ([place], true) => format!("{place} {}", if first.regained { "regained" } else { "occupied" }),
        ([place], false) => format!("{place} given up"),
        (_, true) => pen.pick(["The advance goes on", "Town after town"]).into(),
        (_, false) => pen.pick(["The enemy presses on", "More ground is lost"]).into(),
    };
    let troops = format!("{} troops", adjective(view, first.nation));
    let who = first.by.as_ref().filter(|_| places.len() == 1).map_or(troops, |actor| mention(view, actor));
    let weight = 30 + 15 * places.len().min(6) as u32;
    let deed = format!("{who} {} {}.", pen.pick(["marched into", "took possession of"]), words::list(places));
    Some(Story { weight, headline, cheer: Some(ours), paragraphs: vec![paragraph([Some(deed)])] })
}

/// `None` for a ship that a strike sank, which is that story's to tell.
fn sinking(view: &View, issue: &Issue, Loss { actor, hex, .. }: &Loss, pen: Pen) -> Option<Story> {
    if issue.strikes().any(|it| it.is_fatal() && it.victim.as_ref().is_some_and(|victim| victim.id == actor.id)) {
        return None;
    }
    let last_fight = issue.facts().filter_map(|fact| match fact {
        Fact::Clash(clash) if clash.involves(actor) => {
            clash.attacker.iter().chain([&clash.defender]).find(|it| it.id != actor.id)
        }
        _ => None,
    });
    let (ours, ship) = (actor.side == view.side(), mention(view, actor));
    let there = hex.map_or("at sea".into(), |hex| whereabouts(view, hex));
    let end = match last_fight.last().map(|foe| mention(view, foe)) {
        Some(foe) => pen.pick([
            format!("{ship} went down {there} under the fire of {foe}."),
            format!("{foe} sent {ship} to the bottom {there}."),
        ]),
        None => format!("{ship} foundered {there}."),
    };
    let kin = ours.then(|| "the next of kin have been informed.".into());
    let headline = format!("{} {}", actor.name, if ours { "lost" } else { "sunk" });
    Some(Story {
        weight: 60 + actor.cost.min(600) / 4,
        headline,
        cheer: Some(!ours),
        paragraphs: vec![paragraph([Some(end), kin])],
    })
}

fn surrenders(view: &View, issue: &Issue, side: Side, pen: Pen) -> Option<Story> {
    let losses = issue.facts().filter_map(|fact| match fact {
        Fact::Loss(loss) if loss.fate == Fate::Surrendered && loss.actor.side == side => Some(loss),
        _ => None,
    });
    let (first, ours) = (losses.clone().next()?, side == view.side());
    let men = losses.clone().map(|loss| loss.actor.men).sum();
    let there = first.hex.map_or(String::new(), |hex| locality(view, hex));
    let headline = match ours {
        true => format!("{} {there}", pen.pick(["Surrender", "The end comes"])),
        false => format!("{} {there}", pen.pick(["White flags", "Prisoners taken"])),
    };
    let why = if first.cut_off { "cut off from all supply" } else { "with no way out" };
    let deed = format!("{why}, {} surrendered.", roll_call(view, losses.clone().map(|loss| &loss.actor), 3));
    let bag = (men > 0)
        .then(|| format!("{} men {}.", roughly(men), if ours { "go into captivity" } else { "are in our hands" }));
    let weight = 60 + 20 * losses.count().min(6) as u32;
    Some(Story { weight, headline, cheer: Some(!ours), paragraphs: vec![paragraph([Some(deed), bag])] })
}

/// A side hears only of its own landings.
fn landings(view: &View, issue: &Issue) -> Option<Story> {
    let landed = issue.facts().filter_map(|fact| match fact {
        Fact::Landing { actor, hex, jumped } => Some((actor, *hex, *jumped)),
        _ => None,
    });
    let (first, hex, _) = landed.clone().next()?;
    let by_air = landed.clone().all(|(.., jumped)| jumped);
    let actors: Vec<&Actor> = landed.map(|(actor, ..)| actor).collect();
    let headline = format!("{} {}", if by_air { "Parachutes" } else { "Troops land" }, locality(view, hex));
    let who = if actors.len() > 1 { roll_call(view, actors.iter().copied(), 3) } else { mention(view, first) };
    let deed = format!("{who} {}, {}.", if by_air { "dropped" } else { "landed" }, whereabouts(view, hex));
    let men: u32 = actors.iter().map(|actor| actor.men).sum();
    let strength = (men > 0 && actors.len() > 1)
        .then(|| format!("they are {} men, the first of them {}.", roughly(men), arm(first.class)));
    let weight = 40 + 10 * actors.len().min(10) as u32;
    Some(Story { weight, headline, cheer: Some(true), paragraphs: vec![paragraph([Some(deed), strength])] })
}

/// The troops that were lost aboard ships.
fn drownings(issue: &Issue) -> Option<Story> {
    let lost = issue.facts().map(|fact| match fact {
        Fact::Drowning(men) => *men,
        Fact::Loss(Loss { actor, hex: None, fate: Fate::Destroyed, .. }) => actor.men,
        _ => 0,
    });
    let men = Some(lost.sum::<u32>()).filter(|&men| men > 0)?;
    let text = format!(
        "{} soldiers were killed or hurt aboard the transports before they could reach the shore.",
        roughly(men)
    );
    Some(Story {
        weight: 50 + men.min(1500) / 15,
        headline: "Troops lost at sea".into(),
        cheer: Some(false),
        paragraphs: vec![paragraph([Some(text)])],
    })
}

fn ending(view: &View, outcome: Outcome) -> Story {
    let cheer = outcome.winner.map(|winner| winner == view.side());
    let (headline, verdict) = match (cheer, outcome.grade) {
        (Some(true), Grade::Major) => ("Victory", "the guns are silent, and the day is wholly ours."),
        (Some(true), Grade::Minor) => ("The battle is won", "it was a near thing, but the day is ours."),
        (Some(false), Grade::Minor) => ("The battle is lost", "the day has gone against us, though not by much."),
        (Some(false), Grade::Major) => ("Defeat", "there is no softening the news: we are beaten."),
        (None, _) => ("The guns fall silent", "neither side can claim the day."),
    };
    let paragraphs = vec![paragraph([Some(verdict.into()), Some(words::cause(view, outcome))])];
    Story { weight: u32::MAX, headline: headline.into(), cheer, paragraphs }
}
