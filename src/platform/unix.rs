//! Linux, macOS and the other Unix systems.

use std::fs::{DirBuilder, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, fchown};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crossterm::terminal;
use rustix::process;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ};
use signal_hook::iterator::Signals;

use super::Signal;

/// Whether `path` still leads to this open file.
pub fn is_file_at(file: &File, path: &Path) -> bool {
    match (file.metadata(), path.metadata()) {
        (Ok(open), Ok(named)) => open.dev() == named.dev() && open.ino() == named.ino(),
        _ => false,
    }
}

/// Creates a file that is to replace `original`, and gives it the same owner and permissions before it holds anything.
pub fn create_file_like(path: &Path, original: &Metadata) -> io::Result<File> {
    let file = File::options().read(true).write(true).create_new(true).mode(0o600).open(path)?;
    // Only root may give a file away, and others may only choose among their own groups.
    let _ = fchown(&file, None, Some(original.gid()));
    let _ = fchown(&file, Some(original.uid()), None);
    // A file system without permissions, such as FAT, refuses any change to them.
    if file.metadata()?.permissions() != original.permissions() {
        file.set_permissions(original.permissions())?;
    }
    Ok(file)
}

/// Creates a folder, and any missing ones above it, that other users cannot enter.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().mode(0o700).recursive(true).create(folder)
}

/// Sends a folder's list of names to the disk, so that a new or renamed file in it survives a power cut.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Some network file systems cannot sync a folder, and a folder may allow writing but not reading.
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::InvalidInput | ErrorKind::Unsupported | ErrorKind::PermissionDenied
            ) =>
        {
            Ok(())
        }
        result => result,
    }
}

#[derive(Debug)]
pub struct Lock;

impl Lock {
    pub fn take(file: &File) -> Result<Self, TryLockError> {
        file.try_lock()?;
        Ok(Self)
    }

    pub fn release(self, file: &File) {
        // If this fails, closing the file releases the lock.
        let _ = file.unlock();
    }
}

/// Makes a write past the limit on a file's size fail with an error. By default it would end the process.
pub fn survive_size_limit() {
    let _ = signal_hook::flag::register(SIGXFSZ, Arc::new(AtomicBool::new(false)));
}

/// Makes the terminal pass on every key at once, without echo.
pub fn enter_raw_mode() -> io::Result<()> {
    terminal::enable_raw_mode()
}

pub fn leave_raw_mode() -> io::Result<()> {
    terminal::disable_raw_mode()
}

/// Columns and rows.
pub fn terminal_size() -> io::Result<(u16, u16)> {
    // `terminal::size` would start `tput` if this failed, and the game starts no other program.
    let size = terminal::window_size()?;
    Ok((size.columns, size.rows))
}

/// The window's width and height in pixels, or zeros if the terminal has not told the system.
pub fn terminal_pixels() -> (u16, u16) {
    terminal::window_size().map_or((0, 0), |size| (size.width, size.height))
}

/// Waits for input from the terminal. Zero bytes mean that the terminal has gone.
pub fn read_terminal(bytes: &mut [u8]) -> io::Result<usize> {
    io::stdin().read(bytes)
}

/// Calls `handle`, on another thread, for each signal that concerns a program on the whole screen.
pub fn watch_terminal(handle: impl Fn(Signal) + Send + Sync + 'static) -> io::Result<()> {
    let mut signals = Signals::new([SIGWINCH, SIGTSTP, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            handle(match signal {
                SIGWINCH => Signal::Resized,
                SIGTSTP => Signal::Suspend,
                SIGCONT => Signal::Continued,
                _ => Signal::Stop,
            });
        }
    });
    Ok(())
}

/// Calls `stop`, on another thread, whenever a server is told to end.
pub fn watch_stop_requests(stop: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut wanted = vec![SIGINT, SIGTERM, SIGQUIT];
    // Catching a hang-up would undo `nohup`, which asks for the server to outlive its terminal.
    if !is_hang_up_ignored() {
        wanted.push(SIGHUP);
    }
    let mut signals = Signals::new(wanted)?;
    std::thread::spawn(move || {
        for _ in signals.forever() {
            stop();
        }
    });
    Ok(())
}

/// Linux lists the signals that a process ignores, as a mask in which the lowest bit is signal 1.
#[cfg(target_os = "linux")]
fn is_hang_up_ignored() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:")).unwrap_or_default();
    u128::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask & (1 << (SIGHUP - 1)) != 0)
}

/// Other systems tell only through an unsafe call. But `nohup` never leaves the output on a terminal.
#[cfg(not(target_os = "linux"))]
fn is_hang_up_ignored() -> bool {
    !io::IsTerminal::is_terminal(&io::stdout())
}

/// Whether a shell runs this process as a job, and so could resume it. Under `ssh -t` or `ForceCommand`, none does.
pub fn can_suspend() -> bool {
    process::getsid(None).is_ok_and(|session| session != process::getpgrp())
}

/// Stops the whole job, with any script that started this process, and returns when it is continued.
pub fn suspend() -> io::Result<()> {
    Ok(process::kill_current_process_group(process::Signal::STOP)?)
}

/// Ends the process without flushing standard output, which may be blocked.
pub fn exit_at_once() -> ! {
    signal_hook::low_level::exit(1)
}

/// Lets the process's other threads run before this one. If the system refuses, they share the processor evenly.
pub fn lower_thread_priority() {
    // On Linux each thread has its own nice value. Elsewhere that call would slow the whole process.
    #[cfg(target_os = "linux")]
    let _ = process::setpriority_process(None, 19);
    #[cfg(target_os = "macos")]
    let _ = thread_priority::ThreadPriority::Min.set_for_current();
}
