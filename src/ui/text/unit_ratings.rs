//! A unit's attack, defence, movement and range in the side panel, alone or beside its target's.

use crate::content::schema::{Layer, Target};
use crate::game::{Unit, View};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;

/// Two lines: the headings, and the figures under them. The unit's third attack is the one that it has most use for.
pub fn write(page: &mut Page, view: &View, unit: &Unit) {
    let kind = unit.stats();
    let attack = &kind.attack;
    let third = if attack.naval > attack.soft.max(attack.hard).max(attack.air) {
        ("nav", attack.naval)
    } else {
        ("air", attack.air)
    };
    let defence = if unit.layer() == Layer::Air { kind.defence.air } else { kind.defence.ground };
    let mut ratings = vec![
        ("sft", attack.soft),
        ("hrd", attack.hard),
        third,
        ("def", defence),
        ("mov", kind.movement),
        ("rng", kind.range.max(1)),
    ];
    if ratings[1..3].iter().any(|&(_, value)| value == 0) {
        let arms = view.scenario.arms_in_use();
        ratings.retain(|&(heading, _)| (heading != "hrd" || arms.hard_targets) && (heading != "air" || arms.aircraft));
    }
    page.row(Row::new().faint(ratings.iter().map(|(heading, _)| format!("{heading:>4}")).collect::<String>()));
    page.row(Row::new().text(ratings.iter().map(|(_, value)| format!("{value:>4}")).collect::<String>()));
}

/// The ratings that each of two units would use against the other, before any modifier.
fn against(unit: &Unit, other: &Unit) -> [u8; 4] {
    let kind = unit.stats();
    let other_kind = other.stats();
    let defence = if other_kind.target == Target::Air { kind.defence.air } else { kind.defence.ground };
    [kind.attack.against(other_kind.target), defence, kind.movement, kind.range.max(1)]
}

/// Two lines: the headings, and under each the attacker's figure and then the target's.
pub fn write_comparison(page: &mut Page, attacker: &Unit, target: &Unit) {
    let mut headings = Row::new();
    let mut figures = Row::new();
    let pairs = against(attacker, target).into_iter().zip(against(target, attacker));
    for (heading, (ours, theirs)) in ["attack", "def.", "move", "range"].into_iter().zip(pairs) {
        let colour = if ours > theirs {
            theme::GOOD
        } else if ours < theirs {
            theme::BAD
        } else {
            theme::TEXT
        };
        headings = headings.faint(format!("{heading:>6}"));
        figures = figures.coloured(format!("{:>6}", format!("{ours}v{theirs}")), colour);
    }
    page.row(headings);
    page.row(figures);
}
