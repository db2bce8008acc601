use super::{export, import};
use crate::content::{Library, SourceFile};

const CLEAN: &str = "id,based_on,name,cost,attack.soft\njumbo,m4_sherman,\"Jumbo, 76\",1200,9\n";

/// The data file that a sheet gives when it is imported into one with this text.
fn imported(sheet: &str, old: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().unwrap();
    let (csv, target) = (folder.path().join("sheet.csv"), folder.path().join("units.toml"));
    std::fs::write(&csv, sheet).unwrap();
    std::fs::write(&target, old).unwrap();
    let source = SourceFile::read(&csv).unwrap();
    let result = import(&Library::builtin(), &source, &target).map_err(|problems| problems.to_string())?;
    Ok(String::from_utf8(result.bytes).unwrap())
}

#[test]
fn an_export_read_back_changes_nothing() {
    let catalog = Library::builtin().catalog().unwrap();
    for separator in [b',', b';'] {
        assert_eq!(imported(&export(&catalog, separator).unwrap(), "# Mine.\n").unwrap(), "# Mine.\n");
    }
}

#[test]
fn a_new_type_gets_only_the_cells_that_are_filled() {
    let expected =
        "[unit_types.jumbo]\nbased_on = \"m4_sherman\"\nname = \"Jumbo, 76\"\ncost = 1200\nattack = { soft = 9 }\n";
    assert_eq!(imported(CLEAN, "").unwrap(), expected);
}

#[test]
fn a_change_keeps_the_rest_of_the_file() {
    let old = "# Mine.\n[rules.fire]\ndie = 20\n\n[unit_types.tiger_1]\ncost = 400 # dear\n";
    assert_eq!(imported("id,cost\ntiger_1,444\n", old).unwrap(), old.replace("400", "444"));
}

#[test]
fn sheets_as_spreadsheets_save_them_give_the_same_file() {
    for sheet in [
        "\u{feff}id;based_on;name;cost;attack.soft\r\njumbo;m4_sherman;Jumbo, 76;1.200,00;9,0\r\n",
        "sep=;\nid;based_on;name;cost;attack.soft\njumbo;m4_sherman;Jumbo, 76;1 200;9\n",
        "My tanks,,,,\n,,,,\nID,Based on,Name,Cost,Attack soft,\n\njumbo, m4_sherman ,\"Jumbo, 76\",\"1,200\",9.0,\n,,,,\n",
        "cost\tid\t# notes\tname\tbased_on\tattack.soft\r1200\tjumbo\tslow\tJumbo, 76\tm4_sherman\t9",
    ] {
        assert_eq!(imported(sheet, ""), imported(CLEAN, ""), "{sheet:?}");
    }
}

#[test]
fn a_faulty_sheet_is_refused_with_the_line_and_the_cause() {
    for (sheet, line, words) in [
        ("id,cots\ntiger_1,4\n", 1, "did you mean `cost`?"),
        ("id;cost\n\ntiger_1;12,5\n", 3, "column `cost`: \"12,5\" is not a whole number"),
        ("id,cost\ntiger_1,12,5\n", 2, "under no heading"),
        ("id,cost\ntiger_1,1\ntiger_1,2\n", 3, "has a row already, on line 2"),
        ("id,name,cost\ntiger_1,\"Tiger,4\n", 2, "a quote is not closed"),
        ("id,from\ntiger_1,Sep-42\n", 2, "is not a month"),
        ("id,class\ntiger_1,tnak\n", 2, "column `class`"),
        ("id,movement\ntiger_1,9999\n", 2, "column `movement`"),
    ] {
        let report = imported(sheet, "").unwrap_err();
        assert!(report.contains(&format!("sheet.csv:{line}:")) && report.contains(words), "{sheet:?}: {report}");
    }
}

#[test]
fn a_name_like_a_formula_goes_out_as_text_and_comes_back_whole() {
    let data = "[unit_types.tiger_1]\nname = \"=1+1\"\n";
    let catalog = Library::builtin().with_files(&[("units.toml", data)]).catalog().unwrap();
    let sheet = export(&catalog, b',').unwrap();
    assert!(sheet.contains(",'=1+1,"));
    assert_eq!(imported(&sheet, "").unwrap(), data);
}
