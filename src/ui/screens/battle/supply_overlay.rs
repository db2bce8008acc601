//! What the supply overlay and the side panel show for the selection and the cursor.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use crate::content::schema::{Class, Domain, Feature, Layer};
use crate::game::rules::logistics::RationOutlook;
use crate::game::rules::logistics::{
    self, NetworkCache, SupplyBand, SupplyLine, SupplyNetwork, SupplyPreview, SupplyReport,
};
use crate::game::{Unit, UnitId, View};
use crate::grid::{Hex, Paths};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::{LegendSign, MapNote, MapOverlay};
use crate::ui::text::logistics::rations;
use crate::ui::text::logistics::{band_colour, chain};
use crate::ui::text::words;

#[derive(Default)]
pub struct SupplyOverlay {
    /// The unit under the cursor, or else the selected one.
    subject: Option<UnitId>,
    /// Computed when first shown, because it needs the whole supply network.
    chain: OnceCell<Option<SupplyReport>>,
    /// Passed from one overlay to the next until the view changes.
    pub network: RefCell<Option<NetworkCache>>,
    /// Computed when first shown, and passed on like the network.
    pub outlook: OnceCell<RationOutlook>,
    /// What moving the selected headquarters or store to the cursor would do.
    preview: Option<SupplyPreview>,
    /// The enemy under the cursor has no supply path left.
    encircled: bool,
    pub overlay: MapOverlay,
}

fn is_hub(unit: &Unit) -> bool {
    unit.kind.is(Class::Headquarters) || unit.kind.store.is_some()
}

/// Whether, as far as the viewer knows, no supply path can lead from an enemy's hex to a map edge or to its port.
fn is_encircled(view: &View, hex: Hex) -> bool {
    let own = view.side();
    let size = view.size();
    let troops =
        |hex, side| view.stack(hex, Layer::Surface).any(|unit| unit.side == side && unit.domain() == Domain::Land);
    let enemy = own.enemy();
    let is_next_to_own_troops = |hex| size.around(hex).any(|next| troops(next, own));
    let is_open = |hex: Hex| troops(hex, enemy) || (view.holder(hex) == Some(enemy) && !is_next_to_own_troops(hex));
    let is_way_out = |hex| size.around(hex).count() < 6 || view.owns(enemy, hex, Feature::Port);
    let mut has_way_out = is_way_out(hex);
    Paths::search(size, &[hex], u32::MAX - 1, |step| {
        // Most units are not encircled, so the search stops at the first way out.
        if has_way_out || !size.contains(step.to) || !is_open(step.to) {
            return None;
        }
        has_way_out = is_way_out(step.to);
        Some(1)
    });
    !has_way_out
}

impl SupplyOverlay {
    /// `moving` says that Enter would move the selected unit to the cursor. The overlay is left empty unless `shown`.
    pub fn of(view: &View, selected: Option<&Unit>, cursor: Hex, moving: bool, shown: bool) -> Self {
        if !logistics::is_on(view) {
            return Self::default();
        }
        let here = view.stack(cursor, Layer::Surface).next();
        let subject = here
            .filter(|&unit| unit.side == view.side() && selected.is_none_or(|selected| shown || selected == unit))
            .or(selected);
        let mut supply = Self {
            subject: subject.map(|unit| unit.id),
            chain: OnceCell::new(),
            network: RefCell::default(),
            outlook: OnceCell::new(),
            preview: selected.filter(|unit| moving && is_hub(unit)).map(|unit| logistics::preview(view, unit, cursor)),
            encircled: here.is_some_and(|unit| {
                unit.side != view.side() && unit.domain() == Domain::Land && is_encircled(view, cursor)
            }),
            overlay: MapOverlay::default(),
        };
        if shown {
            let network = SupplyNetwork::of(view, view.side());
            supply.chain = subject.and_then(|unit| network.report(unit)).into();
            supply.overlay = supply.build_overlay(view, &network, subject);
        }
        supply
    }

    fn chain<'a>(&self, view: &'a View) -> Option<(&'a Unit, &SupplyReport)> {
        let unit = view.unit(self.subject?)?;
        let trace = || {
            SupplyNetwork::with_cache(view, view.side(), &mut self.network.borrow_mut(), |network| network.report(unit))
        };
        Some((unit, self.chain.get_or_init(trace).as_ref()?))
    }

    fn build_overlay(&self, view: &View, network: &SupplyNetwork, subject: Option<&Unit>) -> MapOverlay {
        let mut overlay = MapOverlay { control: true, ..MapOverlay::default() };
        overlay.tints.extend(network.sources().into_iter().map(|hex| (hex, Tint::Source)));
        overlay.notes.extend(view.stops(view.side()).map(|hex| MapNote::new(hex, "cut")));

        let hub = subject.and_then(|unit| if is_hub(unit) { Some(unit.id) } else { network.headquarters_of(unit) });
        let hubs = hub.map_or_else(|| network.headquarters().map(|(unit, _)| unit.id).collect(), |hub| vec![hub]);
        let mut bands = BTreeMap::new();
        for (hex, band) in hubs.into_iter().flat_map(|hub| network.bands(hub)) {
            bands.entry(hex).and_modify(|best| *best = band.min(*best)).or_insert(band);
        }
        overlay.bands = self.preview.as_ref().map_or(bands, |preview| preview.bands.clone());

        match (&self.preview, self.chain(view)) {
            (Some(preview), _) => add_preview_marks(&mut overlay, view, preview),
            (None, Some((_, chain))) => add_chain(&mut overlay, chain),
            (None, None) => {
                for (_, convoy) in view.convoys(view.side()) {
                    overlay.add_convoy(&convoy.path);
                }
            }
        }
        add_legend(&mut overlay, view);
        overlay
    }

    /// One line on how long these units can eat, or on how long a store among them can feed others.
    pub fn write_rations(&self, page: &mut Page, view: &View, units: &[&Unit]) {
        if !logistics::is_on(view) || !units.iter().any(|unit| unit.side == view.side()) {
            return;
        }
        let outlook = self.outlook.get_or_init(|| {
            SupplyNetwork::with_cache(view, view.side(), &mut self.network.borrow_mut(), |network| {
                network.ration_outlook()
            })
        });
        if let Some(summary) = rations::summary(view, outlook, units) {
            // The line comes after everything on the hex, where it could be taken for part of a ship.
            let has_ship = units.iter().any(|unit| unit.kind.class.domain() == Domain::Sea);
            let label = if has_ship { "troops' food" } else { "food" };
            page.left_and_right(Row::new().faint(label), summary);
        } else if let Some(store) = units.iter().find_map(|unit| outlook.stores.get(&unit.id))
            && store.upkeep > 0
        {
            page.left_and_right(Row::new().faint("rations"), rations::store_summary(view, store));
        }
    }

    /// One line on a unit's supply, if it is the overlay's subject.
    pub fn write_summary(&self, page: &mut Page, view: &View, unit: UnitId) {
        if self.subject == Some(unit)
            && let Some((_, chain)) = self.chain(view)
        {
            page.left_and_right(Row::new().faint("supply"), chain::summary(view, chain));
        }
    }

    /// The panel's lines on supply: what a move would change, whether an enemy is encircled and, if `shown`, the
    /// subject's chain.
    pub fn write(&self, page: &mut Page, view: &View, shown: bool) {
        if self.encircled {
            page.wrap("Encircled, as far as you know.", theme::GOOD, "");
        }
        if let Some(preview) = &self.preview {
            write_preview(page, view, preview);
        } else if shown && let Some((unit, chain)) = self.chain(view) {
            page.rule("Supply");
            chain::write(page, view, unit, chain);
        } else if shown {
            write_bands(page, view);
        }
    }

    /// Must be called whenever the view changes.
    pub fn forget_network(&mut self) {
        self.network.take();
        self.outlook.take();
    }
}

/// Marks the units that would drop out of supply, and those that would join it.
fn add_preview_marks(overlay: &mut MapOverlay, view: &View, preview: &SupplyPreview) {
    for (units, mark) in [(&preview.dropped, "out"), (&preview.joined, "in")] {
        let hexes = units.iter().filter_map(|&id| view.unit(id)?.hex());
        overlay.notes.extend(hexes.map(|hex| MapNote::new(hex, mark)));
    }
}

/// Adds the paths of a unit's supply chain, and marks the hexes at which it is cut.
fn add_chain(overlay: &mut MapOverlay, chain: &SupplyReport) {
    let feeds = [&chain.depot, &chain.dump];
    let feed_breaks = feeds.into_iter().filter_map(|feed| match feed {
        Ok(store) => *store.source.as_ref().err()?,
        Err(line_break) => *line_break,
    });
    let cut_hexes = feed_breaks.chain(chain.broken).filter_map(|line_break| line_break.cause.hex());
    overlay.notes.extend(cut_hexes.map(|hex| MapNote::new(hex, "cut")));
    for path in chain.line.iter().flat_map(paths_of) {
        overlay.add_convoy(path);
    }
    for store in feeds.into_iter().flatten() {
        if let Ok(source) = &store.source {
            overlay.add_convoy(source.path());
        }
    }
}

fn write_preview(page: &mut Page, view: &View, preview: &SupplyPreview) {
    page.rule("Supply from here");
    if preview.cut_off.is_empty() && preview.dropped.is_empty() && preview.joined.is_empty() {
        page.note("Nobody drops out.");
    }
    let mut write_line = |unit, fate: &str, colour| {
        page.left_and_right(Row::new().text(words::unit(view, unit)), Row::new().coloured(fate, colour));
    };
    for &unit in &preview.cut_off {
        write_line(unit, "isolated", theme::BAD);
    }
    for &unit in &preview.dropped {
        if !preview.cut_off.contains(&unit) {
            write_line(unit, "drops out", theme::BAD);
        }
    }
    for &unit in &preview.joined {
        write_line(unit, "joins", theme::GOOD);
    }
}

fn paths_of(line: &SupplyLine) -> Vec<&[Hex]> {
    match line {
        SupplyLine::Headquarters { tactical, depot, dump } => {
            [depot, dump].into_iter().flatten().map(|link| &link.path[..]).chain([&tactical.path[..]]).collect()
        }
        SupplyLine::Fallback { depot, dump } => {
            [depot, dump].into_iter().flatten().map(|near| &near.path[..]).collect()
        }
    }
}

const BANDS: [SupplyBand; 3] = [SupplyBand::Close, SupplyBand::Normal, SupplyBand::Extended];

fn add_legend(overlay: &mut MapOverlay, view: &View) {
    for band in BANDS {
        overlay.explain(LegendSign::Border(band_colour(band)), band.to_string());
    }
    overlay.explain(LegendSign::Convoy, "convoy");
    overlay.explain(LegendSign::Tint(Tint::Held(view.side())), "your ground");
    overlay.explain(LegendSign::Tint(Tint::Held(view.side().enemy())), "theirs, you believe");
    overlay.explain(LegendSign::Tint(Tint::Source), "source");
}

/// What a unit in each band gets.
fn write_bands(page: &mut Page, view: &View) {
    page.rule("Supply");
    for band in BANDS {
        page.left_and_right(
            Row::new().coloured("▄▄ ", band_colour(band)).text(format!("{band} band")),
            Row::new().text(format!("{}%", band.percent(&view.rules().logistics))),
        );
    }
    page.note("Put the cursor on a unit to see its line.");
}
