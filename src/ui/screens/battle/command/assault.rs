//! Before an assault: who would join on each side, their penalties by layer, and the estimate.

use ratatui::layout::Rect;

use super::estimator::TRIALS;
use crate::content::schema::Window;
use crate::game::rules::command::{
    self, AssaultEstimate, ChainOfCommand, CommandLayer, CommandOrder, Lineup, UnitOrFormation,
};
use crate::game::rules::logistics;
use crate::game::{Order, Refusal, Unit, UnitId, View};
use crate::grid::Hex;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::screens::battle::BattleTransition;
use crate::ui::screens::battle::state::BattleState;
use crate::ui::text::command::outline::{self, OutlineEntry, UnitChecklist};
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
    /// Those of `first` who can go in are ticked, or else everyone who can.
    pub fn new(view: &View, hex: Hex, first: &[UnitId]) -> Self {
        let able = available_units(view, hex);
        let everyone = !able.iter().any(|unit| first.contains(&unit.id));
        Self { hex, list: UnitChecklist::new(view, &able, |unit| everyone || first.contains(&unit.id)) }
    }

    /// The ticked units, or their formation if they are just the whole of one.
    fn members(&self, view: &View) -> Vec<UnitOrFormation> {
        let whole = |entry: &&OutlineEntry| entry.units.iter().eq(&self.list.ticked) && entry.units.len() > 1;
        let formation = self.list.entries.iter().rfind(whole).filter(|_| view.battle_at(self.hex).is_none());
        formation.map_or_else(|| unit_members(self.list.ticked.iter().copied()), |entry| vec![entry.member])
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

/// Six columns for each figure. The load is left out unless the screen is `wide`.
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

/// The enemy's tree, without the units of its formations if they would not fit.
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
    let Some(&(_, seat)) = hierarchy.unit_layers.iter().find(|(id, _)| *id == unit) else {
        return Row::new().faint("It stays out.");
    };
    let mut layers: Vec<usize> = std::iter::successors(Some(seat), |&below| hierarchy.layers[below].parent).collect();
    layers.extend((hierarchy.group_of(seat) != hierarchy.leader).then_some(hierarchy.leader));
    let terms = layers
        .iter()
        .map(|&index| &hierarchy.layers[index])
        .map(|it| format!("{} {}", it.penalty, name(view, it.head)));
    Row::new().faint(fit(&terms.collect::<Vec<_>>().join(" + "), 140))
}

/// The chance that the viewer's side wins, and each side's losses with the viewer's first.
fn from_own_side(view: &View, lineup: &Lineup, estimate: AssaultEstimate) -> (Row, [u64; 2]) {
    let attacking = lineup.attacker == view.side();
    let [theirs, defenders] = estimate.losses().map(|men| men.round() as u64);
    let chance = if attacking { estimate.win_chance() } else { 1.0 - estimate.win_chance() };
    let colour = [theme::BAD, theme::ACCENT, theme::GOOD][usize::from(chance >= 0.4) + usize::from(chance >= 0.7)];
    let row = Row::new()
        .bold(format!("{:.0}%", 100.0 * chance), colour)
        .faint(format!(" ±{:.0}", (100.0 * estimate.margin()).ceil()));
    (row, if attacking { [theirs, defenders] } else { [defenders, theirs] })
}

fn goal(view: &View, lineup: &Lineup) -> &'static str {
    if lineup.attacker == view.side() { "take it" } else { "hold it" }
}

pub(super) fn write_estimate(page: &mut Page, view: &View, lineup: &Lineup, estimate: AssaultEstimate) {
    if estimate.trials == 0 {
        return page.note("Fighting trial battles...");
    }
    let (chance, [own, theirs]) = from_own_side(view, lineup, estimate);
    let mut headline = chance.text(format!(" to {}", goal(view, lineup)));
    if estimate.carried_at_once > 0 {
        headline = headline
            .faint(format!("; {:.0}% that it falls within a turn", 100.0 * estimate.share(estimate.carried_at_once)));
    }
    let count = if estimate.trials < TRIALS { format!("{} of {TRIALS}", estimate.trials) } else { TRIALS.to_string() };
    page.left_and_right(headline, Row::new().faint(format!("{count} trials")));
    let turns = estimate.hours() / f64::from(view.rules().command.battle.hours_per_turn);
    let hours = words::count(estimate.hours().round() as usize, if lineup.hours > 0 { "more hour" } else { "hour" });
    let turns = words::count(turns.ceil() as usize, "turn");
    let own = thousands(own);
    let theirs = thousands(theirs);
    page.text(format!("About {hours}, or {turns}. You lose about {own} men, the enemy {theirs}."));
}

fn write_circumstances(page: &mut Page, view: &View, lineup: &Lineup) {
    let [attackers, defenders] = &lineup.units;
    let dug_in =
        defenders.iter().filter(|unit| unit.hex() == Some(lineup.hex)).map(|unit| unit.entrenchment.level).max();
    let crowded = |from: &Hex| {
        let here = attackers.iter().filter(|unit| unit.hex() == Some(*from) && !command::is_gun(unit));
        men_of(view, here) > lineup.frontage(view, *from).into()
    };
    let own = lineup.of(view.side());
    let dry = own.iter().filter(|unit| unit.stocks.ammo == 0).count();
    let tired = own.iter().filter(|unit| view.unit_condition(unit.id).fatigue.percent() >= 25).count();
    let enemies = lineup.of(view.side().enemy());
    let enemies_dry = enemies.iter().filter(|unit| unit.stocks.ammo == 0).count();
    let enemies_isolated = enemies.iter().filter(|unit| logistics::isolated_since(view, unit).is_some()).count();
    let engaged = own.len() - lineup.joining.len();
    let notes = [
        (engaged > 0).then(|| format!("Counts your {} in it already.", words::count(engaged, "unit"))),
        dug_in.filter(|&level| level > 0).map(|level| format!("Dug in {level}.")),
        (lineup.rugged_chance > 0).then(|| format!("Rugged defence {}%.", lineup.rugged_chance)),
        (view.size().within(lineup.hex, 1).find(crowded)).map(|from| {
            format!("Only {} men at a time can attack from {from}.", thousands(lineup.frontage(view, from)))
        }),
        (dry > 0).then(|| format!("{dry} of yours out of ammunition.")),
        (tired > 0).then(|| format!("{tired} of yours tired.")),
        (enemies_isolated > 0).then(|| format!("{enemies_isolated} of theirs isolated.")),
        (enemies_dry > 0).then(|| format!("{enemies_dry} of theirs out of ammunition.")),
    ];
    let notes: Vec<String> = notes.into_iter().flatten().collect();
    if !notes.is_empty() {
        page.wrap(notes.join(" "), theme::ACCENT, "");
    }
    page.note("This leaves out unseen units, and any later reserves, supplies or attrition.");
}

/// The estimate, for the side panel.
pub fn write_assault_brief(page: &mut Page, view: &View, lineup: &Lineup, estimate: Option<AssaultEstimate>) {
    let sides = [view.side(), view.side().enemy()];
    let versus = |pair: [String; 2]| pair.join(" v ");
    page.rule("Assault");
    page.pair("men", versus(sides.map(|side| thousands(men_of(view, lineup.of(side))))));
    page.pair("penalty", versus(sides.map(|side| lineup.hierarchy(view, side).mean_penalty().to_string())));
    if let Some(estimate) = estimate.filter(|estimate| estimate.trials > 0) {
        let (chance, losses) = from_own_side(view, lineup, estimate);
        page.left_and_right(Row::new().faint(goal(view, lineup)), chance);
        page.pair("hours", format!("{:.0}", estimate.hours()));
        page.pair("losses", versus(losses.map(thousands)));
    }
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
        const FOOT: u16 = 8;
        let view = &state.view;
        let estimate = state.estimator.estimate();
        let side = view.side();
        let open = view.battle_at(self.hex).is_some();
        let verdict = self.lineup(view);
        let lineup = verdict.clone().unwrap_or_else(|_| Lineup::with_units(view, side, Vec::new(), &[], self.hex));
        let title = format!("{} {}", if open { "Reserves for" } else { "Assault on" }, words::place(view, self.hex));
        let area = canvas.titled_page(&title, &Row::new().faint(view.terrain(self.hex).name.to_lowercase()));
        let half = (area.width.min(150) - 2) / 2;
        let hierarchies = [side, side.enemy()].map(|side| lineup.hierarchy(view, side));
        let height =
            (self.list.entries.len().max(hierarchies[1].layers.len() + hierarchies[1].unit_layers.len()) as u16 + 1)
                .min(area.height - FOOT - 2);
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

        let mut foot = Page::new(2 * half + 2);
        foot.row(self.list.chosen().map(|entry| explain(view, entry.member, &hierarchies[0])).unwrap_or_default());
        foot.rule("Estimate");
        match (&verdict, estimate) {
            (Err(_), _) if self.list.ticked.is_empty() => foot.note("Tick those who are to go in."),
            (Err(refusal), _) => foot.wrap(words::sentence(refusal), theme::BAD, ""),
            (Ok(_), estimate) => write_estimate(&mut foot, view, &lineup, estimate.unwrap_or_default()),
        }
        write_circumstances(&mut foot, view, &lineup);
        canvas.page(Rect { y: area.y + 2 + height, height: area.height - 2 - height, ..area }, foot.rows());
        let enter = if open { "commit" } else { "assault" };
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
