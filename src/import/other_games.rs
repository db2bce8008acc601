//! Recognises the files of related games that cannot be imported, so that the error can say what they are.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::folder::{self, ImportFolder};
use super::notes::{FileLocation, ImportNote};

/// How much of an XML file is searched for the tag of a map.
const OPENING_BYTES: u64 = 16 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OtherGame {
    PanzerGeneral,
    LGeneralDeluxe,
    OpenPanzer,
}

impl OtherGame {
    pub fn of_file(path: &Path) -> Option<Self> {
        let stem = folder::stem(path).to_lowercase();
        let extension = path.extension()?.to_str()?.to_lowercase();
        let is_in_campaigns = path.parent().is_some_and(|folder| folder.ends_with("resources/campaigns"));
        match extension.as_str() {
            "eqp" if stem == "panzequp" => Some(Self::PanzerGeneral),
            "scn" if stem.starts_with("game") => Some(Self::PanzerGeneral),
            "lgscn" | "lgdscn" | "lgdtdb" | "lgdndb" => Some(Self::LGeneralDeluxe),
            "xml" if has_map_tag(path) => Some(Self::OpenPanzer),
            "js" | "json" if is_in_campaigns || stem.starts_with("equipment") => Some(Self::OpenPanzer),
            _ => None,
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::PanzerGeneral => {
                "this looks like data of the 1994 Panzer General, which cannot be imported as it is: convert it with \
                 LGeneral's `lgc-pg -s DAT_FOLDER -d LGENERAL_FOLDER`, and import that folder"
            }
            Self::LGeneralDeluxe => {
                "this looks like data of LGeneral Deluxe, whose formats differ from LGeneral's: only its \
                 `equipment.pgeqp` can be imported"
            }
            Self::OpenPanzer => {
                "this looks like data of OpenPanzer, which cannot be imported: only LGeneral's and Panzer General \
                 Forever's can"
            }
        }
    }
}

/// An error if this is another game's file.
pub fn refuse_file(path: &Path) -> Result<(), ImportNote> {
    match OtherGame::of_file(path) {
        Some(game) => Err(FileLocation::file(path).note(game.advice())),
        None => Ok(()),
    }
}

/// An error if the folder holds another game's files.
pub fn refuse_folder(folder: &ImportFolder) -> Result<(), ImportNote> {
    for path in folder.files() {
        refuse_file(&path)?;
    }
    Ok(())
}

fn has_map_tag(path: &Path) -> bool {
    // Opening a pipe would wait for ever.
    if !path.is_file() {
        return false;
    }
    let mut bytes = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(OPENING_BYTES).read_to_end(&mut bytes)).is_ok();
    let text = String::from_utf8_lossy(&bytes);
    is_read && ["<map", "rows=", "cols="].iter().all(|word| text.contains(word))
}
