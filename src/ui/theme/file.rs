//! Themes, and their TOML. A theme states only what differs from the standard one.

use std::sync::{Arc, LazyLock};

use strum::VariantArray;

use super::palette::BASIC;
use super::{Role, Tint};
use crate::content::schema::Look;
use crate::content::{Problem, Problems, Source};
use crate::ui::entries::{self, Entry};

/// The newest format that is read.
const FORMAT: i64 = 1;

/// The name and text of each theme that comes with the game, the standard one first.
pub const BUILT_IN: [(&str, &str); 2] =
    [("standard", include_str!("standard.toml")), ("colour-blind", include_str!("colour-blind.toml"))];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Swatch {
    pub rgb: u32,
    /// Stand-ins from the 256 colours. What the second and third are for depends on the table.
    pub palette: Option<[u8; 3]>,
    pub basic: u8,
    /// How far a wash goes towards its colour, in percent.
    pub strength: u8,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    pub(super) colours: Vec<Swatch>,
    pub(super) grounds: Vec<Swatch>,
    pub(super) markings: Vec<Swatch>,
    pub(super) washes: Vec<Swatch>,
}

fn names<T: VariantArray + ToString>() -> Vec<String> {
    T::VARIANTS.iter().map(T::to_string).collect()
}

impl Theme {
    pub fn standard() -> Arc<Self> {
        static STANDARD: LazyLock<Arc<Theme>> = LazyLock::new(|| {
            let [colours, grounds, markings, washes] =
                [Role::VARIANTS.len(), Look::VARIANTS.len(), Look::VARIANTS.len(), Tint::VARIANTS.len()]
                    .map(|count| vec![Swatch::default(); count]);
            let blank = Theme { colours, grounds, markings, washes };
            Arc::new(blank.overlaid(&Source::new(BUILT_IN[0].0, BUILT_IN[0].1), &mut Problems::default()))
        });
        STANDARD.clone()
    }

    /// Reads a theme. Whatever is wrong with it is reported, and stays as in the standard one.
    pub fn read(source: &Arc<Source>, problems: &mut Problems) -> Self {
        Self::clone(&Self::standard()).overlaid(source, problems)
    }

    fn overlaid(mut self, source: &Arc<Source>, problems: &mut Problems) -> Self {
        for table in entries::read(source, "theme", FORMAT, problems).unwrap_or_default() {
            let (swatches, names) = match table.name() {
                "colours" => (&mut self.colours, names::<Role>()),
                "ground" => (&mut self.grounds, names::<Look>()),
                "markings" => (&mut self.markings, names::<Look>()),
                "washes" => (&mut self.washes, names::<Tint>()),
                _ => {
                    problems.push(table.unknown(["colours", "ground", "markings", "washes", "format"]));
                    continue;
                }
            };
            for entry in table.entries().map_err(|problem| problems.push(problem)).unwrap_or_default() {
                match names.iter().position(|name| name == entry.name()) {
                    Some(index) => swatches[index].read(entry, table.name() == "washes", problems),
                    None => problems.push(entry.unknown(names.iter().map(String::as_str))),
                }
            }
        }
        self
    }
}

impl Swatch {
    fn read(&mut self, entry: &Entry, is_wash: bool, problems: &mut Problems) {
        let Ok(parts) = entry.entries() else {
            return self.set("rgb", entry).unwrap_or_else(|problem| problems.push(problem));
        };
        let known = &["rgb", "palette", "basic", "strength"][..3 + usize::from(is_wash)];
        // A new `rgb` drops the old stand-ins, so it comes first wherever it is written.
        let (rgb, rest): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part.name() == "rgb");
        for part in rgb.into_iter().chain(rest) {
            let set = if known.contains(&part.name()) {
                self.set(part.name(), part)
            } else {
                Err(part.unknown(known.to_vec()))
            };
            set.unwrap_or_else(|problem| problems.push(problem));
        }
    }

    fn set(&mut self, part: &str, entry: &Entry) -> Result<(), Problem> {
        match part {
            "rgb" => {
                let is_colour = |digits: &&str| digits.len() == 6 && digits.bytes().all(|c| c.is_ascii_hexdigit());
                let rgb = entry.word().and_then(|word| word.strip_prefix('#')).filter(is_colour);
                let rgb = rgb.and_then(|digits| u32::from_str_radix(digits, 16).ok());
                (self.rgb, self.palette) = (rgb.ok_or_else(|| entry.misfit("a colour such as \"#1f5fd6\""))?, None);
            }
            "palette" => {
                let picks: Option<Vec<u8>> = entry.items().iter().map(|pick| pick.word()?.parse::<u8>().ok()).collect();
                self.palette = Some(match picks.as_deref() {
                    Some(&[only]) => [only; 3],
                    Some(&[first, second]) => [first, second, first],
                    Some(&[first, second, third]) => [first, second, third],
                    _ => return Err(entry.misfit("a number from 0 to 255, or a list of up to three")),
                });
            }
            "basic" => self.basic = entry.among(&BASIC.map(|(name, _)| name))? as u8,
            _ => {
                let strength = entry.word().and_then(|word| word.parse().ok()).filter(|&percent| percent <= 100);
                self.strength = strength.ok_or_else(|| entry.misfit("a whole number from 0 to 100"))?;
            }
        }
        Ok(())
    }
}
