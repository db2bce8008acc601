//! Where a player's files live, and how files are written safely.

pub mod mod_archive;
pub mod mod_installer;
mod write;

use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::sort::StableSort;

pub use write::{
    IfExists, cannot_write, check_writable, has_contents, is_read_only, open_locked, rewrite, write_locked, write_whole,
};

const EXTENSION: &str = ".toml";
/// In characters. At four bytes each, a name is still within what file systems allow.
const LONGEST_NAME: usize = 60;

/// The folder of one player's saves, mods and settings.
#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(folder.into())
    }

    /// `SALIENT_HOME`, or else the platform's data folder.
    pub fn locate() -> Result<Self, &'static str> {
        let chosen = std::env::var_os("SALIENT_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || Some(directories::ProjectDirs::from("", "", "salient")?.data_dir().to_owned());
        chosen.or_else(usual).map(Self::at).ok_or("there is no home folder: set SALIENT_HOME to one")
    }

    pub fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    /// The folder of this user's installed mods, if they have a home.
    pub fn locate_mods() -> Option<PathBuf> {
        Self::locate().ok().map(|home| home.mods())
    }

    /// The list of the mods that are switched on in the menu.
    pub fn chosen_mods(&self) -> PathBuf {
        self.0.join("chosen_mods.toml")
    }

    pub fn themes(&self) -> PathBuf {
        self.0.join("themes")
    }

    pub fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// Where a mod goes when it is removed or replaced, since the player may have changed it.
    pub fn removed_mods(&self) -> PathBuf {
        self.0.join("removed_mods")
    }

    /// An empty file whose presence marks a lesson as finished. A lesson's id is safe as a file name.
    fn finished_marker(&self, lesson: &str) -> PathBuf {
        self.0.join("lessons").join(format!("{lesson}.done"))
    }

    pub fn has_finished(&self, lesson: &str) -> bool {
        self.finished_marker(lesson).exists()
    }

    pub fn note_finished(&self, lesson: &str) -> io::Result<()> {
        write_whole(&self.finished_marker(lesson), b"")
    }

    /// Where a server keeps its data unless it is told otherwise.
    #[cfg(feature = "serve")]
    pub fn server(&self) -> PathBuf {
        self.0.join("server")
    }

    /// The file in `saves` for a name that a player typed. The error says what to change.
    pub fn save_named(&self, name: &str) -> Result<PathBuf, String> {
        let name = name.trim();
        let name = name.strip_suffix(EXTENSION).unwrap_or(name).trim_end();
        if let Some(unfit) = name.chars().find(|&c| !is_allowed_in_name(c)) {
            Err(format!("a name cannot hold {unfit:?}: use letters, digits, spaces and hyphens"))
        } else if !name.starts_with(char::is_alphanumeric) {
            Err("start the name with a letter or a digit".into())
        } else if name.chars().count() > LONGEST_NAME {
            Err(format!("keep the name to {LONGEST_NAME} characters"))
        } else if is_device(name) {
            Err(format!("Windows keeps the name `{name}` for a device: choose another"))
        } else {
            Ok(self.saves().join(format!("{name}{EXTENSION}")))
        }
    }

    /// The first of `stem-1.toml`, `stem-2.toml` and so on that is not in `saves`.
    pub fn fresh_save(&self, stem: &str) -> PathBuf {
        let mut paths = (1..).map(|number| self.numbered_save(stem, number));
        paths.find(|path| path.symlink_metadata().is_err()).expect("a folder holds only so many files")
    }

    pub fn numbered_save(&self, stem: &str, number: u32) -> PathBuf {
        self.saves().join(format!("{}-{number}{EXTENSION}", safe_stem(stem)))
    }

    /// Whether a file is in `saves`, by whatever path it is named.
    pub fn holds_save(&self, path: &Path) -> bool {
        let is_in_saves = |path: PathBuf| {
            let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
            folder.is_some() && folder == self.saves().canonicalize().ok()
        };
        std::path::absolute(path).is_ok_and(is_in_saves)
    }

    /// The files in `saves` and when each was last written, newest first.
    pub fn list_saves(&self) -> Vec<(PathBuf, SystemTime)> {
        let Ok(entries) = std::fs::read_dir(self.saves()) else { return Vec::new() };
        let paths = entries.flatten().map(|entry| entry.path());
        let dated = |path: PathBuf| {
            let written = path.metadata().ok().filter(|found| found.is_file())?.modified().ok()?;
            Some((path, written))
        };
        let mut saves: Vec<_> =
            paths.filter(|path| path.to_string_lossy().ends_with(EXTENSION)).filter_map(dated).collect();
        saves.stable_sort_by(|(a, a_written), (b, b_written)| (b_written, a).cmp(&(a_written, b)));
        saves
    }
}

/// The number in a file's name, if it is a name that `fresh_save` could give for this stem.
pub fn autosave_number(path: &Path, stem: &str) -> Option<u32> {
    let digits = path.file_stem()?.to_str()?.strip_prefix(&safe_stem(stem))?.strip_prefix('-')?;
    if digits.starts_with(['0', '+']) { None } else { digits.parse().ok() }
}

fn safe_stem(stem: &str) -> String {
    stem.chars().take(LONGEST_NAME).map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect()
}

fn is_allowed_in_name(c: char) -> bool {
    c.is_alphanumeric() || " -_.,'()!&+".contains(c)
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name).trim_end().to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(stem.as_str(), "con" | "prn" | "aux" | "nul") || matches!(port, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_typed_name_becomes_a_file_in_saves_or_is_refused() {
        let home = Home::at("home");
        for (typed, file) in
            [(" Before Stonne ", "Before Stonne.toml"), ("v1.2.toml", "v1.2.toml"), ("Орёл", "Орёл.toml")]
        {
            assert_eq!(home.save_named(typed), Ok(home.saves().join(file)));
        }
        let long = "x".repeat(LONGEST_NAME + 1);
        for typed in
            ["", ".toml", "..", "../a", "/a", "a/b", "a\\b", "c:a", "a\x1b[2J", "a\0", "-a", "NUL", "com1.a", &long]
        {
            let cause = home.save_named(typed).expect_err(typed);
            assert!(!cause.contains(char::is_control), "{cause:?}");
        }
    }

    #[test]
    fn a_fresh_name_is_known_again_even_if_it_had_to_be_cut() {
        let home = Home::at("home");
        for stem in ["sedan", &"x".repeat(LONGEST_NAME + 1)] {
            assert_eq!(autosave_number(&home.fresh_save(stem), stem), Some(1));
        }
        for typed in ["sedan", "sedan-dawn", "kiev-1", "sedan-0", "sedan-01", "sedan-+1"] {
            assert_eq!(autosave_number(&home.save_named(typed).unwrap(), "sedan"), None);
        }
    }

    #[test]
    fn fresh_names_pass_over_those_taken_and_the_newest_is_listed_first() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        assert_eq!(home.list_saves(), []);
        for seconds in [20, 30, 10] {
            let path = home.fresh_save("sedan");
            write_whole(&path, b"").unwrap();
            let file = File::options().write(true).open(path).unwrap();
            file.set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
        }
        write_whole(&home.saves().join("notes.txt"), b"").unwrap();
        std::fs::create_dir(home.saves().join("folder.toml")).unwrap();

        let listed: Vec<_> = home.list_saves().into_iter().map(|(path, _)| path).collect();
        assert_eq!(listed, ["sedan-2.toml", "sedan-1.toml", "sedan-3.toml"].map(|name| home.saves().join(name)));
        assert_eq!(home.fresh_save("../a"), home.saves().join("___a-1.toml"));
    }
}
