//! The server's screens at 80x24, against their snapshot. This test only guards against unintended change.

use super::*;
use crate::testing::ScreenSnapshots;
use crate::ui::Canvas;

#[test]
fn snapshot_of_the_lobby_and_a_hosted_game() {
    let server = TestServer::new("");
    let _bob = server.enrol(2, "Bob");
    server.offer(2, field("15,5", ""), Opponent::Anyone);
    let mut ada = server.connect(1);
    let mut snapshots = ScreenSnapshots::default();
    let lobby = ["Ada", "<Enter>", "?", "<Esc><Home><Enter>", "<Enter>", "<Esc><Esc><End><Enter>"];
    let game = ["<Enter>", "<Enter>", "QGood luck<Enter>", "<Esc>qx", "<Enter>", "<Enter>", "r"];
    for keys in lobby.into_iter().chain(game) {
        ada.press(keys).settle();
        snapshots
            .add(&format!("after [{keys}]"), &Canvas::render_for_test((80, 24), |screen| ada.session.draw(screen)));
    }
    snapshots.assert_unchanged("server");
}
