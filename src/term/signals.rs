//! Signals and job control.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;

use rustix::process::{self, Signal};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::local::{self, Wake};

pub fn watch(wake: Sender<Wake>) -> io::Result<()> {
    let mut signals = Signals::new([SIGWINCH, SIGTSTP, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        signals.forever().try_for_each(|signal| match signal {
            SIGWINCH => wake.send(Wake::Resized),
            SIGTSTP => wake.send(Wake::Suspend),
            SIGCONT => wake.send(Wake::Continued),
            _ => {
                local::close(&wake);
                Ok(())
            }
        })
    });
    Ok(())
}

/// Makes a write past the limit on a file's size fail as on a full disk, where it would end the process.
pub fn survive_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)));
}

/// Whether a shell has made this a job, and so could bring it back. Under `ssh -t` or `ForceCommand` none has.
pub fn can_stop() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

/// Stops the whole job, with any script that started us, and returns when it is continued.
pub fn stop() -> io::Result<()> {
    Ok(process::kill_current_process_group(Signal::STOP)?)
}

pub fn exit_at_once() -> ! {
    signal_hook::low_level::exit(1)
}
