//! Choosing who plays each side.

use strum::VariantArray;

use super::{MenuContents, MenuRequest, MenuTransition};
use crate::content::schema::Difficulty;
use crate::content::{HANDICAPS, War};
use crate::game::{Side, State, View};
use crate::player::Player;
use crate::ui::kit::page::{Page, Row, fit};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::kit::widgets::next_in_cycle;
use crate::ui::text::pages::objectives;
use crate::ui::{Canvas, Key, UiContext};

pub struct GameSetupScreen {
    war: War,
    view: View,
    side: ListCursor,
    players: [ListCursor; 2],
    /// In percent of prestige.
    handicaps: [i16; 2],
    steady_dice: bool,
    /// `None` if no test asks for it.
    difficulty: Option<Difficulty>,
}

const HANDICAP_STEP: i16 = 25;

fn describe(player: Player) -> &'static str {
    match player {
        Player::Human => "human",
        Player::General => "computer: general (hard)",
        Player::Marshal => "computer: marshal (hardest)",
        Player::Colonel => "computer: colonel (medium)",
        Player::Captain => "computer: captain (easy)",
        Player::Greedy => "computer: greedy",
        Player::Random => "computer: random",
    }
}

pub fn side_name(war: &War, side: Side) -> String {
    match (&war.campaign, side) {
        (Some(_), Side::Second) => "Their enemies".into(),
        _ => war.battles[0].side(side).name.clone(),
    }
}

/// The victory conditions or how a campaign works, and the description. `view` is of the first battle.
pub fn write_overview(page: &mut Page, war: &War, view: &View) {
    let (description, authors) = match &war.campaign {
        Some(campaign) => {
            page.heading("How a campaign goes");
            page.text(
                "The first side has a core army, which takes its experience and unspent prestige from battle to battle. \
                 Each result decides what comes next. The other side has new forces each time. It is all one saved game.",
            );
            (&campaign.description, &campaign.authors)
        }
        None => {
            page.heading("Victory");
            objectives::write_victory_terms(page, view);
            (&view.scenario.description, &view.scenario.authors)
        }
    };
    page.gap();
    page.text(description);
    if !authors.is_empty() {
        page.note(format!("By {authors}"));
    }
}

impl GameSetupScreen {
    pub fn new(war: War) -> Self {
        Self {
            view: View::omniscient(State::new(war.battles[0].clone())),
            difficulty: war.has_difficulties().then(|| war.battles[0].difficulty),
            war,
            side: ListCursor(0),
            players: [ListCursor(0), ListCursor(1)],
            handicaps: [0; 2],
            steady_dice: false,
        }
    }

    fn players(&self) -> [Player; 2] {
        self.players.map(|choice| Player::VARIANTS[choice.0])
    }

    fn change_handicap(&mut self, step: i16) {
        let handicap = &mut self.handicaps[self.side.0];
        if self.war.allows_handicap(Side::BOTH[self.side.0]) && HANDICAPS.contains(&(*handicap + step)) {
            *handicap += step;
        }
    }
}

impl Screen<MenuContents> for GameSetupScreen {
    fn handle_key(&mut self, key: Key, _: &mut MenuContents, _: &UiContext) -> MenuTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => {
                let mut war = self.war.handicapped(self.handicaps);
                if self.steady_dice {
                    war = war.with_steady_dice();
                }
                if let Some(difficulty) = self.difficulty {
                    war = war.with_difficulty(difficulty);
                }
                return Transition::request(MenuRequest::Begin { war, players: self.players() });
            }
            Key::Char('d') => self.steady_dice = !self.steady_dice,
            Key::Char('l') if self.difficulty.is_some() => {
                self.difficulty = next_in_cycle(Difficulty::VARIANTS, self.difficulty, false)
            }
            Key::Char('s') => self.players.swap(0, 1),
            Key::Char('+' | '=') => self.change_handicap(HANDICAP_STEP),
            Key::Char('-') => self.change_handicap(-HANDICAP_STEP),
            Key::Left | Key::Right => {
                self.players[self.side.0].cycle(key, Player::VARIANTS.len());
            }
            _ => self.side.handle_key(key, 2),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut MenuContents) {
        let scenario = &self.view.scenario;
        canvas.use_colours_of(scenario);
        let area = canvas.titled_page(self.war.name(), &Row::new().faint(scenario.date.in_words()));
        let mut page = Page::new(area.width.min(100));
        page.row(Row::new());
        for (side, player) in Side::BOTH.into_iter().zip(self.players()) {
            let name =
                Row::new().bold(format!(" {}", fit(&side_name(&self.war, side), 22)), theme::side_colours(side).text);
            let row = name.text(fit(&format!("‹ {} ›", describe(player)), 33));
            let row = match self.handicaps[side] + scenario.side(side).handicap {
                0 => row.faint("no handicap"),
                percent => row.coloured(format!("prestige {percent:+}%"), theme::ACCENT),
            };
            page.row(row.list_item(side as usize == self.side.0));
        }
        let dice = if self.steady_dice || scenario.steady_dice {
            Row::new().coloured("steady: each volley scores its expected hits", theme::ACCENT)
        } else {
            Row::new().faint("classic: every shot is rolled")
        };
        page.row(Row::new().text(format!("  {}", fit("Dice", 22))).then(dice));
        if let Some(difficulty) = self.difficulty {
            let level = Row::new().text(format!("  {}{difficulty}", fit("Difficulty", 22)));
            page.row(
                level.faint("  changes this battle's events; ").coloured("l", theme::ACCENT).faint(" for another"),
            );
        }
        page.gap();
        page.note(match self.players().map(|player| player == Player::Human) {
            [true, true] => "Two people share the keyboard, and neither sees the other's map.",
            [false, false] => "You will watch from the first side's view.",
            _ => "The computer sees only what its own side has spotted.",
        });
        write_overview(&mut page, &self.war, &self.view);
        canvas.page(area, page.rows());
        canvas.hints(&[
            ("Enter", "begin"),
            ("↑↓", "side"),
            ("←→", "player"),
            ("+-", "handicap"),
            ("s", "swap"),
            ("d", "dice"),
            ("Esc", "back"),
        ]);
    }
}
