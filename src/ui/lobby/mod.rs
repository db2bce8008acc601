//! A server's lobby: a player's games, those open to them, and the screens that lead to a new one.

mod draw;
mod listing;
mod naming;
mod talk;
mod terms;

pub use listing::{Bulletin, GameId, Listing, Opponent, Remark, Status, Verdict};
pub use naming::{LONGEST_NAME, Naming};
pub use talk::Talk;

use self::terms::Terms;
use super::menu::{Campaigns, Picker};
use super::reference::Reference;
use super::widgets::{Choice, Scroll};
use super::{Input, Key};
use crate::content::{Library, War};
use crate::game::Side;

pub enum Request {
    Begin {
        war: War,
        side: Side,
        opponent: Opponent,
    },
    Join(GameId),
    Decline(GameId),
    Enter(GameId),
    Replay(GameId),
    Resign(GameId),
    Remove(GameId),
    /// The game's talk is on the screen.
    Hear(GameId),
    Say(GameId, String),
    Rename,
    Settings,
    Quit,
}

pub struct Lobby {
    library: Library,
    /// Skirmishes are made from this. A lobby begins at most one game, so no two games share it.
    secret: u64,
    bulletin: Bulletin,
    /// Kept by what it is and not by its row, since the list changes under the player's hand.
    chosen: Item,
    /// The screens opened from the list, the one on show last.
    open: Vec<Sheet>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    NewBattle,
    Skirmish,
    Campaign,
    Table(GameId),
}

enum Sheet {
    Picker(Box<Picker>),
    Campaigns(Campaigns),
    Terms(Box<Terms>),
    Talk(GameId, Talk),
    /// Something that cannot be taken back: a title, a question, and the request.
    Question(&'static str, String, Request),
    Notice(String),
    Help(Scroll),
    Reference(Reference),
}

impl Lobby {
    pub fn new(library: Library, secret: u64, bulletin: Bulletin) -> Self {
        let pressing = bulletin.games.first().filter(|game| game.status.is_pressing());
        let chosen = pressing.map_or(Item::NewBattle, |game| Item::Table(game.id));
        Self { library, secret, bulletin, chosen, open: Vec::new() }
    }

    pub fn restock(&mut self, bulletin: Bulletin) {
        self.bulletin = bulletin;
        if !self.items().contains(&self.chosen) {
            self.chosen = Item::NewBattle;
        }
        let games = &self.bulletin.games;
        self.open.retain(|sheet| !matches!(sheet, Sheet::Talk(id, _) if games.iter().all(|game| game.id != *id)));
    }

    /// Goes back to the list, with this game chosen if it is there.
    pub fn point_at(&mut self, game: GameId) {
        self.open.clear();
        self.chosen = self.game(game).map_or(self.chosen, |_| Item::Table(game));
    }

    pub fn notify(&mut self, text: String) {
        self.open.push(Sheet::Notice(text));
    }

    fn items(&self) -> Vec<Item> {
        let games = self.bulletin.games.iter().map(|game| Item::Table(game.id));
        [Item::NewBattle, Item::Skirmish, Item::Campaign].into_iter().chain(games).collect()
    }

    fn game(&self, id: GameId) -> Option<&Listing> {
        self.bulletin.games.iter().find(|game| game.id == id)
    }

    fn chosen_game(&self) -> Option<&Listing> {
        self.bulletin.games.iter().find(|game| Item::Table(game.id) == self.chosen)
    }

    pub fn handle(&mut self, input: &Input) -> Option<Request> {
        if let (Some(Sheet::Talk(game, talk)), false) = (self.open.last_mut(), *input == Input::Key(Key::Esc)) {
            return talk.handle(input).map(|text| Request::Say(*game, text));
        }
        if let Some(Sheet::Reference(work)) = self.open.last_mut() {
            let stays = work.handle(input);
            self.open.pop_if(|_| !stays);
            return None;
        }
        let Input::Key(key) = *input else { return None };
        if let None | Some(Sheet::Help(_)) = self.open.last()
            && let Some(work) = Reference::asked_by(key, &self.library)
        {
            self.open.push(work.map_or_else(Sheet::Notice, Sheet::Reference));
            return None;
        }
        match (self.open.last_mut(), key) {
            (None, _) => return self.command(key),
            (Some(Sheet::Picker(picker)), Key::Enter) => {
                let terms = Terms::new(picker.scenario()?.into(), &self.bulletin.others);
                self.open.push(Sheet::Terms(Box::new(terms)));
            }
            (Some(Sheet::Campaigns(list)), Key::Enter) => {
                let terms = Terms::new(list.campaign()?.into(), &self.bulletin.others);
                self.open.push(Sheet::Terms(Box::new(terms)));
            }
            (Some(Sheet::Terms(terms)), Key::Enter) => return Some(terms.request()),
            (Some(_), Key::Enter | Key::Esc) => match (self.open.pop()?, key) {
                (Sheet::Question(_, _, request), Key::Enter) => return Some(request),
                (Sheet::Talk(game, _), _) => return Some(Request::Hear(game)),
                _ => {}
            },
            (Some(Sheet::Picker(picker)), _) => picker.steer(key, &self.library),
            (Some(Sheet::Campaigns(list)), _) => list.steer(key, &self.library),
            (Some(Sheet::Terms(terms)), _) => terms.steer(key),
            (Some(Sheet::Help(scroll)), _) => drop(scroll.steer(key)),
            (Some(_), _) => {}
        }
        None
    }

    fn command(&mut self, key: Key) -> Option<Request> {
        let sheet = match (key, self.chosen_game()) {
            (Key::Char('q'), _) => return Some(Request::Quit),
            (Key::Char('n'), _) => return Some(Request::Rename),
            (Key::Char(','), _) => return Some(Request::Settings),
            (Key::Char('?'), _) => Sheet::Help(Scroll::default()),
            (Key::Enter, None) if self.chosen == Item::Skirmish => {
                Sheet::Picker(Box::new(Picker::concealed_skirmish(&self.library, self.secret)))
            }
            (Key::Enter, None) if self.chosen == Item::Campaign => Sheet::Campaigns(Campaigns::new(&self.library)),
            (Key::Enter, None) => Sheet::Picker(Box::new(Picker::scenarios(&self.library))),
            (Key::Enter, Some(game)) => match game.status {
                Status::Open | Status::Invited => joining(game),
                Status::Unanswered => Sheet::Notice("The game begins when the other side is taken.".into()),
                Status::Over(Verdict::Resigned(_)) => return Some(Request::Replay(game.id)),
                _ => return Some(Request::Enter(game.id)),
            },
            (Key::Char('r'), Some(game)) if !game.status.is_offer() => return Some(Request::Replay(game.id)),
            (Key::Char('x'), Some(game)) => giving_up(game)?,
            (Key::Char('Q'), Some(game)) if game.has_company() => Sheet::Talk(game.id, Talk::default()),
            _ => {
                let items = self.items();
                let mut choice = Choice(items.iter().position(|&item| item == self.chosen)?);
                choice.steer(key, items.len());
                self.chosen = items[choice.0];
                return None;
            }
        };
        self.open.push(sheet);
        None
    }
}

fn joining(game: &Listing) -> Sheet {
    let question = format!("Take the {} against {} in {}?", game.armies[game.side], game.opponent, game.battle);
    Sheet::Question("Join", question, Request::Join(game.id))
}

fn giving_up(Listing { id, status, battle, opponent, .. }: &Listing) -> Option<Sheet> {
    let (title, question, request) = match status {
        Status::Open => return None,
        Status::Invited => ("Decline", format!("Turn down {opponent}'s game of {battle}?"), Request::Decline(*id)),
        Status::Unanswered => ("Withdraw", format!("Withdraw game {id}, {battle}?"), Request::Remove(*id)),
        Status::YourMove | Status::TheirMove => {
            ("Resign", format!("Resign game {id}, {battle}? It ends at once, as your defeat."), Request::Resign(*id))
        }
        Status::Over(_) => {
            let question = format!("Remove game {id}, {battle}? You can then neither watch it nor fetch its save.");
            ("Remove", question, Request::Remove(*id))
        }
    };
    Some(Sheet::Question(title, question, request))
}
