//! The strike screen: choosing a target and weapons, with the known defences and an estimate.

use std::collections::BTreeSet;

use ratatui::layout::Rect;

use super::target_map;
use crate::game::rules::logistics;

use crate::content::schema::{Id, Window};
use crate::game::rules::strikes::{
    self, StrikeEstimate, StrikeParty, StrikeRole, StrikeSetup, StrikeTarget, StrikesOrder,
};
use crate::game::{Order, Refusal, Strength, Unit, UnitId, View};
use crate::grid::Hex;
use crate::sort::StableSort;
use crate::ui::kit::action::Action;
use crate::ui::kit::page::{Page, Row, fit, fit_name};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::{ListCursor, toggle};
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::newspaper_and_losses::handle_shared_key;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::strikes::describe_weapon_count;
use crate::ui::text::words::{self, percent};
use crate::ui::{Canvas, Key, UiContext};

/// The number of trials behind the chosen target's estimate.
const TRIALS: u32 = 200;
/// The number of trials behind the rough figure beside each target in the list.
const ROUGH_TRIALS: u32 = 20;
const LIST_WIDTH: u16 = 31;

pub struct StrikeScreen {
    unit: UnitId,
    /// Nearest first, each with the share of it that a strike should destroy.
    targets: Vec<(StrikeTarget, f64)>,
    cursor: ListCursor,
    /// The weapons that the player has switched from the usual choice for this target.
    switched: BTreeSet<Id>,
    estimate: Option<StrikeEstimate>,
}

fn name(view: &View, target: &StrikeTarget) -> String {
    if target.is_bridge {
        return format!("Bridge {}", target.hex);
    }
    target.unit.as_ref().map_or_else(|| words::place(view, target.hex), |unit| unit.title().into())
}

fn listed(unit: &Unit) -> impl Iterator<Item = &Id> {
    unit.kind.weapons.iter().filter(|(_, count)| **count > 0).map(|(id, _)| id)
}

impl StrikeScreen {
    /// Opens on what is under the cursor, or says why the unit cannot strike.
    pub fn open(view: &View, unit: &Unit, pointed: Hex) -> Result<Self, String> {
        strikes::check_ready(view, unit).map_err(|refusal| refusal.to_string())?;
        let from = unit.hex().ok_or_else(|| Refusal::OffMap(unit.id).to_string())?;
        let rough = |target: StrikeTarget| {
            let harm = StrikeEstimate::of(&StrikeSetup::planned(view, unit, &target, &[]).ok()?, ROUGH_TRIALS).harm();
            Some((target, harm))
        };
        let mut targets: Vec<_> = strikes::targets(view, unit).filter_map(rough).collect();
        targets.stable_sort_by_key(|(target, _)| (target.is_bridge, target.hex.distance(from), target.hex));
        if targets.is_empty() {
            let order =
                StrikesOrder::Strike { unit: unit.id, aim: strikes::StrikeAim::Hex(pointed), weapons: Vec::new() };
            return Err(match view.check(&Order::Strikes(order)) {
                Err(Refusal::Strikes(strikes::StrikesRefusal::NothingThere(_))) | Ok(()) => {
                    format!(
                        "nothing that it could hurt is within its reach of {}",
                        strikes::reach(view, unit).unwrap_or(0)
                    )
                }
                Err(refusal) => refusal.to_string(),
            });
        }
        let cursor = ListCursor(targets.iter().position(|(target, _)| target.hex == pointed).unwrap_or(0));
        let mut planner = Self { unit: unit.id, targets, cursor, switched: BTreeSet::new(), estimate: None };
        planner.update_estimate(view);
        Ok(planner)
    }

    pub fn target(&self) -> &StrikeTarget {
        &self.targets[self.cursor.0].0
    }

    fn is_weapon_chosen(&self, view: &View, unit: &Unit, weapon: &Id) -> Result<bool, Refusal> {
        Ok(strikes::readiness(view, unit, self.target(), weapon)? != self.switched.contains(weapon))
    }

    fn chosen(&self, view: &View, unit: &Unit) -> Vec<Id> {
        listed(unit).filter(|id| self.is_weapon_chosen(view, unit, id) == Ok(true)).cloned().collect()
    }

    fn setup<'a>(&'a self, view: &'a View) -> Option<StrikeSetup<'a>> {
        let unit = view.unit(self.unit)?;
        let chosen = self.chosen(view, unit);
        if chosen.is_empty() {
            return None;
        }
        StrikeSetup::planned(view, unit, self.target(), &chosen).ok()
    }

    fn update_estimate(&mut self, view: &View) {
        self.estimate = self.setup(view).map(|setup| StrikeEstimate::of(&setup, TRIALS));
    }

    /// The order, unless no weapon is chosen that could hurt the target.
    pub fn order(&self, view: &View) -> Option<Order> {
        self.estimate.as_ref()?;
        let unit = view.unit(self.unit)?;
        let weapons = if self.switched.is_empty() { Vec::new() } else { self.chosen(view, unit) };
        Some(Order::Strikes(StrikesOrder::Strike { unit: self.unit, aim: self.target().aim(), weapons }))
    }

    fn write_target(&self, page: &mut Page, view: &View) {
        let target = self.target();
        let condition = match (&target.unit, view.places.get(&target.hex)) {
            (Some(unit), _) if view.unit(unit.id).is_none() => "as last seen".into(),
            (Some(unit), _) => format!("strength {}", unit.strength_points()),
            (None, _) if target.is_bridge => "standing".into(),
            (None, Some(place)) if place.damage > 0 => format!("{}% damaged", place.damage),
            (None, place) => format!("level {}", place.map_or(1, |place| place.level)),
        };
        let title = Row::new().bold(name(view, target), theme::side_colours(view.side().enemy()).text);
        page.left_and_right(title, Row::new().faint(format!("{condition}, at {}", target.hex)));
    }

    fn write_weapons(&self, page: &mut Page, view: &View, unit: &Unit) {
        let weapon_catalog = &view.scenario.catalog.weapon_catalog;
        let arsenal = view.arsenal(unit);
        page.rule("Weapons");
        for (id, digit) in listed(unit).zip(1..) {
            let Some(weapon) = weapon_catalog.weapons.get(id) else { continue };
            let what = describe_weapon_count(view, id, arsenal.count(id));
            let shots = arsenal.held(&weapon.ammunition) / weapon.rounds_per_shot();
            let row = Row::new().coloured(format!("{digit} "), theme::ACCENT);
            let (row, aside) = match self.is_weapon_chosen(view, unit, id) {
                Ok(is_chosen) => {
                    let chance = self.target().chance(view, weapon);
                    let hit = if chance > 0 { format!("{chance}%") } else { "no use".into() };
                    let row =
                        if is_chosen { row.text(format!("[x] {what}")) } else { row.faint(format!("[ ] {what}")) };
                    (row, format!("{hit}, {} shots", words::thousands(shots)))
                }
                Err(Refusal::OutOfRange { reach, .. }) => {
                    (row.faint(format!("    {what}")), format!("reach only {reach}"))
                }
                Err(refusal) => {
                    page.row(row.faint(format!("    {what}")));
                    page.row(Row::new().pad_to(6).coloured(refusal.to_string(), theme::BAD));
                    continue;
                }
            };
            page.left_and_right(row, Row::new().faint(aside));
        }
    }

    /// Adds a weapon to the strike or leaves it out, by its position in the list.
    fn toggle_weapon(&mut self, view: &View, index: usize) {
        if let Some(weapon) = view.unit(self.unit).and_then(|unit| listed(unit).nth(index)) {
            toggle(&mut self.switched, std::slice::from_ref(weapon));
            self.update_estimate(view);
        }
    }

    fn choose_target(&mut self, view: &View, key: Key) {
        let before = self.cursor.0;
        self.cursor.handle_key(key, self.targets.len());
        if self.cursor.0 != before {
            self.switched.clear();
            self.update_estimate(view);
        }
    }
}

/// The map goes to the right of the details if there is room, and otherwise under the list.
fn list_and_map_areas(area: Rect, list_width: u16, details_width: u16, targets: usize) -> (Rect, Rect) {
    let column = Rect { y: area.y + 1, width: list_width, height: area.height - 1, ..area };
    let spare_width = area.width - list_width - details_width - 2;
    if spare_width > list_width {
        return (column, Rect { x: area.right() - spare_width + 2, width: spare_width - 2, ..area });
    }
    let list = Rect { height: (column.height / 3).min(targets.min(999) as u16), ..column };
    (list, Rect { y: list.bottom() + 1, height: column.height - list.height - 1, ..column })
}

fn write_estimate(page: &mut Page, target: &StrikeTarget, estimate: &StrikeEstimate) {
    let line = |page: &mut Page, label: &str, value: String, colour| {
        page.left_and_right(Row::new().faint(label), Row::new().coloured(value, colour))
    };
    let mean = |figure: fn(&strikes::StrikeRound) -> u32| estimate.mean(|strike| strike.sum(figure));
    page.rule(&format!("Estimate, from {} trials", estimate.trials()));
    let fired = mean(|round| round.shots);
    let stopped = mean(|round| round.stopped);
    let hits = mean(|round| round.hits);
    if stopped > 0.0 {
        page.pair("shots", format!("{fired:.1}, {stopped:.1} stopped, {hits:.1} hit"));
    } else {
        page.pair("shots", format!("{fired:.1}, {hits:.1} hit"));
    }
    let [low, high] = estimate.spread().map(|share| share * 100.0);
    let label = if target.unit.is_some() { "its loss" } else { "damage" };
    if !target.is_bridge {
        line(page, label, format!("{} (mostly {low:.0} to {high:.0}%)", percent(estimate.harm())), theme::GOOD);
    }
    if estimate.destruction() > 0.0 || target.is_bridge {
        line(page, "chance to destroy it", percent(estimate.destruction()), theme::GOOD);
    }
    let lost = |attacking| estimate.mean_for_side(attacking, |force| force.sum(|fire| fire.lost));
    if lost(false) > 0.0 {
        line(page, "their weapons lost", format!("{:.1}", lost(false)), theme::GOOD);
    }
    match estimate.own_loss() * f64::from(Strength::FULL.0) {
        ..1.0 => page.pair("our loss", "none"),
        _ => {
            line(page, "our loss", format!("{} ({:.1} weapons)", percent(estimate.own_loss()), lost(true)), theme::BAD)
        }
    }
    let civilians = estimate.mean(|strike| strike.civilians.total());
    if civilians > 0.0 {
        line(
            page,
            "civilians",
            format!("{civilians:.0}, costing {:.0} prestige", estimate.prestige_penalty()),
            theme::BAD,
        );
    }
}

/// The stock that would burn in a store that is struck, and the scarce rounds that the strike would use up.
fn write_stocks(page: &mut Page, view: &View, setup: &StrikeSetup, estimate: &StrikeEstimate) {
    if setup.target.unit.as_ref().is_some_and(|unit| unit.kind.store.is_some()) && logistics::is_on(view) {
        let burnt = estimate.mean(|strike| {
            strike.force(StrikeRole::Target).map_or(0, |target| strikes::burn_percent(view, target.loss).into())
        });
        page.left_and_right(
            Row::new().faint("its stock that burns"),
            Row::new().coloured(format!("{burnt:.0}%"), theme::GOOD),
        );
    }
    let catalog = &view.scenario.catalog.weapon_catalog;
    let Some(attacker) = setup.parties.first() else { return };
    let Some(unit) = attacker.unit else { return };
    for group in attacker.engaged().filter(|group| catalog.is_scarce(&group.weapon.ammunition)) {
        let ammunition = &group.weapon.ammunition;
        let spent = estimate
            .mean_for_side(true, |force| force.sum(|fire| if fire.weapon == *group.id { fire.spent } else { 0 }));
        let held = view.arsenal(unit).held(ammunition);
        let in_stock = view.munitions_in_stock(unit.side, ammunition);
        let figures = format!("fires {spent:.0} of {held}; {in_stock} spare");
        page.left_and_right(
            Row::new().faint(catalog.ammunition_name(ammunition)),
            Row::new().coloured(figures, theme::ACCENT),
        );
    }
}

fn write_defences(page: &mut Page, view: &View, setup: &StrikeSetup) {
    let is_engaged = |party: &&StrikeParty| party.engaged().next().is_some();
    let defenders: Vec<&StrikeParty> = setup.parties[1..].iter().chain(&setup.allies).filter(is_engaged).collect();
    page.rule("Known defences");
    for party in &defenders {
        let who = match (party.part, party.unit) {
            (StrikeRole::Target, _) => "Its own".into(),
            (StrikeRole::Ally, _) => {
                format!("{}, {}% of the time", words::nation(view, party.nation), strikes::pledge(view, party.nation))
            }
            (_, Some(unit)) => unit.title().into(),
            (_, None) if view.sees(party.hex) => format!("{} garrison", words::place(view, party.hex)),
            (_, None) => format!("{} garrison, unseen and taken as stocked", words::place(view, party.hex)),
        };
        let kinds: Vec<String> = party.engaged().map(|kind| describe_weapon_count(view, kind.id, kind.count)).collect();
        page.wrap(format!("{who}: {}", kinds.join(", ")), theme::TEXT, "  ");
    }
    page.note(if defenders.is_empty() {
        "None. Unseen wings and guns may still answer."
    } else {
        "Unseen wings and guns may join them."
    });
}

impl Screen<BattleState> for StrikeScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, context: &UiContext) -> BattleTransition {
        if let Some(transition) = handle_shared_key(state, key, Some(Action::Strike), &context.keymap) {
            return transition;
        }
        match key {
            Key::Enter => {
                return match self.order(&state.view) {
                    Some(order) => Transition::give(order).and_close(),
                    None => Transition::stay(),
                };
            }
            Key::Char(digit @ '1'..='9') => self.toggle_weapon(&state.view, digit as usize - '1' as usize),
            _ => self.choose_target(&state.view, key),
        }
        state.map_view.cursor = self.target().hex;
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        let view = &state.view;
        let Some(unit) = view.unit(self.unit) else { return };
        let Some(from) = unit.hex() else { return };
        let area =
            canvas.titled_page(&format!("Strike by {}", unit.title()), &Row::new().faint(words::weather(view.weather)));
        let list_width = (area.width / 3).clamp(LIST_WIDTH, 40);
        let room = usize::from(list_width) - 12;
        canvas.row(area, &Row::new().faint(format!(" {} hexes harm", fit("Target", room))));
        let rows = self.targets.iter().map(|(target, harm)| {
            let colour = if target.unit.is_some() { theme::side_colours(unit.side.enemy()).text } else { theme::TEXT };
            let row = Row::new().coloured(fit_name(&name(view, target), room + 2), colour);
            row.faint(format!("{:>4}", target.hex.distance(from))).text(format!("{:>4.0}%", harm * 100.0))
        });
        let details_width = (area.width - list_width - 2).min(64);
        let (list_area, map_area) = list_and_map_areas(area, list_width, details_width, self.targets.len());
        self.cursor.draw(canvas, list_area, rows);
        target_map::draw(canvas, map_area, view, unit, &self.targets, self.target().hex);

        let mut page = Page::new(details_width);
        self.write_target(&mut page, view);
        self.write_weapons(&mut page, view, unit);
        match self.setup(view).zip(self.estimate.as_ref()) {
            Some((setup, estimate)) => {
                write_estimate(&mut page, self.target(), estimate);
                write_stocks(&mut page, view, &setup, estimate);
                write_defences(&mut page, view, &setup);
            }
            None => page.wrap("Choose a weapon that can hurt it.", theme::BAD, ""),
        }
        canvas.page(Rect { x: area.x + list_width + 2, width: page.width(), ..area }, page.rows());
        canvas.hints(&[("↑↓", "target"), ("1-9", "weapon in or out"), ("Enter", "strike"), ("Esc", "back")]);
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Strike)
    }
}
