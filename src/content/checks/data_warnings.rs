//! Warnings about game data whose values are each in range, but make no sense together.

use crate::content::load::tree::TomlNode;
use crate::content::schema::{AttackValues, Bands, Class, Id, Month, Rules, UnitTypeDef};
use crate::content::{Catalog, Diagnostic, Diagnostics};

/// `tree` is the data that `catalog` was built from.
pub fn run(catalog: &Catalog, tree: &TomlNode, diagnostics: &mut Diagnostics) {
    check_rules(&catalog.rules, tree.at("rules"), diagnostics);
    for kind in catalog.unit_types() {
        let at = tree.at("unit_types").at(kind.id.as_str());
        check_sale_dates(&kind.id, kind.from, kind.until, at, diagnostics);
        check_ammunition(&kind.id, kind, at, diagnostics);
        if let Some(diagnostic) = kind.bands.and_then(|bands| check_band_order(bands, at.at("bands"))) {
            diagnostics.push(diagnostic.as_warning());
        }
    }
    for (id, weapon) in &catalog.weapon_catalog.weapons {
        check_sale_dates(id, weapon.from, weapon.until, tree.at("weapons").at(id.as_str()), diagnostics);
    }
}

/// Returns an error if the bands are out of order. Callers make it a warning where no unit uses the bands.
pub fn check_band_order(bands: Bands, at: &TomlNode) -> Option<Diagnostic> {
    if [bands.close, bands.normal, bands.extended].is_sorted() {
        return None;
    }
    let written = written_by_modder(&[at.at("close"), at.at("normal"), at.at("extended")]);
    let diagnostic = Diagnostic::error(&written.span, "these bands are out of order");
    Some(diagnostic.remedy("make `close` the least and `extended` the most"))
}

/// The first of `values` that is not built in, since a modder can change no other.
fn written_by_modder<'a>(values: &[&'a TomlNode]) -> &'a TomlNode {
    values.iter().find(|value| !value.span.is_built_in()).unwrap_or(&values[0])
}

fn warn(values: &[&TomlNode], message: String, remedy: &str, diagnostics: &mut Diagnostics) {
    diagnostics.push(Diagnostic::warning(&written_by_modder(values).span, message).remedy(remedy));
}

fn check_sale_dates(id: &Id, from: Option<Month>, until: Option<i16>, at: &TomlNode, diagnostics: &mut Diagnostics) {
    if let Some((from, until)) = from.zip(until)
        && from.year > crate::content::schema::counted_from_zero(until)
    {
        let message = format!("`{id}` is never on sale: `from` is {from}, and `until` is {until}");
        warn(&[at.at("from"), at.at("until")], message, "give it a later `until`, or an earlier `from`", diagnostics);
    }
}

fn check_ammunition(id: &Id, kind: &UnitTypeDef, at: &TomlNode, diagnostics: &mut Diagnostics) {
    // Other games' equipment lists give transports attack values that they are not meant to use.
    let is_transport = matches!(kind.class, Class::LandTransport | Class::AirTransport | Class::SeaTransport);
    if kind.ammo == 0 && kind.attack != AttackValues::default() && !is_transport {
        let message = format!("`{id}` has attack values, but with no `ammo` it can never fire");
        warn(&[at.at("ammo")], message, "give it some `ammo`, or set its attack values to 0", diagnostics);
    }
}

fn check_rules(rules: &Rules, at: &TomlNode, diagnostics: &mut Diagnostics) {
    let die = rules.fire.die;
    for (name, table) in [("normal", rules.fire.normal), ("suppressive", rules.fire.suppressive)] {
        let fire = at.at("fire");
        let kill = fire.at(name).at("kill");
        if table.kill > die {
            let message = format!(
                "`{name}` fire kills on {}, but the die has {die} faces: between equals it kills nothing",
                table.kill
            );
            warn(&[kill, fire.at("die")], message, "lower `kill`, or raise `die`", diagnostics);
        }
        if table.suppress > table.kill {
            let message = format!("`{name}` fire never suppresses, since it kills on a lower roll");
            let remedy = "make `suppress` less than `kill`, or equal to it for no suppression";
            warn(&[fire.at(name).at("suppress"), kill], message, remedy, diagnostics);
        }
    }

    if rules.submarines.evasion > rules.submarines.evasion_die {
        let values = ["evasion", "evasion_die"].map(|key| at.at("submarines").at(key));
        let message = "`evasion` is above `evasion_die`: between equals a submarine always evades".into();
        warn(&values, message, "lower `evasion`, or raise `evasion_die`", diagnostics);
    }

    if rules.weather.wet_from > rules.weather.max_wetness {
        let values = ["wet_from", "max_wetness"].map(|key| at.at("weather").at(key));
        let message = "`wet_from` is above `max_wetness`: rain and snow never change the ground".into();
        warn(&values, message, "lower `wet_from`, or raise `max_wetness`", diagnostics);
    }

    let logistics = at.at("logistics");
    if let Some(diagnostic) = check_band_order(rules.logistics.bands, logistics.at("bands")) {
        diagnostics.push(diagnostic.as_warning());
    }
    for (name, shares) in [("band_share", rules.logistics.band_share), ("link_share", rules.logistics.link_share)] {
        if ![shares.extended, shares.normal, shares.close].is_sorted() {
            let values = ["close", "normal", "extended"].map(|key| logistics.at(name).at(key));
            let message = format!("`{name}` is out of order: a farther band gets more than a nearer one");
            warn(&values, message, "make `close` the most and `extended` the least", diagnostics);
        }
    }
}
