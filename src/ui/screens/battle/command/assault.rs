//! Before an assault: who would join on each side, their penalties by layer, and the estimate.

use ratatui::layout::Rect;

use super::assault_estimate::{write_circumstances, write_estimate};
use super::checklist::UnitChecklist;
use crate::content::schema::Window;
use crate::game::rules::command::{self, ChainOfCommand, CommandLayer, CommandOrder, Lineup, UnitOrFormation};
use crate::game::{Order, Refusal, Side, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::command::outline::{self, OutlineEntry};
use crate::ui::text::command::{commander_and_grade, men_of, name, penalty_colour, unit_members};
use crate::ui::text::words::{self, thousands};
use crate::ui::{Canvas, Key, UiContext};

pub struct AssaultScreen {
    hex: Hex,
    list: UnitChecklist,
}

/// How each side's half of the screen is divided between names and figures.
#[derive(Clone, Copy)]
struct ColumnLayout {
    name_width: usize,
    /// Whether there is room for the load.
    wide: bool,
}

impl ColumnLayout {
    fn for_width(width: u16) -> Self {
        let wide = width >= 48;
        let figures_width = if wide { 24 } else { 18 };
        Self { name_width: usize::from(width) - figures_width, wide }
    }
}

/// The side's units that could go into a battle for the hex now.
pub fn available_units(view: &View, hex: Hex) -> Vec<&Unit> {
    let able = |unit: &&Unit| match view.battle_at(hex) {
        Some(battle) => command::check_reserve(view, unit, battle).is_ok(),
        None => command::check_attacker(view, unit, hex).is_ok(),
    };
    view.units_on_map(view.side()).map(|(unit, _)| unit).filter(able).collect()
}

impl AssaultScreen {
    /// The available units among `preferred` start ticked. If there are none, every available unit starts ticked.
    pub fn new(view: &View, hex: Hex, preferred: &[UnitId]) -> Self {
        let available = available_units(view, hex);
        let is_preferred = |unit: &Unit| preferred.contains(&unit.id);
        let tick_all = !available.iter().any(|unit| is_preferred(unit));
        Self { hex, list: UnitChecklist::new(view, &available, |unit| tick_all || is_preferred(unit)) }
    }

    fn own_row(&self, view: &View, entry: &OutlineEntry, hierarchy: &ChainOfCommand, layout: ColumnLayout) -> Row {
        let counts = |unit: &&Unit| !entry.is_formation() || self.list.ticked.contains(&unit.id);
        let men = men_of(view, entry.troops(view).filter(counts));
        let label = self.list.label(view, entry, layout.name_width - 1);
        label.then(figures(entry.member, men, hierarchy, layout.wide))
    }

    /// The ticked units, or their formation if they are exactly the whole of one and the assault is a new one.
    fn members(&self, view: &View) -> Vec<UnitOrFormation> {
        let is_all_ticked = |entry: &&OutlineEntry| entry.units.len() > 1 && entry.units.iter().eq(&self.list.ticked);
        if view.battle_at(self.hex).is_none()
            && let Some(formation) = self.list.entries.iter().rfind(is_all_ticked)
        {
            return vec![formation.member];
        }
        unit_members(self.list.ticked.iter().copied())
    }

    pub fn lineup(&self, view: &View) -> Result<Lineup, Refusal> {
        Lineup::ordered(view, &self.members(view), self.hex)
    }

    fn order(&self, view: &View) -> Order {
        let members = self.members(view);
        let hex = self.hex;
        match view.battle_at(hex) {
            Some(_) => CommandOrder::Commit { members, hex }.into(),
            None => CommandOrder::Assault { members, hex }.into(),
        }
    }
}

fn layer_of(hierarchy: &ChainOfCommand, member: UnitOrFormation) -> Option<&CommandLayer> {
    hierarchy.layers.iter().find(|layer| layer.head == member)
}

/// Each figure takes six columns. The load is shown only on a `wide` screen.
fn figures(member: UnitOrFormation, men: u64, hierarchy: &ChainOfCommand, wide: bool) -> Row {
    let row = Row::new().text(format!("{:>6}", thousands(men)));
    let row = match layer_of(hierarchy, member) {
        Some(layer) => row
            .faint(if wide { format!("{:>6}", layer.load()) } else { String::new() })
            .coloured(format!("{:>6}", layer.penalty), penalty_colour(layer.penalty)),
        None => row.pad_to(if wide { 18 } else { 12 }),
    };
    let total =
        if let UnitOrFormation::Unit(unit) = member { hierarchy.layer_of(unit) } else { layer_of(hierarchy, member) };
    match total {
        Some(layer) => row.coloured(format!("{:>6}", layer.total), penalty_colour(layer.total)),
        None => row,
    }
}

/// The two lines above a side's list: its totals, and the headings of the figures.
fn draw_heading(canvas: &mut Canvas, area: Rect, view: &View, lineup: &Lineup, side: Side, hierarchy: &ChainOfCommand) {
    let mut page = Page::new(area.width);
    let men = thousands(men_of(view, lineup.of(side)));
    let name = Row::new().bold(words::side(view, side), theme::side_colours(side).text);
    let totals = format!("{men} men, penalty {}", hierarchy.mean_penalty());
    page.left_and_right(name, Row::new().text(totals));
    let headings = if ColumnLayout::for_width(area.width).wide { "men  load layer total" } else { "men layer total" };
    page.left_and_right(Row::new(), Row::new().faint(headings));
    canvas.page(area, page.rows());
}

/// The enemy's chain of command. Units inside formations are left out if they would not fit.
fn enemy_rows(
    view: &View,
    lineup: &Lineup,
    hierarchy: &ChainOfCommand,
    layout: ColumnLayout,
    height: usize,
) -> Vec<Row> {
    let enemies: Vec<&Unit> = lineup.of(view.side().enemy()).iter().collect();
    let mut entries = outline::of_hierarchy(view, hierarchy, &enemies);
    let folded = entries.len() > height;
    entries.retain(|entry| !folded || entry.is_formation() || entry.depth == 0);
    let row = |entry: &OutlineEntry| {
        let men = men_of(view, entry.troops(view));
        entry.label(view, "", layout.name_width).then(figures(entry.member, men, hierarchy, layout.wide))
    };
    let mut rows: Vec<Row> = entries.iter().map(row).collect();
    if rows.len() > height {
        rows.truncate(height - 1);
        rows.push(Row::new().faint(format!("and {} more", entries.len() + 1 - height)));
    }
    rows
}

/// Where the penalty of the chosen line comes from.
fn explain(view: &View, member: UnitOrFormation, hierarchy: &ChainOfCommand) -> Row {
    let UnitOrFormation::Unit(unit) = member else {
        let Some(layer) = layer_of(hierarchy, member) else {
            return Row::new().faint("It is not in the chain of command of this battle.");
        };
        let (commander, grade) = commander_and_grade(view, layer.post);
        let overload = layer.penalty.percent() - i32::from(layer.leadership.penalty);
        let who = words::capitalised([commander, &grade].join(", ").trim_end_matches(", "));
        return Row::new().faint(format!(
            "{who}: {}%, +{overload}% for load {}. Fire {:+}%.",
            layer.leadership.penalty,
            thousands(layer.load()),
            layer.leadership.tactics
        ));
    };
    let Some(&(_, own_layer)) = hierarchy.unit_layers.iter().find(|(id, _)| *id == unit) else {
        return Row::new().faint("It stays out.");
    };
    let mut layers: Vec<usize> =
        std::iter::successors(Some(own_layer), |&below| hierarchy.layers[below].parent).collect();
    if hierarchy.group_of(own_layer) != hierarchy.leader {
        layers.push(hierarchy.leader);
    }
    let terms = layers
        .iter()
        .map(|&index| &hierarchy.layers[index])
        .map(|layer| format!("{} {}", layer.penalty, name(view, layer.head)));
    Row::new().faint(fit(&terms.collect::<Vec<_>>().join(" + "), 140))
}

impl Screen<BattleState> for AssaultScreen {
    fn handle_key(&mut self, key: Key, state: &mut BattleState, _: &UiContext) -> BattleTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => {
                let order = self.order(&state.view);
                if state.view.check(&order).is_ok() {
                    return Transition::give(order).and_close();
                }
            }
            _ => self.list.handle_key(key),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, state: &mut BattleState) {
        const FOOTER_HEIGHT: u16 = 8;
        let view = &state.view;
        let estimate = state.estimator.estimate();
        let side = view.side();
        let is_under_way = view.battle_at(self.hex).is_some();
        let checked = self.lineup(view);
        let lineup = checked.clone().unwrap_or_else(|_| Lineup::with_units(view, side, Vec::new(), &[], self.hex));
        let title =
            format!("{} {}", if is_under_way { "Reserves for" } else { "Assault on" }, words::place(view, self.hex));
        let area = canvas.titled_page(&title, &Row::new().faint(view.terrain(self.hex).name.to_lowercase()));
        let half = (area.width.min(150) - 2) / 2;
        let own_chain = lineup.hierarchy(view, side);
        let enemy_chain = lineup.hierarchy(view, side.enemy());
        let left = Rect { width: half, height: 2, ..area };
        let right = Rect { x: area.x + half + 2, ..left };
        draw_heading(canvas, left, view, &lineup, side, &own_chain);
        draw_heading(canvas, right, view, &lineup, side.enemy(), &enemy_chain);

        let enemy_lines = enemy_chain.layers.len() + enemy_chain.unit_layers.len();
        let longest_list = self.list.entries.len().max(enemy_lines) as u16;
        let height = (longest_list + 1).min(area.height - FOOTER_HEIGHT - 2);
        let layout = ColumnLayout::for_width(half);
        let own_rows = self.list.entries.iter().map(|entry| self.own_row(view, entry, &own_chain, layout));
        self.list.cursor.draw(canvas, Rect { y: area.y + 2, height, ..left }, own_rows);
        let enemy_rows = enemy_rows(view, &lineup, &enemy_chain, layout, height.into());
        canvas.page(Rect { y: area.y + 2, height, ..right }, &enemy_rows);

        let mut footer = Page::new(2 * half + 2);
        let explanation = self.list.chosen().map(|entry| explain(view, entry.member, &own_chain));
        footer.row(explanation.unwrap_or_default());
        footer.rule("Estimate");
        match (&checked, estimate) {
            (Err(_), _) if self.list.ticked.is_empty() => footer.note("Tick those who are to go in."),
            (Err(refusal), _) => footer.wrap(words::sentence(refusal), theme::BAD, ""),
            (Ok(_), estimate) => write_estimate(&mut footer, view, &lineup, estimate.unwrap_or_default()),
        }
        write_circumstances(&mut footer, view, &lineup);
        canvas.page(Rect { y: area.y + 2 + height, height: area.height - 2 - height, ..area }, footer.rows());
        let enter = if is_under_way { "commit" } else { "assault" };
        canvas.hints(&[
            ("↑↓", "choose"),
            ("Space", "send or keep back"),
            ("a", "all"),
            ("Enter", enter),
            ("Esc", "back"),
        ]);
    }

    fn window(&self) -> Option<Window> {
        Some(Window::Assault)
    }
}
