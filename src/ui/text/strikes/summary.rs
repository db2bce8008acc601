//! A strike together with the names and state that its forces had at the time.

use super::{casualties, describe_weapon_count};
use crate::content::schema::{Class, Domain, Id};
use crate::game::rules::strikes::{self, Strike, StrikeEnding, StrikeForce, StrikeRole};
use crate::game::{Prestige, Strength, Unit, View};
use crate::ui::text::words;

#[derive(Clone, Debug)]
pub struct StrikeSummary {
    pub strike: Strike,
    /// Each force's name, in the same order.
    pub names: Vec<String>,
    pub target: String,
    /// The unit that was struck, as it was before. `None` if the target was the place.
    pub victim: Option<Unit>,
    /// The place's damage afterwards.
    pub damage: u8,
    pub fine: Prestige,
    /// The attacker was lost altogether.
    pub wiped_out: bool,
}

/// Lists weapons in words, adding up those of the same kind.
fn describe_weapons<'a>(view: &View, lots: impl Iterator<Item = (&'a Id, u32)>) -> String {
    let mut counts = indexmap::IndexMap::new();
    for (id, count) in lots {
        *counts.entry(id).or_insert(0) += count;
    }
    words::list(
        counts
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(id, count)| describe_weapon_count(view, id, count))
            .collect(),
    )
}

impl StrikeSummary {
    /// `view` is as it stands before the strike.
    pub fn of(view: &View, strike: &Strike) -> Self {
        let unit = |force: &StrikeForce| view.unit(force.unit?);
        let name = |force: &StrikeForce| {
            let nation = view.scenario.catalog.nation_named(force.nation.as_str());
            let whose = nation.map_or("Enemy", |nation| words::adjective(view, nation));
            let first =
                force.weapons.first().map(|fire| view.scenario.catalog.weapon_catalog.weapon_name(&fire.weapon));
            match (unit(force), force.place) {
                (Some(unit), _) => unit.title().to_owned(),
                (None, Some(hex)) => format!("{} garrison", words::place(view, hex)),
                (None, None) => format!("{whose} {}", first.unwrap_or("forces")),
            }
        };
        let victim = strike.force(StrikeRole::Target).and_then(unit).cloned();
        let attacker = strike.force(StrikeRole::Attacker).and_then(|force| Some((force.loss, unit(force)?.strength)));
        Self {
            names: strike.forces.iter().map(name).collect(),
            target: match &victim {
                Some(unit) => unit.title().into(),
                None if strike.bridge => format!("Bridge {}", strike.hex),
                None => words::place(view, strike.hex),
            },
            damage: view.places.get(&strike.hex).map_or(0, |place| place.damage.saturating_add(strike.damage)),
            fine: strikes::civilian_penalty(view, strike),
            wiped_out: attacker.is_some_and(|(loss, toe)| loss >= toe),
            victim,
            strike: strike.clone(),
        }
    }

    pub fn attacker(&self) -> &str {
        self.names.first().map_or("", String::as_str)
    }

    /// The strength that the target lost.
    pub fn loss(&self) -> Strength {
        self.strike.force(StrikeRole::Target).map_or(Strength(0), |force| force.loss)
    }

    /// The percentage of the place, or of the unit's full strength, that was lost. Any loss is at least 1.
    pub fn harm(&self) -> u16 {
        u16::from(self.strike.damage) + self.loss().0.div_ceil(100)
    }

    pub fn is_fatal(&self) -> bool {
        self.victim.as_ref().map_or(self.damage >= 100, |unit| self.loss() >= unit.strength)
    }

    pub fn is_at_sea(&self) -> bool {
        self.victim.as_ref().is_some_and(|unit| unit.domain() == Domain::Sea)
    }

    /// The percent of its stock that a store lost.
    pub fn stock_burnt(&self, view: &View) -> Option<u8> {
        let is_store = self.victim.as_ref().is_some_and(|unit| unit.kind.is(Class::Store));
        let burns = is_store && crate::game::rules::logistics::is_on(view);
        let percent = strikes::burn_percent(view, self.loss());
        (burns && percent > 0).then_some(percent)
    }

    pub fn closes_place(&self, view: &View) -> bool {
        self.victim.is_none() && self.damage >= view.rules().strikes.closes_at
    }

    /// Whether it is good news for the viewer.
    pub fn is_good_news(&self, view: &View) -> bool {
        (self.strike.side == view.side()) == (self.harm() > 0)
    }

    pub fn weapons_sent(&self, view: &View) -> String {
        let fires = self.strike.forces_of(true).flat_map(|force| &force.weapons);
        describe_weapons(view, fires.filter(|fire| !fire.idle).map(|fire| (&fire.weapon, fire.count)))
    }

    pub fn weapons_lost(&self, view: &View) -> String {
        let fires = self.strike.forces_of(true).flat_map(|force| &force.weapons);
        describe_weapons(view, fires.map(|fire| (&fire.weapon, fire.lost)))
    }

    /// What became of the target, as a sentence.
    pub fn result(&self, view: &View) -> String {
        let target = &self.target;
        let harm = self.harm();
        match &self.victim {
            _ if self.is_fatal() && self.is_at_sea() => format!("{target} is sunk."),
            Some(_) if self.is_fatal() => format!("{target} is destroyed."),
            None if self.strike.bridge && harm > 0 => format!("{target} falls."),
            _ if harm == 0 => format!("{target} is unharmed."),
            None if self.closes_place(view) => {
                format!("{target} takes {harm}% damage, and at {}% is closed.", self.damage)
            }
            None if u16::from(self.damage) > harm => format!("{target} takes {harm}% damage, making {}%.", self.damage),
            None => format!("{target} takes {harm}% damage."),
            Some(unit) => {
                let fire = self
                    .stock_burnt(view)
                    .map_or(String::new(), |percent| format!(", and {percent}% of its stock burns"));
                let left = Strength(unit.strength.0 - self.loss().0).points();
                format!("{target} loses {harm}%, to strength {left}{fire}.")
            }
        }
    }

    /// Why the strike stopped early, if it did.
    pub fn ending(&self) -> Option<String> {
        let round = self.strike.rounds.len();
        match self.strike.ending {
            StrikeEnding::Annihilated => Some(format!("The last of the attackers fell in round {round}.")),
            StrikeEnding::Exhausted => Some(format!("The attack had nothing more to fire after round {round}.")),
            StrikeEnding::Completed | StrikeEnding::Razed => None,
        }
    }

    /// A sentence of casualties for each of the attackers, the defenders and the civilians who had any.
    pub fn casualties(&self) -> Vec<String> {
        let military = |attacking| self.strike.casualties(attacking).military();
        let tolls =
            [("Attackers", military(true)), ("Defenders", military(false)), ("Civilians", self.strike.civilians)];
        tolls
            .into_iter()
            .filter(|(_, toll)| toll.total() > 0)
            .map(|(who, toll)| format!("{who}: {}.", casualties(toll)))
            .collect()
    }
}
