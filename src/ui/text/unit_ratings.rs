//! A unit's attack, defence, movement and range in the side panel, alone or beside its target's.

use crate::content::schema::{Layer, Target};
use crate::game::Unit;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme;

/// The height of either table.
pub const LINES: usize = 2;

/// Two lines: the headings, and the figures under them. The unit's third attack is the one that it has most use for.
pub fn write(page: &mut Page, unit: &Unit) {
    let kind = unit.stats();
    let attack = &kind.attack;
    let third = if attack.naval > attack.soft.max(attack.hard).max(attack.air) {
        ("nav", attack.naval)
    } else {
        ("air", attack.air)
    };
    let defence = if unit.layer() == Layer::Air { kind.defence.air } else { kind.defence.ground };
    let attacks = [("sft", attack.soft), ("hrd", attack.hard), third];
    let mut headings = String::new();
    let mut figures = String::new();
    for (heading, value) in attacks {
        // An attack that it lacks leaves a gap, so that the other columns stay in place.
        headings += &format!("{:>4}", if value > 0 { heading } else { "" });
        figures += &if value > 0 { format!("{value:>4}") } else { " ".repeat(4) };
    }
    page.row(Row::new().faint(headings + " def mov rng"));
    page.row(Row::new().text(format!("{figures}{defence:>4}{:>4}{:>4}", kind.movement, kind.range.max(1))));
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
