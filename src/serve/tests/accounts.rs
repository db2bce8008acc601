//! Linking a key, and dropping one.

use super::*;

fn make_code(server: &TestServer, client: &mut TestClient) -> String {
    client.press("kl");
    let code = server.registry.link_codes.current(server.player(1), server.registry.shared.clock.now()).unwrap();
    client.sees(&format!("ssh here link {code}")).press("<Esc>");
    code
}

#[test]
fn a_code_links_one_key_however_it_is_typed() {
    let server = TestServer::new("");
    let mut ada = server.enrol(1, "Ada");
    server.enrol(2, "Bob");
    let code = make_code(&server, &mut ada);
    assert!(server.exec(2, &format!("link {code}")).unwrap_err().contains("as Bob already"));
    assert!(server.exec(3, "link 0000-0000-0000-0000").is_err());
    let typed = code.to_lowercase().replace('-', " ").replace('0', "o");
    assert_eq!(server.exec(3, &format!("link {typed}")).unwrap(), "This key now logs in as Ada.\n");
    ada.sees("You have a new key");
    server.enrol(4, &code).sees("wrong, used or");

    server.enrol(4, &make_code(&server, &mut ada)).sees("Salient lobby");
    let server = server.after_a_crash();
    assert_eq!([server.player(3), server.player(4)], [server.player(1); 2]);
}

#[test]
fn a_code_lapses_after_ten_minutes_and_a_player_has_at_most_ten_keys() {
    let server = TestServer::new("");
    let mut ada = server.enrol(1, "Ada");
    let code = make_code(&server, &mut ada);
    server.pass(600);
    assert!(server.exec(2, &format!("link {code}")).is_err());
    for number in 2..=10 {
        let code = make_code(&server, &mut ada);
        server.pass(599);
        server.exec(number, &format!("link {code}")).unwrap();
    }
    ada.press("kl").sees("may have 10 keys");
}

#[test]
fn a_dropped_key_is_disconnected_and_cannot_come_back_by_a_code_that_it_made() {
    let server = TestServer::new("");
    let mut lost = server.enrol(1, "Ada");
    let mut ada = server.enrol(2, &make_code(&server, &mut lost));
    server.offer(1, field("15,5", ""), GREEDY);
    let code = make_code(&server, &mut lost);

    ada.press("k<Down>x").sees("You are using that key").press("<Enter><Up>x<Enter>");
    assert_eq!(lost.mailbox.collect(Some(Duration::ZERO)).closed.unwrap(), "Your key has been dropped.");
    assert!(server.exec(1, &format!("link {code}")).is_err());
    assert!(server.after_a_crash().exec(1, "games").unwrap_err().contains("has not played here"));
    assert!(server.exec(2, "games").unwrap().contains("Test"));
}
