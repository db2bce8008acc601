//! One unit type, in brief or in full, beside another if they are being compared.

use super::entries::EquipmentEntries;
use crate::content::UnitType;
use crate::content::schema::{Class, Costs, Target, year_in_words};
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::theme;
use crate::ui::text::ratings::{self, RatingColumn, difference, meaning_of, only_replies};
use crate::ui::text::words;

pub struct UnitTypeCard<'a> {
    pub entries: &'a EquipmentEntries,
    pub kind: &'a UnitType,
    pub other: Option<&'a UnitType>,
}

impl UnitTypeCard<'_> {
    fn summary(&self, kind: &UnitType) -> String {
        let catalog = &self.entries.catalog;
        let what = format!("{} {}", self.entries.nationality(kind), words::class(&catalog.rules, kind.class).name);
        let years = match (kind.from, kind.last_year().map(year_in_words)) {
            (Some(from), Some(until)) => Some(format!("{from} to {until}")),
            (Some(from), None) => Some(format!("from {from}")),
            (None, until) => until.map(|until| format!("until {until}")),
        };
        let facts = [
            Some(words::capitalised(what.trim_start())),
            years,
            Some(format!("{} target", kind.target)),
            Some(catalog.movement(kind.moves_as).name.to_lowercase()),
            Some(format!("price {}", kind.cost)),
        ];
        facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// A rating beside the other type's, or else as a bar against the best of its class.
    fn comparison(&self, rating: &RatingColumn) -> Row {
        const BAR: u32 = 6;
        let own = (rating.of)(self.kind);
        let row = Row::new().bold(format!("{own:>4} "), if own > 0 { theme::TEXT } else { theme::FAINT });
        if let Some(theirs) = self.other.map(rating.of) {
            return row.faint(format!("{theirs:>3}")).then(difference(own, theirs));
        }
        let peers = self.entries.kinds.iter().filter(|peer| peer.class == self.kind.class);
        let best_peer = peers.map(|peer| (rating.of)(peer)).max().unwrap_or(0);
        let best = best_peer.max(own).max(1);
        let filled = (u32::from(own) * BAR / u32::from(best)).max(own.min(1).into()) as usize;
        row.coloured("■".repeat(filled), theme::ACCENT)
            .coloured("·".repeat(BAR as usize - filled), theme::RULE)
            .text(" ")
    }

    pub fn write_brief(&self, page: &mut Page) {
        page.rule(
            &self.other.map_or(self.kind.name.clone(), |other| format!("{} against {}", self.kind.name, other.name)),
        );
        let summary = fit(&self.summary(self.kind), page.width().into());
        page.row(Row::new().text(summary));
        let column = |ratings: Vec<&RatingColumn>| {
            let mut column = page.column(3);
            for rating in ratings {
                let name = rating.name.replace(" defence", " def.");
                column.row(Row::new().faint(format!("{name:<12}")).then(self.comparison(rating)));
            }
            column
        };
        let [attack, mut defence, mut rest] = ratings::grouped(&self.entries.ratings);
        // The card has room for five lines, so initiative goes under the defences.
        defence.push(rest.remove(0));
        let columns = [attack, defence, rest].map(column);
        page.columns(&columns);
    }

    pub fn write(&self, page: &mut Page) {
        let kinds = || std::iter::once(self.kind).chain(self.other);
        for kind in kinds() {
            page.row(Row::new().bold(&kind.name, theme::ACCENT));
            page.text(self.summary(kind));
            if !kind.description.is_empty() {
                page.gap();
                page.text(&kind.description);
            }
        }
        page.heading(&match self.other {
            Some(other) => format!("Ratings, against those of {}", other.name),
            None => "Ratings, with bars against the best of its class".into(),
        });
        for rating in &self.entries.ratings {
            let lead = Row::new().text(format!("{:<14}", rating.name)).then(self.comparison(rating)).text(" ");
            page.labelled(lead, rating.meaning, theme::FAINT);
        }
        page.gap();
        page.note("Each strength point rolls a die, and adds what its attack has over the target's defence.");
        for kind in kinds() {
            page.heading(&format!("{}: particulars", kind.name));
            for line in self.particulars(kind).iter() {
                page.wrap(line, theme::TEXT, "  ");
            }
        }
        self.write_movement_costs(page);
    }

    fn particulars(&self, kind: &UnitType) -> Vec<String> {
        let catalog = &self.entries.catalog;
        let class = catalog.rules.class(kind.class);
        let is_passive =
            |&target: &Target| self.entries.arms.has_target(target) && only_replies(&catalog.rules, kind, target);
        let passive = [Target::Soft, Target::Hard, Target::Air, Target::Naval].into_iter().filter(is_passive);
        let passive = words::list(passive.map(|target| target.to_string()).collect());
        let weapons =
            kind.weapons.iter().filter_map(|(id, count)| Some((catalog.weapon_catalog.weapons.get(id)?, count)));
        let weapons = weapons.map(|(weapon, count)| format!("{count} {} of range {}", weapon.name, weapon.range));
        let weapons = words::list(weapons.collect());
        let mut facts = Vec::new();
        for &ability in &kind.traits {
            facts.push(format!("{}: {}", words::capitalised(&words::ability(ability)), meaning_of(ability)));
        }
        facts.push(format!("Target: enemies fire at it with their {} attack", kind.target));
        if kind.sold_to.is_some() && class.for_sale {
            facts.push(format!("Price {}: the prestige that buys it, which also prices its replacements", kind.cost));
        } else {
            facts.push(format!(
                "Price {}: it is not sold as a unit, but this prices replacements and its loss",
                kind.cost
            ));
        }
        if !passive.is_empty() {
            facts.push(format!("Return fire: it answers {passive} targets, but never attacks them"));
        }
        if class.fires_before_moving {
            facts.push("Slow to set up: it must fire before it moves".into());
        }
        if class.hunts_submarines && self.entries.arms.classes.contains(&Class::Submarine) {
            facts.push("Hunter: it can fire at submarines".into());
        }
        if kind.bombing > 0 {
            facts.push(format!("Bombing {}: its effect, in percent, on places and stocks", kind.bombing));
        }
        if kind.men > 0 {
            facts.push(format!("Men {}: its numbers at full strength, which count in an assault", kind.men));
        }
        if let Some(quality) = kind.quality {
            facts.push(format!("Quality {quality}: the higher, the longer it holds out when isolated"));
        }
        if let Some(tonnes) = kind.displacement {
            facts.push(format!("Tonnes {tonnes}: they decide what it lifts, and where it can dock"));
        }
        if let Some(damage) = kind.structure {
            facts.push(format!("Structure {damage}: the damage from strikes that destroys it"));
        }
        if !weapons.is_empty() {
            facts.push(format!("Weapons for strikes: {weapons}"));
        }
        facts.into_iter().map(|fact| fact + ".").collect()
    }

    fn write_movement_costs(&self, page: &mut Page) {
        let catalog = &self.entries.catalog;
        let road = catalog.road_costs(self.kind.moves_as).map(|costs| ("Road", costs));
        let listed = catalog.terrains().filter(|(_, terrain)| !terrain.hidden);
        let terrain = listed.map(|(_, terrain)| (terrain.name.as_str(), terrain.costs(self.kind.moves_as)));
        let entries: Vec<_> = road.into_iter().chain(terrain.filter(|&(_, costs)| costs != Costs::BARRED)).collect();
        page.heading(&format!("{}: movement points a hex", self.kind.name));
        let mut columns = [page.column(3), page.column(3), page.column(3)];
        for (index, (name, costs)) in entries.iter().enumerate() {
            columns[index * 3 / entries.len()].pair(*name, costs.to_string());
        }
        page.columns(&columns);
        page.note("Dry/muddy/frozen. A takes the whole move. X, and any ground left out, is barred.");
    }
}
