//! A zip archive of the data folder, made while the server runs.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::folder;
use super::registry::Registry;

/// The archive, in a file that has no name and so goes when it is dropped.
pub fn make(registry: &Registry) -> Result<File, String> {
    let _backing_up = super::lock(&registry.backing_up);
    let shared = &registry.shared;
    shared.clock.save(&shared.folder);
    write_archive(registry).map_err(|error| format!("The backup failed: {error}"))
}

fn write_archive(registry: &Registry) -> io::Result<File> {
    let root = registry.shared.folder.root();
    let mut archive = ZipWriter::new(tempfile::tempfile_in(root)?);
    // The archive holds the host key and every seed, so the files are to be private when it is unpacked.
    let options = SimpleFileOptions::default().unix_permissions(0o600);
    for part in folder::BACKUP_ORDER {
        for entry in WalkDir::new(root.join(part)).follow_links(true).sort_by_file_name() {
            let path = match entry {
                Ok(entry) if entry.file_type().is_file() => entry.into_path(),
                Err(error) if !error.io_error().is_some_and(is_missing) => return Err(error.into()),
                _ => continue,
            };
            match read(registry, part, &path) {
                Ok(bytes) => {
                    archive.start_file_from_path(path.strip_prefix(root).map_err(io::Error::other)?, options)?;
                    archive.write_all(&bytes)?;
                }
                Err(error) if is_missing(&error) => {}
                Err(error) => return Err(io::Error::other(format!("cannot read {}: {error}", path.display()))),
            }
        }
    }
    let mut file = archive.finish()?;
    file.rewind()?;
    Ok(file)
}

/// A game may be removed while the archive is made, and some files exist only once they are needed.
fn is_missing(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::NotFound
}

/// Other files are replaced whole, but a save is changed in place, so it is read between two orders.
fn read(registry: &Registry, part: &str, path: &Path) -> io::Result<Vec<u8>> {
    let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
    let hosted = number.and_then(|number| registry.game(crate::ui::screens::lobby::GameId(number)));
    match hosted {
        Some(hosted) if part == folder::SAVES => hosted.between_orders(|| std::fs::read(path)),
        _ => std::fs::read(path),
    }
}
