//! A way to depart from the usual plan for a half-turn, which the marshal can try out.

use std::collections::BTreeMap;

use super::tasks::UnitTask;
use crate::content::schema::Posture;
use crate::game::UnitId;

#[derive(Clone, Debug, PartialEq)]
pub struct PlanVariation {
    pub posture: Posture,
    /// These replace the tasks that the units would have had.
    pub tasks: BTreeMap<UnitId, UnitTask>,
}

impl PlanVariation {
    pub const USUAL: Self = Self { posture: Posture::USUAL, tasks: BTreeMap::new() };
}
