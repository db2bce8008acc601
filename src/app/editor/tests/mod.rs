mod edits;
mod files;
mod random;
mod snapshots;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::EditorApp;
use crate::app::Program;
use crate::ui::{Canvas, Input, Key, UiContext};

const FIELD: &str = include_str!("field.toml");

/// `text` with each of some passages replaced.
fn with(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (old, new)| {
        assert_eq!(text.matches(old).count(), 1, "{old:?}");
        text.replace(old, new)
    })
}

/// The field with its lists as `[[places]]` and `[[units]]` tables.
fn headed_field() -> String {
    let lists = &FIELD[FIELD.find("places = [").unwrap()..FIELD.find("\n[map]").unwrap()];
    let tables = "\n[[places]]\nhex = \"5,1\"\nobjective = true # the prize\n\n\
        # The attackers.\n[[units]] # first\n  type = \"panzer_4d\"\n  hex  = \"0,0\"\n  experience = 100 # veterans\n\n\
        [[units]]\n  type = \"french_75\"\n  hex = \"5,1\"\n";
    with(FIELD, &[(lists, tables)])
}

/// An editor open on a file of its own. The cursor starts on the first side's tank, at 0,0.
struct TestEditor {
    folder: TempDir,
    path: PathBuf,
    app: EditorApp,
}

impl TestEditor {
    fn new(contents: impl AsRef<[u8]>) -> Self {
        Self::among(&[("field.toml", contents.as_ref())])
    }

    /// Opens the first of some files.
    fn among(files: &[(&str, &[u8])]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, contents) in files {
            crate::store::write_whole(&folder.path().join(name), contents).unwrap();
        }
        let path = folder.path().join(files[0].0);
        Self { app: EditorApp::open(path.to_str().unwrap(), Vec::new()).unwrap(), folder, path }
    }

    /// Types keys: `\n` is Enter, `⎋` Esc, `⌧` Ctrl-U and `©` Ctrl-C.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let key = match key {
                '\n' => Key::Enter,
                '\t' => Key::Tab,
                '⎋' => Key::Esc,
                '⌧' => Key::Ctrl('u'),
                '©' => Key::Ctrl('c'),
                '←' => Key::Left,
                '→' => Key::Right,
                '↑' => Key::Up,
                '↓' => Key::Down,
                other => Key::Char(other),
            };
            self.app.handle(&Input::Key(key), &UiContext::for_test());
        }
        self
    }

    /// Saves the file as a text editor would, and lets the preview notice.
    fn rewrite(&mut self, text: &str) {
        fs::write(&self.path, text).unwrap();
        self.app.tick();
    }

    fn file(&self) -> String {
        fs::read_to_string(&self.path).unwrap()
    }

    fn in_every_mode(&mut self, turn: usize) {
        crate::ui::in_every_mode(turn, |screen| self.app.draw(screen));
    }

    fn screen_of(&mut self, width: u16, height: u16) -> String {
        let buffer = Canvas::render_for_test((width, height), |screen| self.app.draw(screen));
        let lines = buffer.content.chunks(usize::from(width).max(1));
        lines.map(|line| line.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
    }

    #[track_caller]
    fn shows(&mut self, passage: &str) -> &mut Self {
        let screen = self.screen_of(80, 24);
        assert!(screen.contains(passage), "no {passage:?} in\n{screen}");
        self
    }

    #[track_caller]
    fn lacks(&mut self, passage: &str) -> &mut Self {
        let screen = self.screen_of(80, 24);
        assert!(!screen.contains(passage), "{passage:?} in\n{screen}");
        self
    }
}
