//! Compares screens with the snapshots in `tests/snapshots`. `INSTA_UPDATE=always cargo test` writes them again.

use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::ui::ScreenBuffer;

/// The screens that one test has looked at, in order.
#[derive(Default)]
pub struct ScreenSnapshots {
    text: String,
}

impl ScreenSnapshots {
    /// Adds a screen's characters in full, and a digest of its colours. Fails if any of its text is cut off.
    pub fn add(&mut self, title: &str, screen: &ScreenBuffer) {
        let mut colours = Sha256::new();
        for cell in &screen.content {
            colours.update(format!("{} {} {};", cell.fg, cell.bg, cell.modifier.bits()));
        }
        let digest = colours.finalize();
        writeln!(self.text, "== {title} (colours {:02x}{:02x}{:02x})", digest[0], digest[1], digest[2]).unwrap();
        for row in screen.content.chunks(usize::from(screen.area.width)) {
            let line: String = row.iter().map(|cell| cell.symbol()).collect();
            assert!(!line.contains('…'), "text is cut off in {title}: {line}");
            writeln!(self.text, "{}", line.trim_end()).unwrap();
        }
    }

    pub fn assert_unchanged(&self, name: &str) {
        let mut settings = insta::Settings::new();
        settings.set_snapshot_path(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/snapshots"));
        settings.set_prepend_module_to_snapshot(false);
        settings.set_omit_expression(true);
        settings.bind(|| insta::assert_snapshot!(format!("screens_{name}"), self.text));
    }
}
