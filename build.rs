use std::path::Path;
use std::{env, fs};

fn main() {
    // These are embedded, and cargo would not otherwise notice a new file in them.
    println!("cargo::rerun-if-changed=data");
    println!("cargo::rerun-if-changed=docs");

    // The manual is every page in `docs`, without the pictures that lie beside them.
    let names = fs::read_dir("docs").expect("the docs are part of the source").flatten();
    let mut pages: Vec<String> = names.filter_map(|file| file.file_name().into_string().ok()).collect();
    pages.retain(|name| name.ends_with(".md") && !name.starts_with('.'));
    pages.sort();
    let paths = pages.iter().map(|name| format!("docs/{name}")).chain(["README.md".into()]);
    let embed = |path| format!("({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),\n");
    let list = format!("&[\n{}]", paths.map(embed).collect::<String>());
    let folder = env::var_os("OUT_DIR").expect("cargo gives a folder to write in");
    fs::write(Path::new(&folder).join("manual.rs"), list).expect("the folder can be written in");
}
