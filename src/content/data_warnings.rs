//! Warnings about game data whose values are each in range, but make no sense together.

use super::Catalog;
use super::schema::{Attack, Bands, Class, Id, Month, Rules, UnitTypeDef};
use super::tree::Node;
use super::{Problem, Problems};

/// `tree` is the data that `catalog` was built from.
pub fn run(catalog: &Catalog, tree: &Node, problems: &mut Problems) {
    rules(&catalog.rules, tree.at("rules"), problems);
    for kind in catalog.unit_types() {
        let at = tree.at("unit_types").at(kind.id.as_str());
        dates_of_sale(&kind.id, kind.from, kind.until, at, problems);
        ammunition(&kind.id, kind, at, problems);
        if let Some(problem) = kind.bands.and_then(|bands| disordered_bands(bands, at.at("bands"))) {
            problems.push(problem.as_warning());
        }
    }
    for (id, weapon) in &catalog.armoury.weapons {
        dates_of_sale(id, weapon.from, weapon.until, tree.at("weapons").at(id.as_str()), problems);
    }
}

/// The error for bands that are out of order. It is only a warning where no unit starts with them.
pub fn disordered_bands(bands: Bands, at: &Node) -> Option<Problem> {
    if [bands.close, bands.normal, bands.extended].is_sorted() {
        return None;
    }
    let written = written_by_modder(&[at.at("close"), at.at("normal"), at.at("extended")]);
    let problem = Problem::error(&written.span, "these bands are out of order");
    Some(problem.remedy("make `close` the least and `extended` the most"))
}

/// The first of `values` that is not built in, since a modder can change no other.
fn written_by_modder<'a>(values: &[&'a Node]) -> &'a Node {
    values.iter().find(|value| !value.span.is_built_in()).unwrap_or(&values[0])
}

fn warn(values: &[&Node], message: String, remedy: &str, problems: &mut Problems) {
    problems.push(Problem::warning(&written_by_modder(values).span, message).remedy(remedy));
}

fn dates_of_sale(id: &Id, from: Option<Month>, until: Option<i16>, at: &Node, problems: &mut Problems) {
    if let Some((from, until)) = from.zip(until)
        && from.year > until
    {
        let message = format!("`{id}` is never on sale: `from` is {from}, and `until` is {until}");
        warn(&[at.at("from"), at.at("until")], message, "give it a later `until`, or an earlier `from`", problems);
    }
}

fn ammunition(id: &Id, kind: &UnitTypeDef, at: &Node, problems: &mut Problems) {
    // Other games' equipment lists give transports attack values that they are not meant to use.
    let is_transport = matches!(kind.class, Class::LandTransport | Class::AirTransport | Class::SeaTransport);
    if kind.ammo == 0 && kind.attack != Attack::default() && !is_transport {
        let message = format!("`{id}` has attack values, but with no `ammo` it can never fire");
        warn(&[at.at("ammo")], message, "give it some `ammo`, or set its attack values to 0", problems);
    }
}

fn rules(rules: &Rules, at: &Node, problems: &mut Problems) {
    let die = rules.fire.die;
    for (name, table) in [("normal", rules.fire.normal), ("suppressive", rules.fire.suppressive)] {
        let fire = at.at("fire");
        let kill = fire.at(name).at("kill");
        if table.kill > die {
            let message = format!(
                "`{name}` fire kills on {}, but the die has {die} faces: between equals it kills nothing",
                table.kill
            );
            warn(&[kill, fire.at("die")], message, "lower `kill`, or raise `die`", problems);
        }
        if table.suppress > table.kill {
            let message = format!("`{name}` fire never suppresses, since it kills on a lower roll");
            let remedy = "make `suppress` less than `kill`, or equal to it for no suppression";
            warn(&[fire.at(name).at("suppress"), kill], message, remedy, problems);
        }
    }

    if rules.submarines.evasion > rules.submarines.evasion_die {
        let values = ["evasion", "evasion_die"].map(|key| at.at("submarines").at(key));
        let message = "`evasion` is above `evasion_die`: between equals a submarine always evades".into();
        warn(&values, message, "lower `evasion`, or raise `evasion_die`", problems);
    }

    if rules.weather.wet_from > rules.weather.max_wetness {
        let values = ["wet_from", "max_wetness"].map(|key| at.at("weather").at(key));
        let message = "`wet_from` is above `max_wetness`: rain and snow never change the ground".into();
        warn(&values, message, "lower `wet_from`, or raise `max_wetness`", problems);
    }

    let logistics = at.at("logistics");
    if let Some(problem) = disordered_bands(rules.logistics.bands, logistics.at("bands")) {
        problems.push(problem.as_warning());
    }
    for (name, shares) in [("band_share", rules.logistics.band_share), ("link_share", rules.logistics.link_share)] {
        if ![shares.extended, shares.normal, shares.close].is_sorted() {
            let values = ["close", "normal", "extended"].map(|key| logistics.at(name).at(key));
            let message = format!("`{name}` is out of order: a farther band gets more than a nearer one");
            warn(&values, message, "make `close` the most and `extended` the least", problems);
        }
    }
}
