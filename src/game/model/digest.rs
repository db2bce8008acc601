//! A hash of a position. Saves record it, so that loading notices a change in how events are applied.

use std::fmt::Write;

use crate::game::State;

impl State {
    /// FNV-1a over a fixed list of facts. Saves record it, so a new fact may add nothing to a position that an
    /// older release could reach.
    pub fn digest(&self) -> u64 {
        let mut hash = Fnv::default();
        let mut add = |fact: std::fmt::Arguments| hash.write_fmt(fact).expect("hashing cannot fail");
        add(format_args!("{} {} {} {};", self.turn, self.active, self.weather.sky, self.weather.ground));
        for side in &self.sides {
            add(format_args!("{} {} {};", side.prestige, side.sea_transports, side.air_transports));
        }
        for (hex, place) in &self.places {
            add(format_args!("{hex} {};", place.side().map_or(2, u8::from)));
        }
        for unit in self.units() {
            let hex = unit.hex().map(String::from).unwrap_or_default();
            add(format_args!("{} {} {} {hex} {} ", unit.id, unit.kind.id, unit.stats().id, unit.strength));
            add(format_args!("{} {} {} ", unit.experience, unit.entrenchment.level, unit.entrenchment.points));
            add(format_args!("{} {};", unit.stocks.fuel, unit.stocks.ammo));
        }
        self.digest_logistics(&mut add);
        for hex in self.board.bridges_down() {
            add(format_args!("{hex} {};", self.board.repairs_needed(hex)));
        }
        self.command.digest(&mut add);
        self.navy.digest(&mut add);
        self.strikes.digest(&mut add);
        hash.0
    }
}

/// A hash of a text that is the same on every machine.
pub(in crate::game) fn hash_of(text: std::fmt::Arguments) -> u64 {
    let mut hash = Fnv::default();
    hash.write_fmt(text).expect("hashing cannot fail");
    hash.0
}

struct Fnv(u64);

impl Default for Fnv {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Write for Fnv {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
        Ok(())
    }
}
