//! Every action that a key can stand for, with its default keys and its line in the help.
//!
//! The help, the hints, the orders menu and the settings are all made from this one table. In the settings file an
//! action goes by its name in snake case, so renaming one breaks players' files.

use crate::ui::Key;

pub struct KeyBinding {
    pub action: Action,
    pub keys: &'static [Key],
    pub meaning: &'static str,
}

use Key::Char;

/// Declares `Action` and `GROUPS` from one table, so that no action can lack a key.
macro_rules! actions {
    ($($heading:literal { $($action:ident [$($key:expr),+] $meaning:literal)+ })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub enum Action {
            $($(#[doc = $meaning] $action,)+)+
        }

        /// The bindings under each heading of the help.
        pub const GROUPS: &[(&str, &[KeyBinding])] =
            &[$(($heading, &[$(KeyBinding { action: Action::$action, keys: &[$($key),+], meaning: $meaning }),+])),+];
    };
}

actions! {
    "Playing" {
        Confirm [Key::Enter] "select, move or attack"
        Back [Key::Esc] "back out; then the game menu"
        NextUnit [Char('n'), Key::Tab] "next unit with something to do"
        PreviousUnit [Char('N'), Key::BackTab] "previous such unit"
        NextTarget [Char('t')] "aim at the next target"
        NextApproach [Char('h')] "attack from another hex"
        Explain [Char('x')] "the odds in full, with reasons"
        Undo [Char('u')] "undo"
        EndTurn [Char('e')] "end the turn"
        NextNews [Char(']')] "go to the turn's next news"
        PreviousNews [Char('[')] "the news before it"
        Rewatch [Char('<')] "watch the enemy's turn again"
    }
    "The selected unit" {
        Orders [Char('a')] "all its orders, with prices"
        Skip [Char(' ')] "skip it this turn"
        GoTo [Char('g')] "go to the cursor, over turns"
        AddToGroup [Char('.')] "add the unit at the cursor"
        Formation [Char('G')] "add its formation or neighbours"
        Sleep [Char('w')] "sleep, or wake"
        Resupply [Char('f')] "take on fuel and ammunition"
        Replace [Char('r')] "regular replacements"
        ReplaceElite [Char('R')] "elite, or over-strength"
        Mount [Char('m')] "mount or dismount"
        Embark [Char('b')] "board a ship or aircraft"
        Land [Char('d')] "disembark at the cursor"
        Jump [Char('j')] "parachute on to the cursor"
        Bomb [Char('B')] "bomb the place beneath"
        Bridge [Char('^')] "blow, bomb or rebuild a bridge"
        Upgrade [Char('U')] "upgrade"
        Disband [Char('D')] "disband"
    }
    "The general" {
        Hint [Char('!')] "a hint; again to follow it"
        HandUnit [Char('@')] "let it move this unit"
        HandFormation [Char('#')] "let it move its formation"
        HandTurn [Char('$')] "let it finish the turn"
    }
    "Screens" {
        Buy [Char('p')] "purchase units"
        Details [Char('i')] "details of the hex and unit"
        Units [Char('l')] "list of your units"
        Objectives [Char('o')] "objectives, terms and weather"
        Log [Char('c')] "combat log"
        Paper [Char('y')] "the newspaper"
        Losses [Char('K')] "each nation's losses"
        Threats [Char('v')] "where spotted enemies can reach"
        Army [Char('*')] "a campaign's core army"
        Campaign [Char('&')] "the campaign so far; messages"
        Lesson [Char('>')] "in a lesson: skip, start again"
        Prompt [Char(':')] "type an order"
        Save [Char('S')] "save under a name"
        Talk [Char('Q')] "talk, on a server"
        Leave [Char('q')] "to the main menu or lobby"
        Settings [Char(',')] "settings and keys; F2 anywhere"
        Equipment [Char(';')] "encyclopedia of equipment"
        Manual [Char('/')] "the manual, to read or search"
        Help [Char('?'), Key::Function(1)] "help"
    }
    "The map" {
        JumpToHex [Char('\'')] "jump to a hex by its letters"
        Find [Char('"')] "find a unit or place by name"
        North [Key::Up, Char('8')] "cursor north"
        South [Key::Down, Char('2')] "cursor south"
        West [Key::Left, Char('4')] "cursor west"
        East [Key::Right, Char('6')] "cursor east"
        NorthWest [Char('7')] "cursor north-west"
        NorthEast [Char('9')] "cursor north-east"
        SouthWest [Char('1')] "cursor south-west"
        SouthEast [Char('3')] "cursor south-east"
        LeapNorth [Key::PageUp] "six hexes north"
        LeapSouth [Key::PageDown] "six hexes south"
        LeapWest [Key::Home] "six hexes west"
        LeapEast [Key::End] "six hexes east"
        Zoom [Char('z')] "next zoom"
        ZoomIn [Char('+'), Char('=')] "zoom in"
        ZoomOut [Char('-')] "zoom out"
        Minimap [Char('k')] "minimap on or off"
        Panel [Char('|')] "side panel away, or back"
    }
    "With logistics" {
        Supply [Char('s')] "supply overlay; a unit's line"
        Logistics [Char('L')] "stocks, links, convoys, pools"
        Priority [Char('P')] "change the unit's priority"
        Attach [Char('H')] "attach to the HQ at the cursor"
        Waypoint [Char('W')] "send its convoy by the cursor"
        Load [Char('T')] "load on pool trucks, or unload"
        Entrain [Char('I')] "load on a train"
        Airlift [Char('~')] "supply a pocket by air"
    }
    "With command" {
        Assault [Char('A')] "plan an assault; send reserves"
        Battles [Char('C')] "battles: follow, withdraw"
        OrderOfBattle [Char('O')] "order of battle; reorganise"
        Split [Char('J')] "take part of a stack"
        Aid [Char('E')] "stay out of neighbours' battles"
        Defence [Char('%')] "if assaulted: hold, delay, wait"
    }
    "With the navy" {
        Transfer [Char('F')] "ship troops over the sea"
        SupplyRun [Char('V')] "ship stock between ports"
        Missions [Char('M')] "missions: follow, change, cancel"
        Dockyard [Char('Y')] "dockyard: repairs, priorities"
    }
    "With strikes" {
        Strike [Char('X')] "plan a strike"
        Garrisons [Char('Z')] "buy and restock garrisons"
    }
}
