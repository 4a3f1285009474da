//! What the files hold, read back from their XML.

use document::{Block, Caption, Cell, Document, Emphasis, Figure, Run, Table};
use std::io::{Cursor, Read};

const HOSTILE: [&str; 6] =
    ["<script>alert(1)</script>", "=1+1", "a_b & 50%\\", "x|y", "bell\u{7}\0\u{ffff}", "\"></w:trPr>"];

fn document() -> Document {
    let (all, run) = (HOSTILE.concat(), |text: &str| Run::new(text, Emphasis::None));
    let caption = |label: &str| Caption { label: label.into(), title: all.clone(), note: vec![run(&all)] };
    let loading = Cell { run: Run::new("−.46", Emphasis::Bold), value: Some(-0.4567) };
    let rows = HOSTILE.map(|name| vec![Cell { run: run(name), value: None }, loading.clone()]).to_vec();
    let head = ["Item", "=SUM(A1)"].map(|name| Cell { run: run(name), value: None }).to_vec();
    let from_text = vec![Table { caption: caption("Fit"), head: head.clone(), rows: rows.clone() }];
    let blocks = vec![
        Block::Heading(all.clone()),
        Block::Subheading(all.clone()),
        Block::Paragraph(vec![run(&all)]),
        Block::Code(all.clone()),
        Block::Table(Table { caption: caption("Table 1"), head, rows }),
        Block::Figure(Figure { caption: caption("Figure 1"), size: [300.0, 200.0] }),
        Block::Figure(Figure { caption: caption("Figure 2"), size: [300.0, 200.0] }),
    ];
    Document { title: all, blocks, from_text }
}

fn part(file: &[u8], name: &str) -> String {
    let mut text = String::new();
    zip::ZipArchive::new(Cursor::new(file)).unwrap().by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

fn assert_is_text(markup: &str) {
    assert!(!markup.contains("<script") && !markup.contains(['\u{7}', '\0', '\u{ffff}']), "{markup}");
    for text in ["&lt;script&gt;alert(1)&lt;/script&gt;", ">=1+1<", ">a_b &amp; 50%\\<", ">x|y<"] {
        assert!(markup.contains(text), "no {text} in {markup}");
    }
}

#[test]
fn names_stay_text_in_html() {
    assert_is_text(&document().html_file(&["\"><script>".into(), String::new()]));
}

#[test]
fn word_has_real_tables_and_described_pictures() {
    let file = writers::word(&document(), vec![vec![1], vec![2]]).unwrap();
    let xml = part(&file, "word/document.xml");
    assert_is_text(&xml);
    let count = |text| xml.matches(text).count();
    assert_eq!([count("<w:tbl>"), count("<w:tblHeader/>"), count("</w:tr>"), count("</w:trPr>")], [1, 1, 7, 7]);
    assert_eq!(
        [count(r#"id="1" name="Figure 1" descr="&lt;"#), count(r#"id="2" name="Figure 2" descr="&lt;"#)],
        [1, 1]
    );
    assert!(writers::word(&document(), Vec::new()).is_err());
}

#[test]
fn excel_has_unrounded_numbers_and_no_formula() {
    let file = writers::excel(&document()).unwrap();
    assert_is_text(&part(&file, "xl/sharedStrings.xml"));
    assert!(part(&file, "xl/workbook.xml").contains(r#"name="Fit""#));
    let sheet = part(&file, "xl/worksheets/sheet2.xml");
    assert_eq!(sheet.matches("<v>-0.4567</v>").count(), HOSTILE.len());
    assert!(!sheet.contains("<f>") && !part(&file, "xl/worksheets/sheet1.xml").contains("<f>"));
}
