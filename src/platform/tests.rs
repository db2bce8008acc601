use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::Path;

use super::*;

fn open(path: &Path) -> LockableFile {
    LockableFile::new(File::options().read(true).write(true).open(path).unwrap())
}

#[test]
fn a_locked_file_can_be_read_but_not_locked_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    fs::write(&path, "orders").unwrap();
    let mut first = open(&path);
    let mut second = open(&path);

    first.try_lock().unwrap();
    assert!(matches!(second.try_lock(), Err(TryLockError::WouldBlock)));
    assert_eq!(fs::read_to_string(&path).unwrap(), "orders");

    first.unlock();
    second.try_lock().unwrap();
    drop(second);
    first.try_lock().unwrap();
}

#[test]
fn a_file_is_told_from_another_that_took_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let moved = folder.path().join("moved");
    let file = File::create(&path).unwrap();
    assert!(is_file_at(&file, &path));

    fs::rename(&path, &moved).unwrap();
    assert!(!is_file_at(&file, &path));
    fs::write(&path, "").unwrap();
    assert!(!is_file_at(&file, &path));
    assert!(is_file_at(&file, &moved));
}

#[test]
fn syncing_a_folder_fails_only_if_it_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    sync_folder(folder.path()).unwrap();
    assert_eq!(sync_folder(&folder.path().join("missing")).unwrap_err().kind(), ErrorKind::NotFound);
}

#[cfg(unix)]
#[test]
fn a_replacement_has_the_permissions_of_the_original() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    for mode in [0o600, 0o640, 0o666] {
        let original = File::create(folder.path().join("original")).unwrap();
        original.set_permissions(fs::Permissions::from_mode(mode)).unwrap();
        let path = folder.path().join(format!("replacement-{mode}"));
        create_file_like(&path, &original.metadata().unwrap()).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
}
