//! What the supply overlay and the side panel show for the selection and the cursor.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

use crate::content::schema::{Class, Domain, Feature, Layer};
use crate::game::rules::logistics::{self, NetworkCache, SupplyLine, SupplyNetwork, SupplyPreview, SupplyReport};
use crate::game::{Unit, UnitId, View};
use crate::grid::{Hex, Paths};
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::theme::{self, Tint};
use crate::ui::map::{self, MapOverlay};
use crate::ui::text::logistics::chain;
use crate::ui::text::words;

#[derive(Default)]
pub struct SupplyOverlay {
    /// The unit under the cursor, or else the selected one.
    subject: Option<UnitId>,
    /// Computed when first shown, because it needs the whole supply network.
    chain: OnceCell<Option<SupplyReport>>,
    /// Passed from one overlay to the next until the view changes.
    pub network: RefCell<Option<NetworkCache>>,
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
    let open = |hex: Hex| {
        troops(hex, own.enemy())
            || (view.holder(hex) == Some(own.enemy()) && !size.around(hex).any(|next| troops(next, own)))
    };
    let pocket =
        Paths::search(size, &[hex], u32::MAX - 1, |step| (size.contains(step.to) && open(step.to)).then_some(1));
    !pocket.reached().iter().any(|&hex| size.around(hex).count() < 6 || view.owns(own.enemy(), hex, Feature::Port))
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
        overlay.flashes.extend(view.stops(view.side()).map(|hex| (hex, "cut".into())));

        let hub = subject.and_then(|unit| if is_hub(unit) { Some(unit.id) } else { network.headquarters_of(unit) });
        let hubs = hub.map_or_else(|| network.headquarters().map(|(unit, _)| unit.id).collect(), |hub| vec![hub]);
        let mut bands = BTreeMap::new();
        for (hex, band) in hubs.into_iter().flat_map(|hub| network.bands(hub)) {
            bands.entry(hex).and_modify(|best| *best = band.min(*best)).or_insert(band);
        }
        overlay.bands = self.preview.as_ref().map_or(bands, |preview| preview.bands.clone());

        let paths: Vec<&[Hex]> = match (&self.preview, self.chain(view)) {
            (Some(preview), _) => {
                let marks = [(&preview.dropped, "out"), (&preview.joined, "in")];
                let marked = marks.into_iter().flat_map(|(units, mark)| {
                    units.iter().filter_map(move |&id| Some((view.unit(id)?.hex()?, mark.into())))
                });
                overlay.flashes.extend(marked);
                Vec::new()
            }
            (None, Some((_, chain))) => {
                let feeds = [&chain.depot, &chain.dump];
                let breaks = feeds
                    .iter()
                    .filter_map(|feed| feed.as_ref().map_or_else(|at| *at, |feed| *feed.source.as_ref().err()?));
                overlay
                    .flashes
                    .extend(breaks.chain(chain.broken).filter_map(|at| Some((at.cause.hex()?, "cut".into()))));
                let rear = feeds.into_iter().flatten().flat_map(|feed| &feed.source).map(|source| source.path());
                chain.line.iter().flat_map(paths_of).chain(rear).collect()
            }
            (None, None) => view.convoys(view.side()).map(|(_, convoy)| &convoy.path[..]).collect(),
        };
        for path in paths {
            overlay.add_convoy(path);
        }
        overlay
    }

    /// One line on a unit's supply, if it is the overlay's subject.
    pub fn write_summary(&self, page: &mut Page, view: &View, unit: UnitId) {
        if let Some((_, chain)) = (self.subject == Some(unit)).then(|| self.chain(view)).flatten() {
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
            page.rule("Supply from here");
            let isolated = |unit: &&UnitId| preview.cut_off.contains(unit);
            let lists: [(Vec<&UnitId>, _, _); 3] = [
                (preview.cut_off.iter().collect(), "isolated", theme::BAD),
                (preview.dropped.iter().filter(|unit| !isolated(unit)).collect(), "drops out", theme::BAD),
                (preview.joined.iter().collect(), "joins", theme::GOOD),
            ];
            if lists.iter().all(|(units, ..)| units.is_empty()) {
                page.note("Nobody drops out.");
            }
            for (units, fate, colour) in lists {
                for &unit in units {
                    page.left_and_right(Row::new().text(words::unit(view, unit)), Row::new().coloured(fate, colour))
                }
            }
        } else if let Some((unit, chain)) = shown.then(|| self.chain(view)).flatten() {
            page.rule("Supply");
            chain::write(page, view, unit, chain);
        } else if shown {
            write_legend(page, view);
        }
    }

    /// Must be called whenever the view changes.
    pub fn forget_network(&mut self) {
        self.network.take();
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

fn write_legend(page: &mut Page, view: &View) {
    use crate::game::rules::logistics::SupplyBand;
    page.rule("Supply");
    for band in [SupplyBand::Close, SupplyBand::Normal, SupplyBand::Extended] {
        page.left_and_right(
            Row::new().coloured("▄▄ ", crate::ui::text::logistics::band_colour(band)).text(format!("{band} band")),
            Row::new().text(format!("{}%", band.percent(&view.rules().logistics))),
        );
    }
    page.row(Row::new().coloured("━━ ", theme::WHITE).text("convoy"));
    let swatch = |tint, meaning| map::swatch(tint, 2).text(" ").text(meaning);
    page.row(swatch(Tint::Held(view.side()), "your ground"));
    page.row(swatch(Tint::Held(view.side().enemy()), "theirs, you believe"));
    page.row(swatch(Tint::Source, "your sources"));
    page.note("Put the cursor on a unit to see its line.");
}
