//! Buying and upgrading, with any two types compared.

use std::sync::Arc;

use ratatui::layout::Rect;

use super::BattleTransition;
use super::keys::refuse;
use super::selection::Placing;
use super::state::BattleState;
use crate::content::schema::{Class, Window};
use crate::content::{Campaign, UnitType};
use crate::game::rules::campaign;
use crate::game::rules::classic::purchase;
use crate::game::{Order, Phase, Prestige, Refusal, Unit, UnitId, View};
use crate::sort::StableSort;
use crate::ui::kit::page::{Page, Row, fit_name};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::text::ratings::{self, RatingColumn, difference};
use crate::ui::text::{panel, words};
use crate::ui::{Canvas, Key, UiContext};

const NAME_WIDTH: usize = 20;

#[derive(Default)]
pub struct PurchaseScreen {
    /// The unit being upgraded, unless this is a purchase.
    upgrading: Option<UnitId>,
    class: ListCursor,
    cursor: ListCursor,
    /// 0 is none or, when upgrading, the unit's own. Higher numbers cycle through the transports on sale.
    transport: usize,
    /// The type that the chosen one is compared with.
    compared: Option<Arc<UnitType>>,
    refusal: Option<Refusal>,
}

fn ratings_in(view: &View) -> Vec<&'static RatingColumn> {
    ratings::in_use(&view.scenario.arms_in_use())
}

fn figures(ratings: &[&RatingColumn], kind: &UnitType, price: Prestige, colour: theme::ColourRole) -> Row {
    let cells: String = ratings.iter().map(|rating| format!("{:>4}", (rating.of)(kind))).collect();
    Row::new().coloured(format!("{}{price:>5}{cells}", fit_name(&kind.name, NAME_WIDTH)), colour)
}

/// How much higher or lower each rating is than the other type's, in the columns of `figures`.
fn rating_differences(ratings: &[&RatingColumn], kind: &UnitType, other: &UnitType) -> Row {
    let mut row = Row::new().pad_to(NAME_WIDTH + 6);
    for rating in ratings {
        row = row.then(difference((rating.of)(kind), (rating.of)(other)));
    }
    row
}

impl PurchaseScreen {
    pub fn buying(selected: Option<&Unit>) -> Self {
        Self { compared: selected.map(|unit| unit.kind.clone()), ..Self::default() }
    }

    /// It opens on the dearest type that the side can afford, or else on the cheapest that is dearer than the unit's own.
    pub fn upgrading(view: &View, unit: &Unit) -> Self {
        let mut screen = Self { upgrading: Some(unit.id), ..Self::buying(Some(unit)) };
        let offers = screen.offers(view);
        let better = || offers.iter().enumerate().filter(|(_, kind)| kind.cost > unit.kind.cost);
        let affordable = better().filter(|(_, kind)| screen.price(view, kind, None) <= view.sides[unit.side].prestige);
        let best = affordable.max_by_key(|(_, kind)| kind.cost).or(better().min_by_key(|(_, kind)| kind.cost));
        let own = offers.iter().position(|&kind| *kind == unit.kind);
        screen.cursor = ListCursor(best.map(|(index, _)| index).or(own).unwrap_or(0));
        screen
    }

    fn unit<'a>(&self, view: &'a View) -> Option<&'a Unit> {
        view.unit(self.upgrading?)
    }

    fn classes(&self, view: &View) -> Vec<Class> {
        let mut classes: Vec<Class> = purchase::on_sale(view, view.side()).map(|kind| kind.class).collect();
        classes.sort();
        classes.dedup();
        self.unit(view).map_or(classes, |unit| vec![unit.kind.class])
    }

    fn offers<'a>(&self, view: &'a View) -> Vec<&'a Arc<UnitType>> {
        let class = self.classes(view).get(self.class.0).copied();
        let mut offers: Vec<_> = match self.unit(view) {
            Some(unit) => {
                purchase::upgrades_for(view, unit).filter(|&kind| *kind != unit.kind).chain([&unit.kind]).collect()
            }
            None => purchase::on_sale(view, view.side()).filter(|kind| Some(kind.class) == class).collect(),
        };
        offers.stable_sort_by_key(|kind| (kind.sold_to, kind.cost, &kind.id));
        offers
    }

    /// The chosen type, and the transport chosen to be bought with it.
    fn chosen<'a>(&self, view: &'a View) -> Option<(&'a Arc<UnitType>, Option<&'a Arc<UnitType>>)> {
        let kind = *self.offers(view).get(self.cursor.0)?;
        let transports: Vec<_> =
            [None].into_iter().chain(purchase::transports_for(view, view.side(), kind).map(Some)).collect();
        Some((kind, transports[self.transport % transports.len()]))
    }

    fn price(&self, view: &View, kind: &UnitType, transport: Option<&UnitType>) -> Prestige {
        self.unit(view)
            .map_or(purchase::price(kind, transport), |unit| purchase::upgrade_price(view, unit, kind, transport))
    }

    fn write_details(&self, page: &mut Page, view: &View) {
        let Some((kind, transport)) = self.chosen(view) else { return };
        let ratings = ratings_in(view);
        let indented = |row| Row::new().text(" ").then(row);
        if let Some(other) = self.compared.as_ref().filter(|&other| other != kind) {
            page.rule("Compared with");
            page.row(indented(figures(&ratings, other, Prestige(other.cost), theme::FAINT)));
            page.row(rating_differences(&ratings, kind, other));
        }
        page.rule(&kind.name);
        let catalog = &view.scenario.catalog;
        let nation = kind.sold_to.map(|nation| words::nation(view, nation).to_owned());
        let facts = nation
            .into_iter()
            .chain([catalog.movement(kind.moves_as).name.to_lowercase(), format!("{} target", kind.target)]);
        page.note(facts.chain(words::abilities(kind)).collect::<Vec<_>>().join(", "));
        match transport {
            Some(transport) => page.row(indented(figures(&ratings, transport, Prestige(transport.cost), theme::TEXT))),
            None if purchase::transports_for(view, view.side(), kind).next().is_some() => {
                page.note("No new transport: t adds one.")
            }
            None => {}
        }
        let price = self.price(view, kind, transport.map(Arc::as_ref));
        let total = Row::new().bold(format!("Total {price}"), theme::ACCENT);
        page.row(match &self.refusal {
            Some(refusal) => total.coloured(format!("  No: {refusal}."), theme::BAD),
            None => total.faint(self.core_note(view, kind)),
        });
    }

    /// In a campaign, whether a new unit would go on to the next battle.
    fn core_note(&self, view: &View, kind: &UnitType) -> &'static str {
        let side = view.side();
        let is_admitted = kind.sold_to.is_some_and(|nation| campaign::can_join_core(view, side, nation));
        match purchase::vacancy(view, side) {
            _ if self.upgrading.is_some() || view.campaign().is_none() || side != Campaign::SIDE => "",
            Ok(true) if is_admitted => "  It joins your core.",
            _ => "  It cannot join your core, so would serve in this battle only.",
        }
    }

    /// Gives the upgrade order, or starts placing the new unit. If the choice is refused, the screen says why.
    fn confirm(&mut self, state: &mut BattleState) -> BattleTransition {
        let view = &state.view;
        let Some((kind, transport_type)) = self.chosen(view) else { return Transition::stay() };
        let model = kind.id.clone();
        let transport = transport_type.map(|transport| transport.id.clone());
        if let Some(unit) = self.upgrading {
            let order = Order::Upgrade { unit, to: model, transport };
            if let Err(refusal) = view.check(&order) {
                self.refusal = Some(refusal);
                return Transition::stay();
            }
            return Transition::give(order).and_close();
        }
        let price = self.price(view, kind, transport_type.map(Arc::as_ref));
        let prestige = view.sides[view.side()].prestige;
        if price > prestige {
            self.refusal = Some(Refusal::TooDear { price, prestige_held: prestige });
            return Transition::stay();
        }
        state.begin_placing(Placing::Purchase { model, transport });
        Transition::close()
    }

    /// The three lines above the list.
    fn draw_headings(&self, canvas: &mut Canvas, area: Rect, view: &View) {
        let mut page = Page::new(area.width);
        page.row(self.class_tabs(view));
        let ratings = ratings_in(view);
        let [attack, defence, _] = ratings::grouped(&ratings).map(|group| 4 * group.len() - 1);
        let labels = if attack < 8 || defence < 9 { ["att.", "def."] } else { ["attack", "defence"] }
            .map(|label| format!(" {label} "));
        page.row(
            Row::new()
                .pad_to(NAME_WIDTH + 7)
                .coloured(format!("{:─^attack$} {:─^defence$}", labels[0], labels[1]), theme::RULE),
        );
        let headings: String = ratings.iter().map(|rating| format!("{:>4}", rating.heading)).collect();
        page.row(Row::new().pad_to(NAME_WIDTH + 1).faint(format!("{:>5}{headings}", "Cost")));
        canvas.page(area, page.rows());
    }

    /// A tab for each class. The chosen class shows its full name, and the others their codes.
    fn class_tabs(&self, view: &View) -> Row {
        let mut row = Row::new();
        for (index, class) in self.classes(view).into_iter().enumerate() {
            let names = words::class(view.rules(), class);
            row = if index == self.class.0 {
                row.badge(format!(" {} ", words::capitalised(names.name)), theme::BLACK, theme::ACCENT)
            } else {
                row.faint(format!(" {} ", names.code))
            };
        }
        row
    }
}

impl Screen<BattleState> for PurchaseScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        let view = &state.view;
        self.refusal = None;
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => return self.confirm(state),
            Key::Char('t') => self.transport += 1,
            Key::Char(' ') => self.compared = self.chosen(view).map(|(kind, _)| kind.clone()),
            Key::Left | Key::Right => {
                self.class.cycle(key, self.classes(view).len());
                self.cursor = ListCursor(0);
                self.transport = 0;
            }
            _ => self.cursor.handle_key(key, self.offers(view).len()),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        const FOOTER_HEIGHT: u16 = 11;
        let view = &state.view;
        let prestige_left = view.sides[view.side()].prestige;
        let title = self.unit(view).map_or("Purchase".into(), |unit| format!("Upgrade {}", unit.title()));
        let area = canvas.titled_page(&title, &panel::prestige(prestige_left));

        self.draw_headings(canvas, area, view);

        let offers = self.offers(view);
        let ratings = ratings_in(view);
        let list =
            Rect { y: area.y + 3, height: (area.height - 3 - FOOTER_HEIGHT).min(offers.len() as u16 + 1), ..area };
        let rows = offers.iter().map(|kind| {
            let price = self.price(view, kind, None);
            figures(&ratings, kind, price, if price <= prestige_left { theme::TEXT } else { theme::FAINT })
        });
        self.cursor.draw(canvas, list, rows);

        let mut footer = Page::new(area.width.min(78));
        self.write_details(&mut footer, view);
        footer.gap();
        let names = |group: Vec<&RatingColumn>| {
            words::list(
                group.iter().map(|rating| rating.name.split(' ').next().unwrap_or_default().to_owned()).collect(),
            )
        };
        let [attack, defence, rest] = ratings::grouped(&ratings).map(names);
        footer.note(format!("Attack: {attack} targets. Defence: {defence}."));
        footer.note(format!("Then {rest}."));
        canvas.page(Rect { y: list.bottom(), height: area.bottom() - list.bottom(), ..area }, footer.rows());
        let verb = if self.upgrading.is_some() { "upgrade" } else { "place" };
        let mut hints = vec![("↑↓", "type"), ("←→", "class")];
        if view.scenario.arms_in_use().classes.contains(&Class::LandTransport) {
            hints.push(("t", "transport"));
        }
        hints.extend([("Space", "compare with"), ("Enter", verb), ("Esc", "back")]);
        canvas.hints(&hints);
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Purchase)
    }
}

/// Opens the screen for buying a unit, or says why nothing can be bought.
pub fn open(state: &mut BattleState) -> BattleTransition {
    let view = &state.view;
    let side = view.side();
    if view.phase == Phase::Deployment && !campaign::has_core(view, side) {
        return refuse(state, Refusal::Deploying);
    }
    if purchase::on_sale(view, side).next().is_none() {
        return refuse(state, "nothing is on sale in this battle");
    }
    match purchase::vacancy(view, side) {
        Ok(_) => Transition::open(PurchaseScreen::buying(state.selected_unit())),
        Err(refusal) => refuse(state, refusal),
    }
}
