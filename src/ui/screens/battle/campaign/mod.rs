//! A campaign's screens: the briefing, the core army, and what comes between battles.

pub mod between_battles;
pub mod briefing;
pub mod core_army;
pub mod open;
pub mod service_record;
