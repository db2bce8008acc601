//! The game's dice: ChaCha8 with our own range reduction, so that a seed rolls the same everywhere.

use rand::rngs::{ChaCha8Rng, SysRng};
use rand::{Rng, SeedableRng, TryRng};

pub struct Dice {
    generator: ChaCha8Rng,
    /// The faces that the next rolls must show, in reverse order.
    forced: Vec<u16>,
    is_steady: bool,
}

/// Rolls that a script dictates. Faces count from 1, and one that is too high for a die becomes its highest.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ForcedRolls {
    pub faces: Vec<u16>,
    /// The last face goes on coming up.
    #[serde(default)]
    pub repeat: bool,
}

/// Repeats are limited, so that a rule that rolls until it gets another face still ends.
const MAX_REPEATS: usize = 100_000;

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// Dice with the same seed as the game's but independent rolls. The game itself uses stream 0.
    pub fn stream(seed: u64, stream: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        Self { generator, forced: Vec::new(), is_steady: false }
    }

    /// Fresh dice for one purpose in the same game. Rolling them leaves these as they are.
    pub fn independent(&self, key: u64) -> Self {
        let mut generator = ChaCha8Rng::from_seed(self.generator.get_seed());
        // The game and the computer players use only low streams.
        generator.set_stream(key | (1 << 63));
        Self { generator, forced: Vec::new(), is_steady: false }
    }

    /// The same dice, with which every volley follows the rule of steady dice. A trial then depends less on luck.
    pub fn steadied(self) -> Self {
        Self { is_steady: true, ..self }
    }

    pub fn is_steady(&self) -> bool {
        self.is_steady
    }

    /// A seed for a player who gave none. It is short, so that it can be read out and typed.
    pub fn fresh_seed() -> u64 {
        SysRng.try_next_u32().map_or(u64::from(std::process::id()), u64::from)
    }

    /// How many 32-bit words have been drawn from the generator.
    pub fn position(&self) -> u64 {
        self.generator.get_word_pos() as u64
    }

    pub fn seek(&mut self, position: u64) {
        self.generator.set_word_pos(position.into());
    }

    pub fn force(&mut self, rolls: &ForcedRolls) {
        self.forced.clear();
        if rolls.repeat
            && let Some(&last) = rolls.faces.last()
        {
            self.forced.resize(MAX_REPEATS, last);
        }
        self.forced.extend(rolls.faces.iter().rev());
    }

    /// A number in `0..sides`. A die of one side or none is not rolled.
    pub fn below(&mut self, sides: u32) -> u32 {
        if sides <= 1 {
            return 0;
        }
        // Words past the last whole multiple would favour low faces.
        let limit = u32::MAX - u32::MAX % sides;
        loop {
            let word = self.generator.next_u32();
            if word < limit {
                return self.forced.pop().map_or(word % sides, |face| u32::from(face).clamp(1, sides) - 1);
            }
        }
    }

    /// True in `favourable` of `total` cases. A certainty either way is not rolled.
    pub fn chance(&mut self, favourable: u32, total: u32) -> bool {
        favourable >= total || (favourable > 0 && self.below(total) < favourable)
    }

    pub fn percent(&mut self, percent: impl Into<u32>) -> bool {
        self.chance(percent.into(), 100)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }
}

impl Clone for Dice {
    fn clone(&self) -> Self {
        let mut generator = ChaCha8Rng::from_seed(self.generator.get_seed());
        generator.set_stream(self.generator.get_stream());
        generator.set_word_pos(self.generator.get_word_pos());
        Self { generator, forced: self.forced.clone(), is_steady: self.is_steady }
    }
}

/// The centre and the half-width of Wilson's 95% confidence interval for a chance of success. The interval stays
/// between 0 and 1, and has some width even if every trial gave the same result.
pub fn wilson_interval(successes: usize, trials: usize) -> (f64, f64) {
    const Z: f64 = 1.959_964;
    let trials = trials.max(1) as f64;
    let rate = successes as f64 / trials;
    let correction = Z * Z / trials;
    let margin = Z * (rate * (1.0 - rate) / trials + correction / (4.0 * trials)).sqrt() / (1.0 + correction);
    ((rate + correction / 2.0) / (1.0 + correction), margin)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// ChaCha8's published keystream for an all-zero key starts 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
    #[test]
    fn seed_zero_rolls_the_published_keystream() {
        let mut dice = Dice::new(0);
        for word in [0x2fef_003e_u32, 0xd640_5f89, 0xe8b8_5b7f, 0xa1a5_091f] {
            assert_eq!(dice.below(1000), word % 1000);
        }
        assert_eq!(dice.position(), 4);
    }

    #[test]
    fn seeking_and_cloning_resume_the_sequence() {
        let mut dice = Dice::new(u64::MAX);
        for _ in 0..77 {
            dice.below(20);
        }
        let mut sought = Dice::new(u64::MAX);
        let mut cloned = dice.clone();
        sought.seek(dice.position());
        for _ in 0..100 {
            let roll = dice.below(20);
            assert_eq!((sought.below(20), cloned.below(20)), (roll, roll));
        }
    }

    #[test]
    fn certainties_roll_nothing() {
        let mut dice = Dice::new(1);
        assert!(dice.percent(100u8) && !dice.percent(0u8));
        assert_eq!(dice.position(), 0);
    }
}
