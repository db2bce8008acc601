//! The unit types that the encyclopedia may show.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::content::schema::Id;
use crate::content::{ArmsInUse, Catalog, Scenario, Side, UnitType};
use crate::game::View;
use crate::ui::text::ratings::{self, RatingColumn};

pub struct EquipmentEntries {
    pub catalog: Catalog,
    pub kinds: Vec<Arc<UnitType>>,
    pub arms: ArmsInUse,
    /// The ratings that mean anything for these types.
    pub ratings: Vec<&'static RatingColumn>,
}

impl EquipmentEntries {
    pub fn whole(catalog: Catalog) -> Self {
        let arms = ArmsInUse::of(catalog.listed_types());
        Self { kinds: catalog.listed_types().cloned().collect(), ratings: ratings::in_use(&arms), arms, catalog }
    }

    /// The types of the nations at war, and any others that the scenario sets out.
    pub fn of_scenario(scenario: &Scenario) -> Self {
        let placed = scenario
            .placements
            .iter()
            .flat_map(|unit| [Some(&unit.kind), unit.transport.as_ref(), unit.embarked.as_ref()]);
        Self::at_war(scenario, placed.flatten().map(|kind| &kind.id).collect())
    }

    /// The types of the nations at war, whether or not any is in the field, and any others that this side has seen.
    pub fn known_to(view: &View) -> Self {
        let units =
            view.units().flat_map(|unit| [Some(&unit.kind), unit.transport.as_ref(), unit.embarked.as_ref()]).flatten();
        let seen = units.chain(view.losses.iter().map(|loss| &loss.kind)).map(|kind| &kind.id);
        Self::at_war(&view.scenario, seen.chain(view.sightings().map(|sighting| &sighting.contact.kind)).collect())
    }

    fn at_war(scenario: &Scenario, others: BTreeSet<&Id>) -> Self {
        let offered: Vec<&Id> = Side::BOTH.into_iter().filter_map(|side| scenario.sales_list(side)).flatten().collect();
        let is_listed = |kind: &&Arc<UnitType>| {
            let is_usual = !kind.hidden && scenario.belligerent_type(&kind.id).is_some();
            is_usual || offered.contains(&&kind.id) || others.contains(&kind.id)
        };
        let kinds = scenario.catalog.unit_types().filter(is_listed).cloned().collect();
        let arms = scenario.arms_in_use();
        Self { catalog: scenario.catalog.clone(), kinds, ratings: ratings::in_use(&arms), arms }
    }

    /// As in "German".
    pub fn nationality(&self, kind: &UnitType) -> &str {
        let adjective = kind.sold_to.and_then(|nation| self.catalog.nation(nation).1.adjective.as_deref());
        adjective.unwrap_or(self.nation(kind))
    }

    pub fn nation(&self, kind: &UnitType) -> &str {
        kind.sold_to.map_or("", |nation| &self.catalog.nation(nation).1.name)
    }
}
