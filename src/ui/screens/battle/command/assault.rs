//! Before an assault: who would join on each side, their penalties by layer, and the estimate.

use ratatui::layout::Rect;

use super::assault_estimate::{write_circumstances, write_estimate};
use super::checklist::UnitChecklist;
use crate::content::schema::Window;
use crate::game::rules::command::{self, ChainOfCommand, CommandLayer, CommandOrder, Lineup, UnitOrFormation};
use crate::game::{Order, Refusal, Unit, UnitId, View};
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

/// The side's units that could go into a battle for the hex now.
pub fn available_units(view: &View, hex: Hex) -> Vec<&Unit> {
    let able = |unit: &&Unit| match view.battle_at(hex) {
        Some(battle) => command::check_reserve(view, unit, battle).is_ok(),
        None => command::check_attacker(view, unit, hex).is_ok(),
    };
    view.units_on_map(view.side()).map(|(unit, _)| unit).filter(able).collect()
}

impl AssaultScreen {
    /// The units of `first` that can take part start ticked. If there are none, all that can take part do.
    pub fn new(view: &View, hex: Hex, first: &[UnitId]) -> Self {
        let able = available_units(view, hex);
        let everyone = !able.iter().any(|unit| first.contains(&unit.id));
        Self { hex, list: UnitChecklist::new(view, &able, |unit| everyone || first.contains(&unit.id)) }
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
    total.into_iter().fold(row, |row, layer| row.coloured(format!("{:>6}", layer.total), penalty_colour(layer.total)))
}

/// The enemy's chain of command. Units inside formations are left out if they would not fit.
fn enemy_rows(
    view: &View,
    lineup: &Lineup,
    hierarchy: &ChainOfCommand,
    (width, wide): (usize, bool),
    height: usize,
) -> Vec<Row> {
    let mut entries =
        outline::of_hierarchy(view, hierarchy, &lineup.of(view.side().enemy()).iter().collect::<Vec<_>>());
    let folded = entries.len() > height;
    entries.retain(|entry| !folded || entry.is_formation() || entry.depth == 0);
    let row = |entry: &OutlineEntry| {
        entry.label(view, "", width).then(figures(entry.member, men_of(view, entry.troops(view)), hierarchy, wide))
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
    layers.extend((hierarchy.group_of(own_layer) != hierarchy.leader).then_some(hierarchy.leader));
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
        let hierarchies = [side, side.enemy()].map(|side| lineup.hierarchy(view, side));
        let height =
            (self.list.entries.len().max(hierarchies[1].layers.len() + hierarchies[1].unit_layers.len()) as u16 + 1)
                .min(area.height - FOOTER_HEIGHT - 2);
        let wide = half >= 48;
        let columns = [0, 1].map(|which| Rect { x: area.x + which * (half + 2), width: half, height: 2, ..area });
        for ((column, side), hierarchy) in columns.into_iter().zip([side, side.enemy()]).zip(&hierarchies) {
            let mut head = Page::new(half);
            let men = thousands(men_of(view, lineup.of(side)));
            let whose = Row::new().bold(words::side(view, side), theme::side_colours(side).text);
            head.left_and_right(whose, Row::new().text(format!("{men} men, penalty {}", hierarchy.mean_penalty())));
            head.left_and_right(
                Row::new(),
                Row::new().faint(if wide { "men  load layer total" } else { "men layer total" }),
            );
            canvas.page(column, head.rows());
        }

        let width = usize::from(half) - if wide { 24 } else { 18 };
        let own = self.list.entries.iter().map(|entry| {
            let ticked = entry.troops(view).filter(|unit| self.list.ticked.contains(&unit.id));
            let men = if entry.is_formation() { men_of(view, ticked) } else { men_of(view, entry.troops(view)) };
            self.list.label(view, entry, width - 1).then(figures(entry.member, men, &hierarchies[0], wide))
        });
        self.list.choice.draw(canvas, Rect { y: area.y + 2, height, ..columns[0] }, own);
        canvas.page(
            Rect { y: area.y + 2, height, ..columns[1] },
            &enemy_rows(view, &lineup, &hierarchies[1], (width, wide), height.into()),
        );

        let mut footer = Page::new(2 * half + 2);
        footer.row(self.list.chosen().map(|entry| explain(view, entry.member, &hierarchies[0])).unwrap_or_default());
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
