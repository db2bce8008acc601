//! Which kinds of unit a game has at all, so that screens can leave out what concerns only the others.

use std::collections::BTreeSet;

use super::schema::{Class, Domain, Target, Trait};
use super::{Scenario, UnitType};

#[derive(Clone, Debug, Default)]
pub struct ArmsInUse {
    pub aircraft: bool,
    pub ships: bool,
    pub hard_targets: bool,
    pub fuel: bool,
    pub paratroops: bool,
    pub classes: BTreeSet<Class>,
}

impl ArmsInUse {
    pub fn of<'a>(kinds: impl IntoIterator<Item = &'a std::sync::Arc<UnitType>>) -> Self {
        let mut arms = Self::default();
        for kind in kinds {
            arms.aircraft |= kind.class.domain() == Domain::Air || kind.target == Target::Air;
            arms.ships |= kind.class.domain() == Domain::Sea || kind.target == Target::Naval;
            arms.hard_targets |= kind.target == Target::Hard;
            arms.fuel |= kind.fuel > 0;
            arms.paratroops |= kind.has(Trait::Paradrop);
            arms.classes.insert(kind.class);
        }
        arms
    }

    pub fn has_target(&self, target: Target) -> bool {
        match target {
            Target::Soft => true,
            Target::Hard => self.hard_targets,
            Target::Air => self.aircraft,
            Target::Naval => self.ships,
        }
    }
}

impl Scenario {
    /// What the listed types of the nations at war come to, with any others that the scenario sets out.
    pub fn arms_in_use(&self) -> ArmsInUse {
        let listed = self
            .catalog
            .listed_types()
            .filter(|kind| kind.sold_to.is_some_and(|nation| self.side_of(nation).is_some()));
        let placed =
            self.placements.iter().flat_map(|unit| [Some(&unit.kind), unit.transport.as_ref(), unit.embarked.as_ref()]);
        let pools = self.sides.values().flat_map(|side| [&side.sea_transports, &side.air_transports]).flatten();
        let offered = super::Side::BOTH.into_iter().filter_map(|side| self.sales_list(side)).flatten();
        let named = pools.map(|pool| &pool.kind).chain(offered).filter_map(|id| self.catalog.unit_type(id.as_str()));
        ArmsInUse::of(listed.chain(placed.flatten()).chain(named))
    }
}
