//! A mod as a zip file: one folder, named after the mod, of data and documents.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{LONGEST_NAME, is_allowed_in_name, is_device};
use crate::content::{MANIFEST, MAX_FOLDER_DEPTH, MAX_MOD_BYTES, MAX_MOD_FILES};

/// Nothing else is packed or unpacked, so a mod carries no program, and no private file by accident.
const EXTENSIONS: [&str; 7] = ["toml", "md", "txt", "csv", "json", "png", "jpg"];
const BARE_NAMES: [&str; 4] = ["readme", "license", "licence", "copying"];

/// A mod's files, held in memory.
#[derive(Debug, Default)]
pub struct ModFiles {
    /// The name of the mod's folder, unless the archive holds its files loose.
    pub name: Option<String>,
    /// Each file's path within the mod, with `/` between the parts, and its contents.
    pub files: Vec<(String, Vec<u8>)>,
    /// The files that are no part of a mod.
    pub left_out: Vec<String>,
}

fn too_large() -> String {
    format!("a mod may hold at most {MAX_MOD_FILES} files and folders, and {} MB", MAX_MOD_BYTES >> 20)
}

/// Whether a file or folder is one that an operating system or a tool leaves behind.
fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn is_part_of_a_mod(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    match name.rsplit_once('.') {
        Some((_, extension)) => EXTENSIONS.contains(&extension),
        None => BARE_NAMES.contains(&name.as_str()),
    }
}

/// Fails unless `name` can be an installed mod's folder on any system.
pub fn check_mod_name(name: &str) -> Result<(), String> {
    let is_plain = name.starts_with(char::is_alphanumeric) && name.chars().all(is_allowed_in_name);
    if is_plain && name.chars().count() <= LONGEST_NAME && !is_device(name) && !name.ends_with(['.', ' ']) {
        return Ok(());
    }
    Err(format!(
        "{name:?} cannot be a mod's name, which has up to {LONGEST_NAME} letters, digits, hyphens and underscores"
    ))
}

/// A path from an archive, with `/` between its parts. It fails if the path could lead anywhere but down.
fn checked_path(name: &str) -> Result<String, String> {
    let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    if name.starts_with(['/', '\\']) || parts.iter().any(|part| *part == ".." || part.contains(':')) {
        return Err(format!("{name:?} reaches outside the mod's folder"));
    }
    if parts.iter().any(|part| part.contains(char::is_control) || part.ends_with(['.', ' ']) || is_device(part)) {
        return Err(format!("{name:?} is not a name that a file can have on every system"));
    }
    // The mod's own folder and the file's name are two more.
    if parts.len() > MAX_FOLDER_DEPTH + 2 {
        return Err(format!("{name:?} lies over {MAX_FOLDER_DEPTH} folders deep"));
    }
    Ok(parts.join("/"))
}

impl ModFiles {
    /// Reads a mod's folder. `is_save` picks out saved games, which are left out.
    pub fn from_folder(folder: &Path, is_save: impl Fn(&Path) -> bool) -> Result<Self, String> {
        let mut read = Self::default();
        let mut room = MAX_MOD_BYTES;
        let walk = walkdir::WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
        for (count, entry) in walk.filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy())).enumerate() {
            let entry = entry.map_err(|error| error.to_string())?;
            if count >= MAX_MOD_FILES {
                return Err(too_large());
            }
            if entry.file_type().is_dir() {
                continue;
            }
            let inside = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().into_owned();
            if !entry.file_type().is_file()
                || !is_part_of_a_mod(&entry.file_name().to_string_lossy())
                || is_save(entry.path())
            {
                read.left_out.push(inside);
                continue;
            }
            let path = checked_path(&inside)?;
            let file = File::open(entry.path()).map_err(|error| format!("cannot read {path}: {error}"))?;
            read.add(path, file, &mut room)?;
        }
        read.check_distinct()?;
        Ok(read)
    }

    /// Reads an archive. Every name and stated size is checked before anything is unpacked.
    pub fn from_archive(path: &Path) -> Result<Self, String> {
        let file = File::open(path).map_err(|error| format!("cannot read it: {error}"))?;
        if file.metadata().is_ok_and(|found| found.len() > MAX_MOD_BYTES as u64) {
            return Err(too_large());
        }
        let mut archive =
            ZipArchive::new(BufReader::new(file)).map_err(|error| format!("it is not a whole zip file ({error})"))?;
        let listed = list_files(&mut archive)?;
        let root = folder_of_manifest(listed.iter().map(|(_, path)| path.as_str()))?;
        let name = root.trim_end_matches('/').rsplit('/').next().filter(|name| !name.is_empty());
        let mut read = Self { name: name.map(str::to_owned), ..Self::default() };
        let mut room = MAX_MOD_BYTES;
        for (index, path) in &listed {
            let Some(inside) = path.strip_prefix(&root).filter(|inside| is_part_of_a_mod(inside)) else {
                read.left_out.push(path.clone());
                continue;
            };
            let entry = archive.by_index(*index).map_err(|error| format!("cannot unpack {path}: {error}"))?;
            read.add(inside.into(), entry, &mut room)?;
        }
        read.check_distinct()?;
        Ok(read)
    }

    /// Reads one file, and takes its size from `room`. An archive can lie about sizes, so the read itself is limited.
    fn add(&mut self, path: String, contents: impl Read, room: &mut usize) -> Result<(), String> {
        let mut bytes = Vec::new();
        contents
            .take(*room as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| format!("cannot read {path}: {error}"))?;
        *room = room.checked_sub(bytes.len()).ok_or_else(too_large)?;
        self.files.push((path, bytes));
        Ok(())
    }

    /// Some systems do not tell letter case apart, and there one such file would replace the other.
    fn check_distinct(&self) -> Result<(), String> {
        let mut seen = BTreeSet::new();
        match self.files.iter().find(|(path, _)| !seen.insert(path.to_lowercase())) {
            Some((path, _)) => Err(format!("it has two files called {path}, if letter case is ignored")),
            None => Ok(()),
        }
    }

    /// The zip file. The same files always give the same bytes, since no times are stored.
    pub fn to_archive(&self, name: &str) -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, contents) in &self.files {
            zip.start_file(format!("{name}/{path}"), SimpleFileOptions::DEFAULT)?;
            zip.write_all(contents)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Writes the files into a new folder.
    pub fn write_to(&self, folder: &Path) -> std::io::Result<()> {
        for (inside, contents) in &self.files {
            let path: PathBuf = folder.join(inside);
            std::fs::create_dir_all(path.parent().unwrap_or(folder))?;
            File::create_new(&path)?.write_all(contents)?;
        }
        Ok(())
    }
}

/// The index and path of each file in an archive that is not hidden.
fn list_files(archive: &mut ZipArchive<BufReader<File>>) -> Result<Vec<(usize, String)>, String> {
    if archive.len() > MAX_MOD_FILES {
        return Err(too_large());
    }
    let mut listed = Vec::new();
    let mut stated_size: u64 = 0;
    for index in 0..archive.len() {
        let damaged = |error| format!("it is damaged ({error})");
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        let name = entry.name().map_err(damaged)?;
        let path = checked_path(&name)?;
        if entry.is_symlink() {
            return Err(format!("{name:?} is a link, which could lead outside the mod's folder"));
        }
        if entry.encrypted() {
            return Err("it has a password".into());
        }
        stated_size = stated_size.saturating_add(entry.size());
        if stated_size > MAX_MOD_BYTES as u64 {
            return Err(too_large());
        }
        if !name.ends_with(['/', '\\']) && !path.split('/').any(is_hidden) {
            listed.push((index, path));
        }
    }
    Ok(listed)
}

/// The folder that holds the `mod.toml` nearest the top, with a `/` after it. It is empty for the top itself.
fn folder_of_manifest<'a>(paths: impl Iterator<Item = &'a str>) -> Result<String, String> {
    let mut folders = BTreeSet::new();
    for path in paths {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        if name.eq_ignore_ascii_case(MANIFEST) {
            folders.insert((folder.matches('/').count(), folder));
        }
    }
    let Some((depth, folder)) = folders.pop_first() else {
        return Err(format!("it has no {MANIFEST}, so it is not a mod"));
    };
    match folders.first() {
        Some(&(other_depth, other)) if other_depth == depth => Err(format!("it holds two mods, {folder} and {other}")),
        _ => Ok(folder.into()),
    }
}
