//! All of an import's file reading, so that no name in the imported data can lead out of its folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::notes::{FileLocation, ImportNote};
use super::text;

const MAX_FILE_BYTES: u64 = 8 << 20;
const MAX_DEPTH: usize = 4;

pub struct ImportFolder {
    /// As the user wrote it, for messages.
    pub path: PathBuf,
    /// The folder that the user named, with links resolved.
    root: PathBuf,
}

/// Reads an ordinary file of at most `MAX_FILE_BYTES`.
pub fn read(path: &Path) -> Result<Vec<u8>, ImportNote> {
    let at = FileLocation::file(path);
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return Err(at.note("this is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| at.note(format!("cannot read it: {error}")))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(at.note("a file to import may be at most 8 MB"));
    }
    Ok(bytes)
}

/// Reads and decodes a text file.
pub fn read_text(path: &Path) -> Result<String, ImportNote> {
    let text = text::decode(&read(path)?);
    if text.chars().take(2).any(|c| c == '\0') {
        let message = "this is not plain text, or is UTF-16 with no byte order mark: save it with the encoding UTF-8";
        return Err(FileLocation::file(path).note(message));
    }
    Ok(text)
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

impl ImportFolder {
    pub fn open(path: &Path) -> Result<Self, ImportNote> {
        let fence = path.read_dir().and_then(|_| path.canonicalize());
        let fence = fence.map_err(|error| FileLocation::file(path).note(format!("cannot read it: {error}")))?;
        Ok(Self { path: path.to_owned(), root: fence })
    }

    /// The folder that the user named, as a canonical path.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The path of `name`, in any letter case and with either kind of slash. The error is a message.
    pub fn find(&self, name: &str) -> Result<PathBuf, String> {
        let shown = text::name(name);
        let outside = || format!("`{shown}` leads outside {}", self.path.display());
        let parts: Vec<&str> = name.split(['/', '\\']).collect();
        if name.starts_with(['/', '\\']) || name.contains(':') || parts.contains(&"..") {
            return Err(outside());
        }
        let mut path = self.path.clone();
        for part in parts.into_iter().filter(|part| !["", "."].contains(part)) {
            let exact = path.join(part);
            if exact.exists() {
                path = exact;
                continue;
            }
            let alike = |entry: &PathBuf| entry.file_name().is_some_and(|name| name.eq_ignore_ascii_case(part));
            let Some(found) = entries(&path).into_iter().find(alike) else {
                return Err(format!("there is no `{shown}` in {}", self.path.display()));
            };
            path = found;
        }
        if self.contains(&path) { Ok(path) } else { Err(outside()) }
    }

    fn contains(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| real.starts_with(&self.root))
    }

    pub fn subfolder(&self, name: &str) -> Result<Self, String> {
        let path = self.find(name)?;
        if !path.is_dir() {
            return Err(format!("{} is not a folder", path.display()));
        }
        Ok(Self { path, root: self.root.clone() })
    }

    /// The folder's entries, sorted, without hidden files and links that lead outside.
    pub fn entries(&self) -> Vec<PathBuf> {
        let hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        entries(&self.path).into_iter().filter(|path| !hidden(path) && self.contains(path)).collect()
    }

    /// The files here and in the folders below.
    pub fn files(&self) -> Vec<PathBuf> {
        self.files_to(MAX_DEPTH)
    }

    fn files_to(&self, depth: usize) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for path in self.entries() {
            if !path.is_dir() {
                files.push(path);
            } else if depth > 0 && !path.is_symlink() {
                files.extend(Self { path, root: self.root.clone() }.files_to(depth - 1));
            }
        }
        files
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::import::testing::folder_of;

    #[test]
    fn names_match_in_any_case_but_stay_inside() {
        let root = folder_of(&[("game/Maps/ONE.set", vec![]), ("private", vec![])]);
        let game = ImportFolder::open(&root.path().join("game")).unwrap();
        assert_eq!(game.find("maps\\one.SET"), Ok(root.path().join("game/Maps/ONE.set")));
        for name in ["../private", "Maps\\..\\..\\private", root.path().join("private").to_str().unwrap(), "C:private"]
        {
            assert!(game.find(name).unwrap_err().contains("leads outside"), "{name}");
        }
    }

    #[cfg(unix)]
    #[test]
    fn links_neither_lead_out_nor_loop() {
        let root = folder_of(&[("game/one", vec![]), ("private", vec![])]);
        std::os::unix::fs::symlink("../private", root.path().join("game/out")).unwrap();
        std::os::unix::fs::symlink(".", root.path().join("game/again")).unwrap();
        let game = ImportFolder::open(&root.path().join("game")).unwrap();
        assert!(game.find("out").unwrap_err().contains("leads outside"));
        assert_eq!(game.files(), [root.path().join("game/one")]);
    }

    #[test]
    fn utf_16_without_a_byte_order_mark_is_refused() {
        let root = folder_of(&[("little", b"a\0b\0".to_vec()), ("big", b"\0a\0b".to_vec())]);
        for name in ["little", "big"] {
            assert!(read_text(&root.path().join(name)).unwrap_err().message.contains("no byte order mark"));
        }
    }

    #[test]
    fn a_huge_file_is_refused() {
        let root = folder_of(&[("huge", vec![b'a'; (8 << 20) + 1])]);
        assert!(read(&root.path().join("huge")).unwrap_err().message.contains("at most 8 MB"));
    }
}
