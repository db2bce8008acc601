//! Completions and man pages.

use super::Workdir;

fn commands(workdir: &Workdir) -> Vec<String> {
    let help = workdir.text("--help");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names: Vec<String> = lines.filter_map(|line| Some(line.split_whitespace().next()?.into())).collect();
    assert!(names.len() > 15, "{help}");
    names.into_iter().filter(|name| name != "help").collect()
}

#[test]
fn each_shell_is_told_of_every_command() {
    let workdir = Workdir::new();
    let commands = commands(&workdir);
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = workdir.text(&format!("completions {shell}"));
        assert!(commands.iter().all(|name| script.contains(name)) && script.contains("attacker-stars"), "{shell}");
    }
    workdir.command("completions csh").assert().code(2);
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_an_option() {
    let workdir = Workdir::new();
    let asking = "COMP_WORDS=(salient sim --gam) COMP_CWORD=2; _salient salient --gam sim; echo ${COMPREPLY[@]}";
    let mut bash = assert_cmd::Command::new("bash");
    bash.write_stdin(workdir.text("completions bash") + asking).assert().success().stdout("--games\n");
}

#[test]
fn every_command_has_a_man_page() {
    let workdir = Workdir::new();
    workdir.text("man --out man1");
    let main = workdir.read("man1/salient.1");
    assert!(main == workdir.text("man") && main.contains(".TH salient 1") && main.contains("SALIENT_HOME"));
    for name in commands(&workdir) {
        assert!(main.contains(&format!("salient\\-{name}(1)")), "{name}");
        assert!(workdir.read(&format!("man1/salient-{name}.1")).contains(".SH SYNOPSIS"));
    }
    assert!(workdir.text("man sim").contains("\\-\\-games"));
    workdir.command("man charge").assert().code(1);
}
