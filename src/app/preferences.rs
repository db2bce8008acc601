//! A player's settings and themes, as their folder holds them.

use std::path::PathBuf;
use std::sync::Arc;

use strum::VariantArray;

use crate::content::{Diagnostic, Diagnostics, SourceFile};
use crate::store::{self, Home};
use crate::ui::kit::settings::{Setting, Settings};
use crate::ui::screens::settings::SettingsData;
use crate::ui::{BUILT_IN_THEMES, Keymap, Theme};

pub struct Preferences {
    home: Home,
    pub settings: Settings,
    /// The names of the player's own themes.
    pub themes: Vec<String>,
    pub theme: Arc<Theme>,
    /// What is wrong in the settings file and in the current theme.
    pub problems: Diagnostics,
    /// Choices that hold for this run only, whatever the file says.
    overrides: Vec<(Setting, String)>,
    /// The keys for this run only, after a change to them could not be saved.
    keymap_override: Option<Arc<Keymap>>,
}

impl Preferences {
    pub fn load(home: Home) -> Self {
        let (settings, themes, problems, overrides, keymap_override) = Default::default();
        let mut preferences =
            Self { home, settings, themes, theme: Theme::standard(), problems, overrides, keymap_override };
        preferences.reload();
        preferences
    }

    pub fn file(&self) -> PathBuf {
        self.home.settings()
    }

    pub fn themes_folder(&self) -> PathBuf {
        self.home.themes()
    }

    fn source(&self) -> Result<Arc<SourceFile>, Diagnostic> {
        if self.file().exists() { SourceFile::read(&self.file()) } else { Ok(SourceFile::new("settings.toml", "")) }
    }

    /// Reads the settings and the theme from their files again. Whatever cannot be read keeps its default.
    pub fn reload(&mut self) {
        self.themes = self.list_themes();
        let mut problems = Diagnostics::default();
        self.settings = match self.source() {
            Ok(source) => Settings::read(&source, &self.themes, &mut problems),
            Err(problem) => {
                problems.push(problem);
                Settings::default()
            }
        };
        for (setting, value) in &self.overrides {
            self.settings.set(*setting, value);
        }
        if let Some(keymap) = &self.keymap_override {
            self.settings.keys = keymap.clone();
        }
        self.theme = match self.theme_source(self.settings.get(Setting::Theme)) {
            Ok(source) => Arc::new(Theme::read(&source, &mut problems)),
            Err(problem) => {
                problems.push(problem);
                Theme::standard()
            }
        };
        self.problems = problems;
    }

    /// Only a name that was found in the folder is made into a path. The player's own theme hides a built-in one of the
    /// same name.
    pub fn theme_source(&self, name: &str) -> Result<Arc<SourceFile>, Diagnostic> {
        match BUILT_IN_THEMES.iter().find(|&&(built_in, _)| built_in == name) {
            _ if self.themes.iter().any(|own| own == name) => {
                SourceFile::read(&self.themes_folder().join(format!("{name}.toml")))
            }
            Some((_, text)) => Ok(SourceFile::new(name, *text)),
            None => Err(Diagnostic::in_file(
                &self.themes_folder().display().to_string(),
                format!("there is no theme `{name}`"),
            )
            .suggest(name, Setting::Theme.choices(&self.themes))),
        }
    }

    /// Makes a choice for this run only.
    pub fn override_setting(&mut self, setting: Setting, value: &str) {
        self.overrides.retain(|&(other, _)| other != setting);
        self.overrides.push((setting, value.into()));
        self.reload();
    }

    /// Applies new settings and saves what has changed. If saving fails, they still hold for this run.
    pub fn change(&mut self, to: Settings) -> Result<(), String> {
        let written = self.write(&to);
        let changed = |&setting: &Setting| to.get(setting) != self.settings.get(setting);
        let changed: Vec<Setting> = Setting::VARIANTS.iter().copied().filter(changed).collect();
        self.overrides.retain(|(setting, _)| !changed.contains(setting));
        if written.is_err() {
            self.overrides.extend(changed.into_iter().map(|setting| (setting, to.get(setting).into())));
        }
        if to.keys != self.settings.keys && (written.is_err() || self.keymap_override.is_some()) {
            self.keymap_override = Some(to.keys);
        }
        self.reload();
        written.map_err(|cause| format!("Not saved, so this lasts until you leave: {cause}."))
    }

    fn write(&self, to: &Settings) -> Result<(), String> {
        let text = self.source().ok().and_then(|source| to.updated_file(&self.settings, &source));
        let text = text.ok_or("the settings file has a problem, and is left as it is")?;
        store::rewrite(&self.file(), text.as_bytes()).map_err(|error| error.to_string())
    }

    /// What the settings screen shows.
    pub fn settings_data(&self) -> SettingsData {
        SettingsData {
            settings: self.settings.clone(),
            themes: self.themes.clone(),
            diagnostics: self.problems.clone(),
        }
    }

    /// The names of the theme files in the player's folder, in order.
    fn list_themes(&self) -> Vec<String> {
        let Ok(files) = std::fs::read_dir(self.themes_folder()) else { return Vec::new() };
        let mut names = Vec::new();
        for file in files.flatten() {
            let file_name = file.file_name();
            let Some(name) = file_name.to_str().and_then(|name| name.strip_suffix(".toml")) else { continue };
            // Editors and macOS leave hidden files beside the real ones.
            if !name.is_empty() && !name.starts_with('.') {
                names.push(name.to_owned());
            }
        }
        names.sort();
        names
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_read_only_file_is_left_alone_and_the_changes_last_for_the_run() {
        let folder = tempfile::tempdir().unwrap();
        let mut preferences = Preferences::load(Home::at(folder.path()));
        fs::write(preferences.file(), "").unwrap();
        let mut permissions = preferences.file().metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(preferences.file(), permissions).unwrap();

        let wanted =
            Settings::read(&SourceFile::new("", "mouse = 'off'\nkeys.undo = 'F5'"), &[], &mut Diagnostics::default());
        assert!(preferences.change(wanted.clone()).unwrap_err().contains("settings.toml is read-only"));
        preferences.reload();
        assert_eq!(preferences.settings, wanted);
        assert_eq!(fs::read(preferences.file()).unwrap(), b"");
    }

    #[test]
    fn hidden_files_are_not_themes() {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path());
        for name in ["dusk.toml", "._dusk.toml", ".#dusk.toml", ".toml"] {
            store::write_whole(&home.themes().join(name), b"").unwrap();
        }
        assert_eq!(Preferences::load(home).themes, ["dusk"]);
    }
}
