//! Which keys, marks and orders the help explains. It leaves out those that the game in hand has no use for.

use strum::VariantArray;

use crate::content::schema::{Class, Rules, System};
use crate::content::{ArmsInUse, Library, Scenario};
use crate::game::Order;
use crate::ui::kit::action::Action;

pub struct HelpTopics {
    pub rules: Rules,
    pub arms: ArmsInUse,
    pub has_stacks: bool,
    pub has_bridges: bool,
    systems: Vec<System>,
}

impl HelpTopics {
    pub fn of_battle(scenario: &Scenario) -> Self {
        Self {
            rules: scenario.rules().clone(),
            arms: scenario.arms_in_use(),
            has_stacks: scenario.stacking_limit() > 1,
            has_bridges: scenario.bridges,
            systems: scenario.systems.clone(),
        }
    }

    /// For the menu. Under a mod that hides the built-in battles, a system is explained only in a battle that uses it.
    pub fn of_library(library: &Library) -> Self {
        let catalog = library.catalog().unwrap_or_else(|_| Library::builtin_catalog().clone());
        let has_everything = !library.hides_stock();
        Self {
            arms: ArmsInUse::of(catalog.listed_types()),
            rules: catalog.rules,
            has_stacks: has_everything,
            has_bridges: has_everything,
            systems: if has_everything { System::VARIANTS.into() } else { Vec::new() },
        }
    }

    pub fn has(&self, system: System) -> bool {
        system == System::Classic || self.systems.contains(&system)
    }

    pub fn has_class(&self, class: Class) -> bool {
        self.arms.classes.contains(&class)
    }

    pub fn has_group(&self, heading: &str) -> bool {
        let system = System::VARIANTS
            .iter()
            .find(|system| heading.starts_with("With") && heading.ends_with(&system.to_string()));
        system.is_none_or(|&system| self.has(system))
    }

    pub fn has_action(&self, action: Action) -> bool {
        let verb = match action {
            Action::Mount => "mount",
            Action::Embark | Action::Land => "embark",
            Action::Jump => "jump",
            Action::Bomb => "bomb",
            Action::Bridge => "blow",
            Action::Airlift => "airlift",
            _ => return true,
        };
        self.has_verb(verb)
    }

    fn has_verb(&self, verb: &str) -> bool {
        match verb {
            "mount" | "dismount" => self.has_class(Class::LandTransport),
            "embark" | "land" => self.arms.ships || self.arms.aircraft,
            "jump" => self.arms.paratroops && self.arms.aircraft,
            "bomb" => self.has_class(Class::LevelBomber),
            "blow" | "rebuild" => self.has_bridges,
            "airlift" => self.arms.aircraft,
            _ => true,
        }
    }

    /// How each typed order is written, and what it does.
    pub fn orders(&self) -> impl Iterator<Item = (String, String)> {
        let in_use = Order::syntax_by_system().filter(|&(system, (form, _))| {
            self.has(system) && self.has_verb(form.split(' ').next().unwrap_or_default())
        });
        in_use.map(|(_, (form, meaning))| (self.worded(form), self.worded(meaning)))
    }

    /// A line of the help, without its mentions of aircraft or fuel if the game has none.
    pub fn worded(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if !self.arms.aircraft {
            for mention in [" [air]", ", or its aircraft", " or aircraft", ", bomb", " or bomb"] {
                text = text.replace(mention, "");
            }
        }
        if !self.arms.fuel {
            text = text.replace("fuel and ", "");
        }
        text
    }
}
