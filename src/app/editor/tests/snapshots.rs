//! The editor's screens at 80x24, against their snapshot. This test only guards against unintended change.

use super::*;
use crate::testing::ScreenSnapshots;

#[test]
fn snapshot_of_the_editor() {
    let mut editor = TestEditor::new(FIELD);
    let mut snapshots = ScreenSnapshots::default();
    for keys in ["", "?", "⎋\n", "⎋l", "⎋g", "⎋→a", "⎋e", "⎋t", "\n ", "⎋⎋p", "⎋⎋q"] {
        editor.press(keys);
        snapshots.add(&format!("after {keys:?}"), &Canvas::render_for_test((80, 24), |screen| editor.app.draw(screen)));
    }
    snapshots.assert_unchanged("editor");
}
