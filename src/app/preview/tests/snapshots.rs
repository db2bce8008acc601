//! The editor's screens at 80x24, against their snapshot. This test only guards against unintended change.

use super::*;
use crate::testing::ScreenSnapshots;

#[test]
fn snapshot_of_the_editor() {
    let mut desk = Desk::new(FIELD);
    let mut snapshots = ScreenSnapshots::default();
    for keys in ["", "?", "⎋\n", "⎋l", "⎋g", "⎋→a", "⎋e", "⎋t", "\n ", "⎋⎋p", "⎋⎋q"] {
        desk.press(keys);
        snapshots.add(&format!("after {keys:?}"), &Screen::picture((80, 24), |screen| desk.preview.draw(screen)));
    }
    snapshots.assert_unchanged("editor");
}
