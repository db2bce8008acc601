//! The toolkit that every screen uses: input, keys, colours, text layout, the canvas and the screen stack.

pub mod action;
pub mod appearance;
mod ascii;
pub mod buffer;
pub mod canvas;
pub mod capabilities;
pub mod chart;
pub mod click_targets;
mod config_file;
pub mod context;
#[cfg(test)]
pub mod every_mode;
pub mod input;
pub mod keymap;
pub mod notice;
pub mod page;
pub mod screen;
pub mod settings;
pub mod text_input;
pub mod theme;
pub mod widgets;
