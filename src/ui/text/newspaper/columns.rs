//! The newspaper's regular columns: the weather, casualties, short items, and a story for a quiet day.

use indexmap::IndexSet;

use super::facts::NewsFact;
use super::prose::{WordingPicker, mention, mention_all, number, paragraph};
use super::{NewsStory, NewspaperIssue, WarStatus};
use crate::content::schema::{Ground, Sky, Stance};
use crate::game::{Fate, Side, View};
use crate::ui::kit::page::{Page, Row};

use crate::ui::kit::theme;
use crate::ui::text::words;

const MAX_BRIEFS: usize = 8;

/// The lead story of an issue that has no other news.
pub fn quiet_day(view: &View, issue: &NewspaperIssue, closing: &WarStatus) -> NewsStory {
    let wording = WordingPicker::new(issue.turn, 0);
    let us = view.side();
    let attacking = view.scenario.side(us).stance == Stance::Attack;
    let (headline, mood) = match issue.turn.0 {
        1 if attacking => ("The hour has come", "the orders are written, and the army waits only for the word."),
        1 => ("We stand to arms", "all leave is stopped. The enemy is expected hourly."),
        _ => wording.pick([
            ("All quiet", "the communiqué has nothing to add to yesterday's."),
            ("A lull on the front", "no shot was heard. The men slept, and wrote home."),
            ("An uneasy calm", "our correspondent heard engines, and saw nothing."),
        ]),
    };
    let held = closing.objectives[us];
    let total = view.objectives().count();
    let score = match (held, total) {
        (_, 0) => None,
        (0, 1) => Some("the objective is not in our hands.".into()),
        (_, 1) => Some("we hold the objective.".into()),
        (0, _) => Some(format!("we hold none of the {} objectives.", number(total))),
        _ => Some(format!("we hold {} of the {} objectives.", number(held), number(total))),
    };
    NewsStory::column(headline, vec![paragraph([Some(mood.into()), score])])
}

pub fn weather(view: &View, issue: &NewspaperIssue, before: Option<&NewspaperIssue>) -> NewsStory {
    let wording = WordingPicker::new(issue.turn, 0);
    let now = issue.weather;
    let then = before.map(|before| before.weather);
    let turned = then.is_some_and(|then| then.sky != now.sky);
    let sky = match (now.sky, turned) {
        (sky, _) if !view.scenario.arms_in_use().aircraft => sky_without_aircraft(sky),
        (Sky::Clear, true) => "the cloud has lifted, and the airmen are out again.",
        (Sky::Clear, false) => wording.pick([
            "fine and clear: good flying weather.",
            "not a cloud; look upward.",
            "fair, with a long view.",
        ]),
        (Sky::Overcast, _) => {
            wording.pick(["a low grey ceiling blinds the air patrols.", "dull and overcast. Pilots see little."])
        }
        (Sky::Rain, true) => "rain has set in, and put an end to most flying.",
        (Sky::Rain, false) => wording.pick(["still it rains.", "rain again, and little seen of the enemy."]),
        (Sky::Snow, true) => "snow is falling, and the airfields are quiet.",
        (Sky::Snow, false) => wording.pick(["more snow.", "the snow goes on, and hides both armies."]),
    };
    let ground = match (now.ground, then.is_some_and(|then| then.ground != now.ground)) {
        (Ground::Dry, true) => Some("the ground has dried out."),
        (Ground::Dry, false) => None,
        (Ground::Muddy, _) => Some("off the roads the mud is up to the axles."),
        (Ground::Frozen, _) => Some("the ground is iron hard, and the rivers will bear."),
    };
    let text = paragraph([Some(sky.into()), ground.map(String::from), Some(format!("outlook: {}.", issue.outlook))]);
    NewsStory::column("The weather", vec![text])
}

fn sky_without_aircraft(sky: Sky) -> &'static str {
    match sky {
        Sky::Clear => "fair, with a long view.",
        Sky::Overcast => "dull and overcast.",
        Sky::Rain => "rain, and little seen of the enemy.",
        Sky::Snow => "snow, which hides both armies.",
    }
}

pub fn briefs(view: &View, issue: &NewspaperIssue) -> Option<NewsStory> {
    let items = issue.facts().filter_map(|fact| match fact {
        NewsFact::Brief(text) => Some(text.clone()),
        NewsFact::Loss(loss) if loss.fate == Fate::Crashed => {
            Some(paragraph([Some(format!("{} ran out of fuel and did not return.", mention(view, &loss.unit)))]))
        }
        _ => None,
    });
    let mut seen = Vec::new();
    let mut recruits = IndexSet::new();
    for fact in issue.facts() {
        match fact {
            NewsFact::Sighting(unit_info) => seen.push(unit_info),
            NewsFact::NewUnit(name) => {
                recruits.insert(name.clone());
            }
            _ => {}
        }
    }
    let mut briefs = IndexSet::new();
    if !seen.is_empty() {
        briefs.insert(format!("Our scouts have found {}.", mention_all(view, seen.into_iter(), 6)));
    }
    if !recruits.is_empty() {
        briefs.insert(format!("New to the front: {}.", words::list(recruits.into_iter().collect())));
    }
    briefs.extend(items);
    let left_out = briefs.len().saturating_sub(MAX_BRIEFS);
    let mut paragraphs: Vec<String> = briefs.into_iter().take(MAX_BRIEFS).collect();
    if left_out > 0 {
        paragraphs.push(format!("Space forbids {} more.", number(left_out)));
    }
    (!paragraphs.is_empty()).then(|| NewsStory::column("In brief", paragraphs))
}

/// A table of this turn's casualties and the war's, for both sides.
pub fn write_casualties(page: &mut Page, view: &View, opening: &WarStatus, closing: &WarStatus) {
    let sides = [view.side(), view.side().enemy()];
    let line = |page: &mut Page, label: &str, [ours, theirs]: [u32; 2]| {
        page.pair(label, format!("{:>7}{:>8}", words::thousands(ours), words::thousands(theirs)));
    };
    let men = |standing: &WarStatus, side: Side| standing.casualties[side].military().total();
    page.left_and_right(Row::new(), Row::new().faint("ours  theirs"));
    line(page, "Casualties today", sides.map(|side| men(closing, side).saturating_sub(men(opening, side))));
    line(page, "Since the start", sides.map(|side| men(closing, side)));
    let prisoners = sides.map(|side| closing.casualties[side].prisoners);
    let civilians = sides.map(|side| closing.casualties[side].civilians.total());
    let objectives = sides.map(|side| closing.objectives[side] as u32);
    for (label, figures) in [("Taken prisoner", prisoners), ("Civilians", civilians), ("Objectives held", objectives)] {
        if figures != [0; 2] {
            line(page, label, figures);
        }
    }
    page.wrap("Theirs as far as we have seen.", theme::FAINT, "");
}
