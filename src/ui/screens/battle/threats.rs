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
    for (enemy, hex) in view.units_on_map(view.side().enemy()).filter(|(enemy, _)| enemy.embarked.is_none()) {
        let fresh = Unit { moved: false, mounted: false, ..enemy.clone() };
        let class = view.rules().class(enemy.kind.class);
        let starts =
            |&kind: &Target| enemy.kind.attack.against(kind) > 0 && !only_replies(view.rules(), &enemy.kind, kind);
        if !kinds.iter().any(starts) {
            continue;
        }
        let reach = Reach::of(view, &fresh);
        let mobile = !class.fires_before_moving && !enemy.kind.has(Trait::FiresBeforeMoving);
        let posts = reach.destinations().iter().copied().filter(|&to| mobile && !reach.rides_to(to)).chain([hex]);
        let covered: BTreeSet<Hex> =
            posts.flat_map(|post| view.size().within(post, combat::reach(&fresh, layer))).collect();
        for hex in covered {
            threats.entry(hex).and_modify(|count: &mut u8| *count = count.saturating_add(1)).or_insert(1);
        }
    }
    threats
}
