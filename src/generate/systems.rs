//! The rule systems that a scenario is generated for.

use strum::VariantArray;

use crate::content::schema::System;

/// A set of systems beyond the classic one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SystemSet(u8);

impl SystemSet {
    pub fn has(self, system: System) -> bool {
        self.0 & (1 << system as u8) != 0
    }

    pub fn toggle(&mut self, system: System) {
        self.0 ^= 1 << system as u8;
    }

    pub fn iter(self) -> impl Iterator<Item = System> {
        System::VARIANTS.iter().copied().filter(move |&system| self.has(system))
    }
}

impl FromIterator<System> for SystemSet {
    fn from_iter<I: IntoIterator<Item = System>>(systems: I) -> Self {
        let optional = systems.into_iter().filter(|&system| system != System::Classic);
        Self(optional.fold(0, |set, system| set | (1 << system as u8)))
    }
}
