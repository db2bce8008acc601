//! Lists the pages of the in-game manual, so that a new page in `docs` needs no change to the code.

use std::path::Path;
use std::{env, fs};

/// The folders of `docs` that the game shows. The developers' pages are left out.
const MANUAL_FOLDERS: [&str; 5] = ["play", "rules", "modding", "hosting", "reference"];

fn main() {
    // These are embedded, and cargo would not otherwise notice a new file in them.
    println!("cargo::rerun-if-changed=data");

    let mut pages = Vec::new();
    for folder in MANUAL_FOLDERS {
        println!("cargo::rerun-if-changed=docs/{folder}");
        let files = fs::read_dir(format!("docs/{folder}")).expect("the docs are part of the source");
        for file in files.flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            if name.ends_with(".md") && !name.starts_with('.') {
                pages.push(format!("docs/{folder}/{name}"));
            }
        }
    }
    pages.sort();
    pages.push("README.md".to_owned());

    let mut list = String::from("&[\n");
    for path in pages {
        list += &format!("({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n");
    }
    list += "]";
    let folder = env::var_os("OUT_DIR").expect("cargo gives a folder to write in");
    fs::write(Path::new(&folder).join("manual.rs"), list).expect("the folder can be written in");
}
