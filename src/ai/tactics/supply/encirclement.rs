//! Cutting the enemy's supply, as far as its paths can be guessed from what is in sight.

use crate::ai::analysis::overview::BattleOverview;
use crate::ai::analysis::role::{TacticalRole, speed};
use crate::ai::analysis::supply::{is_hub, troops_on};
use crate::ai::analysis::weights;
use crate::content::schema::Class;
use crate::game::Unit;
use crate::game::rules::logistics;
use crate::grid::{Hex, Paths};
use crate::sort::StableSort;

/// An enemy that is not yet encircled.
struct EncirclementTarget<'a> {
    enemy: &'a Unit,
    hex: Hex,
    /// One way out. A move can encircle the enemy only if it blocks this path.
    escape_path: Vec<Hex>,
    /// The path to one of the enemy's headquarters or stores, if one is in sight.
    supply_line: Vec<Hex>,
}

pub struct Encirclement<'a> {
    overview: &'a BattleOverview<'a>,
    unit: &'a Unit,
    targets: Vec<EncirclementTarget<'a>>,
}

impl<'a> Encirclement<'a> {
    pub fn around(overview: &'a BattleOverview, unit: &'a Unit, here: Hex) -> Self {
        let view = overview.view;
        let mut encirclement = Self { overview, unit, targets: Vec::new() };
        let horizon = u32::from(speed(unit)) + weights::POCKET_RADIUS;
        let mut near: Vec<_> = overview.enemy_troops().filter(|(_, hex)| hex.distance(here) <= horizon).collect();
        near.stable_sort_by_key(|(_, hex)| hex.distance(here));
        for (enemy, hex) in near.into_iter().take(weights::ENCIRCLEMENT_TARGETS) {
            let Some(escape_path) = encirclement.escape_path(hex, None) else { continue };
            let supplier = if enemy.kind.is(Class::Headquarters) { Class::Store } else { Class::Headquarters };
            let hubs = overview.enemy_troops().filter(|(hub, _)| hub.kind.is(supplier) && !enemy.kind.is(Class::Store));
            let line = hubs.min_by_key(|(_, at)| at.distance(hex)).and_then(|(hub, at)| {
                encirclement.open_paths(hex, logistics::bands(view, hub).extended.into(), None).path_to(at)
            });
            encirclement.targets.push(EncirclementTarget {
                enemy,
                hex,
                escape_path,
                supply_line: line.unwrap_or_default(),
            });
        }
        encirclement
    }

    /// The paths that are open to the enemy if the unit stands on `position`. With `None`, the unit is ignored.
    fn open_paths(&self, from: Hex, hexes: u32, position: Option<Hex>) -> Paths {
        let view = self.overview.view;
        let side = self.overview.side;
        let guards = |hex| position == Some(hex) || troops_on(view, side, hex).any(|friend| friend.id != self.unit.id);
        Paths::search(view.size(), &[from], hexes, |step| {
            let manned = troops_on(view, side.enemy(), step.to).next().is_some();
            let open = || view.holder(step.to) == Some(side.enemy()) && !step.to.within(1).any(guards);
            (manned || open()).then_some(1)
        })
    }

    /// A path from an enemy's hex to open ground.
    fn escape_path(&self, from: Hex, position: Option<Hex>) -> Option<Vec<Hex>> {
        let paths = self.open_paths(from, weights::POCKET_RADIUS, position);
        paths.path_to(*paths.reached().last().filter(|&&hex| paths.cost(hex) == Some(weights::POCKET_RADIUS))?)
    }

    pub fn worth(&self, hex: Hex) -> f64 {
        let view = self.overview.view;
        let enemy = self.overview.side.enemy();
        let closes =
            |path: &[Hex]| path.iter().any(|&on| on.distance(hex) <= 1 && troops_on(view, enemy, on).next().is_none());
        let harm = |target: &EncirclementTarget| {
            let is_encircled = closes(&target.escape_path) && self.escape_path(target.hex, Some(hex)).is_none();
            let share =
                if is_encircled { weights::POCKET } else { f64::from(closes(&target.supply_line)) * weights::CUT };
            share * self.overview.worth(target.enemy)
        };
        self.targets.iter().map(harm).sum()
    }
}

/// The enemy's headquarters and stores that the unit could soon reach, and that have no unit of the line beside them.
pub(super) fn unguarded_hubs(overview: &BattleOverview, unit: &Unit, from: Hex) -> impl Iterator<Item = Hex> {
    let guarded = |hex: Hex| {
        overview.enemy_troops().any(|(guard, at)| at.distance(hex) <= 1 && TacticalRole::of(guard).is_line())
    };
    let near = move |hex: Hex| hex.distance(from) <= u32::from(speed(unit)) * weights::UNSUPPLIED_MOVES;
    let hubs =
        overview.enemy_troops().filter(|(enemy, _)| is_hub(overview.view, enemy) && overview.would_attack(unit, enemy));
    hubs.map(|(_, hex)| hex).filter(move |&hex| near(hex) && !guarded(hex))
}
