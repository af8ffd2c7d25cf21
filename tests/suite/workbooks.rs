//! What a workbook hides, however its maker packed it.

use std::io::{Cursor, Read, Write};

use rust_xlsxwriter::Workbook;
use serde_json::json;
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::support::{Table, assert_has, each};

fn packed(parts: impl IntoIterator<Item = (String, String)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Ann and Di are in sight. Bo's row is hidden and Cy's has no height, and a hidden column holds old hit points.
fn xlsx() -> Vec<(String, String)> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Name", "HP", "HP"]).unwrap().write_column(1, 0, ["Ann", "Bo", "Cy", "Di"]).unwrap();
    sheet.write_column(1, 1, [1, 2, 3, 4]).unwrap().write_column(1, 2, [11, 12, 13, 14]).unwrap();
    sheet.set_row_hidden(2).unwrap().set_row_height(3, 99).unwrap().set_column_hidden(1).unwrap();
    let mut archive = ZipArchive::new(Cursor::new(workbook.save_to_buffer().unwrap())).unwrap();
    let parts = 0..archive.len();
    let part = |index| {
        let (mut part, mut text) = (archive.by_index(index).unwrap(), String::new());
        part.read_to_string(&mut text).unwrap();
        (part.name().unwrap().to_string(), text.replace("ht=\"99\"", "ht=\"0\""))
    };
    parts.map(part).collect()
}

/// The same, with Bo in a collapsed group.
fn ods() -> Vec<u8> {
    let row = |style: &str, cells: [&str; 3]| {
        let cells = cells.map(|text| {
            format!("<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>")
        });
        format!("<table:table-row table:style-name='{style}'>{}</table:table-row>", cells.concat())
    };
    let content = [
        "<office:document-content><office:automatic-styles><style:style style:name='flat' style:family='table-row'>\
         <style:table-row-properties style:row-height='0cm'/></style:style></office:automatic-styles>\
         <office:body><office:spreadsheet><table:table table:name='Party'>\
         <table:table-column/><table:table-column table:visibility='collapse'/><table:table-column/>",
        &row("tall", ["Name", "HP", "HP"]),
        &row("tall", ["Ann", "1", "11"]),
        "<table:table-row-group table:display='false'>",
        &row("tall", ["Bo", "2", "12"]),
        "</table:table-row-group>",
        &row("flat", ["Cy", "3", "13"]),
        &row("tall", ["Di", "4", "14"]),
        "</table:table></office:spreadsheet></office:body></office:document-content>",
    ];
    let parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content.concat()),
    ];
    packed(parts.map(|(name, text)| (name.into(), text.into())))
}

#[test]
fn whatever_is_hidden_is_passed_over_and_named() {
    let renamed = |rename: fn(&str) -> String| packed(xlsx().into_iter().map(|(name, text)| (rename(&name), text)));
    let second = |text: String| text.replace("workbook.xml", "workbook2.xml");
    for (file, bytes) in [
        ("plain.xlsx", packed(xlsx())),
        ("backslashes.xlsx", renamed(|name| name.replace('/', "\\"))),
        ("capitals.xlsx", renamed(|name| name.replace("sheet1", "Sheet1").replace("workbook", "Workbook"))),
        ("second.xlsx", packed(xlsx().into_iter().map(|(name, text)| (second(name), second(text))))),
        ("groups.ods", ods()),
    ] {
        let table = Table::with("init");
        table.write(file, bytes);
        let answer = table.json(&format!("roster {file} --dry-run"));
        assert_eq!(answer["notes"], json!(["Passed over as hidden: row 3, row 4 and column B."]), "{file}");
        assert_eq!(
            json!(["name", "max_hp"].map(|field| each(&answer["creatures"], field))),
            json!([["Ann", "Di"], [11, 14]])
        );
    }
}

#[test]
fn a_column_that_is_missed_may_be_a_hidden_one() {
    let (mut workbook, table) = (Workbook::new(), Table::with("init"));
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Name", "HP", "Level"]).unwrap().write_row(1, 0, ["Ann", "9", "2"]).unwrap();
    sheet.set_column_hidden(1).unwrap();
    workbook.save(table.path("party.xlsx")).unwrap();
    assert_has(&table.refused("roster party.xlsx"), "hidden: column B");
}
