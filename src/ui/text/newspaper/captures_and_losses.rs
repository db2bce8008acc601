//! Stories of lasting results: places taken, ships sunk, surrenders, landings, and the end of the battle.

use super::facts::{CaptureFact, LossFact, NewsFact, NewsUnit};
use super::prose::{
    WordingPicker, class_noun, locality, mention, mention_all, number, paragraph, roughly, whereabouts,
};
use super::{NewsStory, NewspaperIssue};
use crate::content::schema::{Domain, Grade};
use crate::game::{Fate, Outcome, Side, View};
use crate::ui::text::strikes::StrikeSummary;
use crate::ui::text::words::{self, adjective};

pub fn stories(view: &View, issue: &NewspaperIssue) -> Vec<NewsStory> {
    let mut stories = Vec::new();
    for (index, fact) in issue.facts().enumerate() {
        let wording = WordingPicker::new(issue.turn, index);
        stories.extend(match fact {
            NewsFact::Capture(capture) if capture.objectives.is_some() => {
                Some(objective_captured(view, capture, wording))
            }
            NewsFact::Loss(loss) if loss.unit.domain() == Domain::Sea => sinking(view, issue, loss, wording),
            NewsFact::End(outcome) => Some(ending(view, *outcome)),
            _ => None,
        });
    }
    for side in Side::BOTH {
        let wording = WordingPicker::new(issue.turn, side as usize);
        stories.extend(
            [places_captured(view, issue, side, wording), surrenders(view, issue, side, wording)].into_iter().flatten(),
        );
    }
    stories.extend(landings(view, issue).into_iter().chain(drownings(issue)));
    stories
}

fn objective_captured(view: &View, capture: &CaptureFact, wording: WordingPicker) -> NewsStory {
    let place = words::place(view, capture.hex);
    let ours = capture.side == view.side();
    let headline = match (ours, capture.regained) {
        (true, true) => wording.pick([format!("{place} retaken"), format!("{place} is free again")]),
        (true, false) => {
            wording.pick([format!("{place} is ours"), format!("Our flag over {place}"), format!("{place} taken")])
        }
        (false, true) => format!("Enemy back in {place}"),
        (false, false) => {
            wording.pick([format!("{place} falls"), format!("{place} is lost"), format!("Enemy enters {place}")])
        }
    };
    let who = match &capture.by {
        Some(unit) => mention(view, unit),
        None => format!("{} troops", adjective(view, capture.nation)),
    };
    let sentence = if ours {
        wording.pick([format!("{who} entered {place} today."), format!("{place} fell today to {who}.")])
    } else {
        wording.pick([
            format!("it is admitted that {who} entered {place} today."),
            format!("headquarters confirms the loss of {place} to {who}."),
        ])
    };
    let held = capture.objectives.unwrap_or(0);
    let total = view.objectives().count();
    let holder = if ours { "we now hold" } else { "the enemy now holds" };
    let score = if held >= total {
        format!("{holder} every objective.")
    } else {
        format!("{holder} {} of the {} objectives.", number(held), number(total))
    };
    NewsStory {
        importance: 150 + held as u32,
        headline,
        is_good_news: Some(ours),
        paragraphs: vec![paragraph([Some(sentence), Some(score)])],
    }
}

/// The story of the places other than objectives that one side took.
fn places_captured(view: &View, issue: &NewspaperIssue, side: Side, wording: WordingPicker) -> Option<NewsStory> {
    let taken = issue.facts().filter_map(|fact| match fact {
        NewsFact::Capture(capture) if capture.side == side && capture.objectives.is_none() => Some(capture),
        _ => None,
    });
    let first = taken.clone().next()?;
    let ours = side == view.side();
    let places: Vec<String> = taken.map(|capture| words::place(view, capture.hex)).collect();
    let headline = match (&places[..], ours) {
        ([place], true) => format!("{place} {}", if first.regained { "regained" } else { "occupied" }),
        ([place], false) => format!("{place} given up"),
        (_, true) => wording.pick(["The advance goes on", "Town after town"]).into(),
        (_, false) => wording.pick(["The enemy presses on", "More ground is lost"]).into(),
    };
    let who = match &first.by {
        Some(unit) if places.len() == 1 => mention(view, unit),
        _ => format!("{} troops", adjective(view, first.nation)),
    };
    let importance = 30 + 15 * places.len().min(6) as u32;
    let sentence = format!("{who} {} {}.", wording.pick(["marched into", "took possession of"]), words::list(places));
    Some(NewsStory { importance, headline, is_good_news: Some(ours), paragraphs: vec![paragraph([Some(sentence)])] })
}

/// Returns `None` for a ship that a strike sank, since the strike has its own story.
fn sinking(
    view: &View,
    issue: &NewspaperIssue,
    LossFact { unit: unit_info, hex, .. }: &LossFact,
    wording: WordingPicker,
) -> Option<NewsStory> {
    let sank_it = |strike: &StrikeSummary| {
        strike.is_fatal() && strike.victim.as_ref().is_some_and(|victim| victim.id == unit_info.id)
    };
    if issue.strikes().any(sank_it) {
        return None;
    }
    let last_fight = issue.facts().filter_map(|fact| match fact {
        NewsFact::Fight(fight) if fight.involves(unit_info) => {
            fight.attacker.iter().chain([&fight.defender]).find(|other| other.id != unit_info.id)
        }
        _ => None,
    });
    let ours = unit_info.side == view.side();
    let ship = mention(view, unit_info);
    let there = hex.map_or("at sea".into(), |hex| whereabouts(view, hex));
    let end = match last_fight.last().map(|foe| mention(view, foe)) {
        Some(foe) => wording.pick([
            format!("{ship} went down {there} under the fire of {foe}."),
            format!("{foe} sent {ship} to the bottom {there}."),
        ]),
        None => format!("{ship} foundered {there}."),
    };
    let next_of_kin = ours.then(|| "the next of kin have been informed.".into());
    let headline = format!("{} {}", unit_info.name, if ours { "lost" } else { "sunk" });
    Some(NewsStory {
        importance: 60 + unit_info.cost.min(600) / 4,
        headline,
        is_good_news: Some(!ours),
        paragraphs: vec![paragraph([Some(end), next_of_kin])],
    })
}

fn surrenders(view: &View, issue: &NewspaperIssue, side: Side, wording: WordingPicker) -> Option<NewsStory> {
    let losses = issue.facts().filter_map(|fact| match fact {
        NewsFact::Loss(loss) if loss.fate == Fate::Surrendered && loss.unit.side == side => Some(loss),
        _ => None,
    });
    let first = losses.clone().next()?;
    let ours = side == view.side();
    let men = losses.clone().map(|loss| loss.unit.men).sum();
    let there = first.hex.map_or(String::new(), |hex| locality(view, hex));
    let wordings = if ours { ["Surrender", "The end comes"] } else { ["White flags", "Prisoners taken"] };
    let headline = format!("{} {there}", wording.pick(wordings));
    let why = if first.cut_off { "cut off from all supply" } else { "with no way out" };
    let sentence = format!("{why}, {} surrendered.", mention_all(view, losses.clone().map(|loss| &loss.unit), 3));
    let fate = if ours { "go into captivity" } else { "are in our hands" };
    let prisoners = (men > 0).then(|| format!("{} men {fate}.", roughly(men)));
    let importance = 60 + 20 * losses.count().min(6) as u32;
    Some(NewsStory {
        importance,
        headline,
        is_good_news: Some(!ours),
        paragraphs: vec![paragraph([Some(sentence), prisoners])],
    })
}

/// A side hears only of its own landings.
fn landings(view: &View, issue: &NewspaperIssue) -> Option<NewsStory> {
    let landed = issue.facts().filter_map(|fact| match fact {
        NewsFact::Landing { actor: unit_info, hex, jumped } => Some((unit_info, *hex, *jumped)),
        _ => None,
    });
    let (first, hex, _) = landed.clone().next()?;
    let by_air = landed.clone().all(|(.., jumped)| jumped);
    let actors: Vec<&NewsUnit> = landed.map(|(unit_info, ..)| unit_info).collect();
    let headline = format!("{} {}", if by_air { "Parachutes" } else { "Troops land" }, locality(view, hex));
    let who = if actors.len() > 1 { mention_all(view, actors.iter().copied(), 3) } else { mention(view, first) };
    let sentence = format!("{who} {}, {}.", if by_air { "dropped" } else { "landed" }, whereabouts(view, hex));
    let men: u32 = actors.iter().map(|unit_info| unit_info.men).sum();
    let strength = (men > 0 && actors.len() > 1)
        .then(|| format!("they are {} men, the first of them {}.", roughly(men), class_noun(view, first.class)));
    let importance = 40 + 10 * actors.len().min(10) as u32;
    Some(NewsStory {
        importance,
        headline,
        is_good_news: Some(true),
        paragraphs: vec![paragraph([Some(sentence), strength])],
    })
}

/// The troops that were lost aboard ships.
fn drownings(issue: &NewspaperIssue) -> Option<NewsStory> {
    let lost = issue.facts().map(|fact| match fact {
        NewsFact::Drowning(men) => *men,
        NewsFact::Loss(LossFact { unit: unit_info, hex: None, fate: Fate::Destroyed, .. }) => unit_info.men,
        _ => 0,
    });
    let men: u32 = lost.sum();
    if men == 0 {
        return None;
    }
    let text = format!(
        "{} soldiers were killed or hurt aboard the transports before they could reach the shore.",
        roughly(men)
    );
    Some(NewsStory {
        importance: 50 + men.min(1500) / 15,
        headline: "Troops lost at sea".into(),
        is_good_news: Some(false),
        paragraphs: vec![paragraph([Some(text)])],
    })
}

fn ending(view: &View, outcome: Outcome) -> NewsStory {
    let is_good_news = outcome.winner.map(|winner| winner == view.side());
    let (headline, verdict) = match (is_good_news, outcome.grade) {
        (Some(true), Grade::Major) => ("Victory", "the guns are silent, and the day is wholly ours."),
        (Some(true), Grade::Minor) => ("The battle is won", "it was a near thing, but the day is ours."),
        (Some(false), Grade::Minor) => ("The battle is lost", "the day has gone against us, though not by much."),
        (Some(false), Grade::Major) => ("Defeat", "there is no softening the news: we are beaten."),
        (None, _) => ("The guns fall silent", "neither side can claim the day."),
    };
    let paragraphs = vec![paragraph([Some(verdict.into()), Some(words::outcome_cause(view, outcome))])];
    NewsStory { importance: u32::MAX, headline: headline.into(), is_good_news, paragraphs }
}
