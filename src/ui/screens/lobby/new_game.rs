//! Choosing an opponent, a side and the terms of a new game.

use strum::VariantArray;

use super::offer::{OverviewScreen, draw_terms_and_map};
use super::{GameTerms, LobbyRequest, LobbyState, LobbyTransition, Opponent, TurnLimit};
use crate::content::War;
use crate::game::{Side, State, View};
use crate::player::Player;
use crate::ui::kit::page::{Page, Row};
use crate::ui::kit::screen::{Screen, Transition};
use crate::ui::kit::theme;
use crate::ui::kit::widgets::ListCursor;
use crate::ui::screens::menu::setup::side_name;
use crate::ui::{Canvas, Key, UiContext};

/// The first is the default, so that an opponent who vanishes cannot block a game for ever.
const CLOCKS: [Option<TurnLimit>; 10] = [
    Some(TurnLimit::days(3)),
    Some(TurnLimit::days(7)),
    Some(TurnLimit::days(14)),
    None,
    Some(TurnLimit(2)),
    Some(TurnLimit(5)),
    Some(TurnLimit(10)),
    Some(TurnLimit(20)),
    Some(TurnLimit(60)),
    Some(TurnLimit::days(1)),
];

/// The percent of prestige that the player gets, and that their opponent gets.
const HANDICAPS: [(i16, i16); 7] = [(0, 0), (0, 25), (0, 50), (0, 100), (100, 0), (50, 0), (25, 0)];

#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum SetupRow {
    Opponent,
    Side,
    Handicap,
    Dice,
    Clock,
    Games,
    Hints,
}

pub struct NewOnlineGameScreen {
    war: War,
    view: View,
    opponents: Vec<Opponent>,
    row: ListCursor,
    opponent: ListCursor,
    side: Side,
    handicap: ListCursor,
    clock: ListCursor,
    steady_dice: bool,
    pair: bool,
    hints: bool,
}

impl NewOnlineGameScreen {
    pub fn new(war: War, others: &[(String, bool)]) -> Self {
        let computers = Player::VARIANTS.iter().filter(|&&player| player != Player::Human);
        let computers = computers.map(|&computer| Opponent::Computer(computer));
        let people = others.iter().map(|(name, _)| Opponent::Player(name.clone()));
        Self {
            view: View::omniscient(State::new(war.battles[0].clone())),
            war,
            opponents: computers.chain([Opponent::Anyone]).chain(people).collect(),
            row: ListCursor(0),
            opponent: ListCursor(0),
            side: Side::First,
            handicap: ListCursor(0),
            clock: ListCursor(0),
            steady_dice: false,
            pair: false,
            hints: false,
        }
    }

    fn opponent(&self) -> &Opponent {
        &self.opponents[self.opponent.0]
    }

    fn is_against_computer(&self) -> bool {
        matches!(self.opponent(), Opponent::Computer(_))
    }

    fn rows(&self) -> &'static [SetupRow] {
        if self.is_against_computer() {
            return &[SetupRow::Opponent, SetupRow::Side, SetupRow::Handicap, SetupRow::Dice];
        }
        SetupRow::VARIANTS
    }

    fn terms(&self) -> GameTerms {
        let mut terms = GameTerms { steady_dice: self.steady_dice, ..GameTerms::default() };
        let (own, theirs) = HANDICAPS[self.handicap.0];
        for (side, percent) in [(self.side, own), (self.side.enemy(), theirs)] {
            if self.war.allows_handicap(side) {
                terms.handicaps[side] = percent;
            }
        }
        if !self.is_against_computer() {
            terms.clock = CLOCKS[self.clock.0];
            terms.pair = self.pair;
            terms.hints = self.hints;
        }
        terms
    }

    fn change(&mut self, key: Key) {
        match self.rows()[self.row.0] {
            SetupRow::Opponent => {
                self.opponent.cycle(key, self.opponents.len());
            }
            SetupRow::Handicap => {
                self.handicap.cycle(key, HANDICAPS.len());
                // A campaign's core army can have none, so those choices are passed over.
                while self.handicap.0 != 0 && self.terms().handicaps == [0; 2] {
                    self.handicap.cycle(key, HANDICAPS.len());
                }
            }
            SetupRow::Clock => {
                self.clock.cycle(key, CLOCKS.len());
            }
            SetupRow::Side => self.side = self.side.enemy(),
            SetupRow::Dice => self.steady_dice = !self.steady_dice,
            SetupRow::Games => self.pair = !self.pair,
            SetupRow::Hints => self.hints = !self.hints,
        }
    }

    fn label_and_value(&self, row: SetupRow) -> (&'static str, String) {
        let terms = self.terms();
        let has_steady_dice = terms.steady_dice || self.view.scenario.steady_dice;
        match row {
            SetupRow::Opponent => ("Opponent", self.opponent().to_string()),
            SetupRow::Side => ("Your side", side_name(&self.war, self.side)),
            SetupRow::Handicap => ("Handicap", terms.handicap_in_words(self.side)),
            SetupRow::Dice => ("Dice", if has_steady_dice { "steady" } else { "classic" }.into()),
            SetupRow::Clock => ("Clock", terms.clock_in_words()),
            SetupRow::Games => ("Games", terms.games_in_words().into()),
            SetupRow::Hints => ("Hints", terms.hints_in_words().into()),
        }
    }

    fn explanation(&self) -> String {
        let text = match (self.rows()[self.row.0], self.opponent()) {
            (SetupRow::Opponent | SetupRow::Side, Opponent::Computer(_)) => {
                "The computer sees only what its own side has spotted. Go left for people."
            }
            (SetupRow::Opponent | SetupRow::Side, Opponent::Anyone) => {
                "The game waits in the lobby for the first player to join it."
            }
            (SetupRow::Opponent | SetupRow::Side, Opponent::Player(name)) => {
                return format!("Only {name} can join. You need not be here at the same time.");
            }
            (SetupRow::Handicap, _) => "More prestige to begin with and each turn. Such a game is not rated.",
            (SetupRow::Dice, _) => "With steady dice each volley scores its expected hits.",
            (SetupRow::Clock, _) => "When a player's time runs out, the other may claim the win.",
            (SetupRow::Games, _) => "In a pair you each play both sides, so you will both know both armies.",
            (SetupRow::Hints, _) => "The general's hints and hand-overs. They are counted, and the game is not rated.",
        };
        text.into()
    }
}

impl Screen<LobbyState> for NewOnlineGameScreen {
    fn handle_key(&mut self, key: Key, _: &mut LobbyState, _: &UiContext) -> LobbyTransition {
        match key {
            Key::Esc => return Transition::close(),
            Key::Enter => {
                let war = self.war.clone();
                let opponent = self.opponent().clone();
                return Transition::request(LobbyRequest::Begin {
                    war,
                    side: self.side,
                    opponent,
                    terms: self.terms(),
                });
            }
            Key::Left | Key::Right => self.change(key),
            Key::Char('i') => return Transition::open(OverviewScreen::new(&self.war, &self.view)),
            Key::Char('s') => self.side = self.side.enemy(),
            _ => self.row.handle_key(key, self.rows().len()),
        }
        Transition::stay()
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &mut LobbyState) {
        draw_terms_and_map(canvas, &self.war, &self.view, |page: &mut Page| {
            for (index, &row) in self.rows().iter().enumerate() {
                let (label, value) = self.label_and_value(row);
                let colour = if row == SetupRow::Side { theme::side_colours(self.side).text } else { theme::TEXT };
                let line = Row::new().faint(format!(" {label:<11}")).coloured(format!("‹ {value} ›"), colour);
                page.row(line.list_item(index == self.row.0));
            }
            page.gap();
            page.note(self.explanation());
        });
        let begin = if self.is_against_computer() { "begin" } else { "offer the game" };
        canvas.hints(&[("Enter", begin), ("↑↓", "choose"), ("←→", "change"), ("s", "swap sides"), ("Esc", "back")]);
    }
}
