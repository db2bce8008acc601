//! Completions and man pages.

use super::Desk;

fn commands(desk: &Desk) -> Vec<String> {
    let help = desk.text("--help");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<String> = lines.filter_map(|line| Some(line.split_whitespace().next()?.into())).collect();
    assert!(names.len() > 15, "{help}");
    names.into_iter().filter(|name| name != "help").collect()
}

#[test]
fn each_shell_is_told_of_every_command() {
    let desk = Desk::new();
    let commands = commands(&desk);
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = desk.text(&format!("completions {shell}"));
        assert!(commands.iter().all(|name| script.contains(name)) && script.contains("attacker-stars"), "{shell}");
    }
    desk.command("completions csh").assert().code(2);
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_an_option() {
    let desk = Desk::new();
    let asking = "COMP_WORDS=(salient sim --gam) COMP_CWORD=2; _salient salient --gam sim; echo ${COMPREPLY[@]}";
    let mut bash = assert_cmd::Command::new("bash");
    bash.write_stdin(desk.text("completions bash") + asking).assert().success().stdout("--games\n");
}

#[test]
fn every_command_has_a_man_page() {
    let desk = Desk::new();
    desk.text("man --out man1");
    let main = desk.read("man1/salient.1");
    assert!(main == desk.text("man") && main.contains(".TH salient 1") && main.contains("SALIENT_HOME"));
    for name in commands(&desk) {
        assert!(main.contains(&format!("salient\\-{name}(1)")), "{name}");
        assert!(desk.read(&format!("man1/salient-{name}.1")).contains(".SH SYNOPSIS"));
    }
    assert!(desk.text("man sim").contains("\\-\\-games"));
    desk.command("man charge").assert().code(1);
}
