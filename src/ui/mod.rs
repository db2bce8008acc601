//! The screens. They take input and a side's view, draw into a buffer, and do no I/O.

mod appearance;
mod ascii;
pub mod battle;
mod board;
mod campaign;
mod capabilities;
mod chart;
mod command;
pub mod editor;
mod entries;
mod equipment;
pub mod handover;
mod input;
mod keymap;
pub mod lesson;
#[cfg(feature = "serve")]
pub mod lobby;
mod log;
mod manual;
mod map;
pub mod menu;
#[cfg(test)]
mod modes;
mod navy;
mod page;
mod pages;
mod panel;
mod paper;
mod rebinding;
mod reference;
pub mod replay;
mod screen;
pub mod settings;
mod spots;
mod strikes;
mod supply;
mod text_field;
mod theme;
mod widgets;
pub mod words;

pub use appearance::Appearance;
pub use capabilities::{Capabilities, Charset, Depth};
pub use input::{Button, Input, Key, Mouse, Pointing};
pub use log::Log;
pub use map::QUADRANTS;
#[cfg(test)]
pub use modes::{in_every_mode, in_every_mode_at};
pub use rebinding::Keymap;
pub use screen::Screen;
pub use spots::{Hand, Spots};
pub use theme::{BUILT_IN as BUILT_IN_THEMES, Theme};
