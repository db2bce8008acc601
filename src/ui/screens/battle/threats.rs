//! Where spotted enemies can reach.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::schema::{Layer, Target, Trait};
use crate::game::rules::classic::combat;
use crate::game::rules::classic::movement::Reach;
use crate::game::{Unit, View};
use crate::grid::Hex;
use crate::ui::text::ratings::only_replies;

/// How many spotted enemies could attack a unit of this layer on each hex in their next turn.
pub fn against(view: &View, layer: Layer) -> BTreeMap<Hex, u8> {
    let kinds: &[Target] =
        if layer == Layer::Air { &[Target::Air] } else { &[Target::Soft, Target::Hard, Target::Naval] };
    let mut threats = BTreeMap::new();
    for (enemy, hex) in view.units_on_map(view.side().enemy()) {
        if enemy.embarked.is_some() {
            continue;
        }
        let fresh = Unit { moved: false, mounted: false, ..enemy.clone() };
        let class = view.rules().class(enemy.kind.class);
        let can_attack =
            |&kind: &Target| enemy.kind.attack.against(kind) > 0 && !only_replies(view.rules(), &enemy.kind, kind);
        if !kinds.iter().any(can_attack) {
            continue;
        }
        let reach = Reach::of(view, &fresh);
        let fires_after_moving = !class.fires_before_moving && !enemy.kind.has(Trait::FiresBeforeMoving);
        let destinations = reach.destinations().iter().copied();
        let firing_hexes = destinations.filter(|&to| fires_after_moving && !reach.rides_to(to)).chain([hex]);
        let range = combat::reach(&fresh, layer);
        let covered: BTreeSet<Hex> = firing_hexes.flat_map(|from| view.size().within(from, range)).collect();
        for hex in covered {
            let count: &mut u8 = threats.entry(hex).or_default();
            *count = count.saturating_add(1);
        }
    }
    threats
}
