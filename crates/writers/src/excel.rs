//! A workbook with a list of contents, and a sheet for each table. Text is written as text, so it is never a formula.

use document::{Cell, Document, Emphasis, Table, plain, printable};
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Url, Workbook, Worksheet, XlsxError};

/// The caption and a blank line come first.
const HEAD_ROW: u32 = 3;

pub fn excel(document: &Document) -> Result<Vec<u8>, XlsxError> {
    let (mut workbook, tables) = (Workbook::new(), || document.tables().chain(&document.from_text));
    let contents = workbook.add_worksheet().set_name("Contents")?.set_column_width(0, 12)?;
    contents.write_string_with_format(0, 0, printable(&document.title), &Format::new().set_bold())?;
    for (Table { caption, .. }, row) in tables().zip(2..) {
        contents.write_url(row, 0, Url::new(format!("internal:'{}'!A1", caption.label)).set_text(&caption.label))?;
        contents.write_string(row, 1, printable(&caption.title))?;
    }
    for table in tables() {
        fill(workbook.add_worksheet(), table)?;
    }
    workbook.save_to_buffer()
}

fn fill(sheet: &mut Worksheet, Table { caption, head, rows }: &Table) -> Result<(), XlsxError> {
    sheet.set_name(&caption.label)?.set_freeze_panes(HEAD_ROW + 1, 1)?;
    sheet.write_string_with_format(0, 0, &caption.label, &Format::new().set_bold())?;
    sheet.write_string_with_format(1, 0, printable(&caption.title), &Format::new().set_italic())?;
    let last_row = HEAD_ROW + rows.len() as u32;
    for (index, column) in (0..head.len()).zip(0..) {
        let cells = || [head].into_iter().chain(rows).map(|row| &row[index]);
        let longest = cells().map(|cell| cell.run.text.chars().count()).max().unwrap_or(0);
        sheet.set_column_width(column, longest.clamp(6, 70) as f64 + 2.0)?;
        let align = if cells().any(|cell| cell.value.is_some()) { FormatAlign::Right } else { FormatAlign::Left };
        for (Cell { run, value }, row) in cells().zip(HEAD_ROW..) {
            let mut format = match run.emphasis {
                Emphasis::None => Format::new(),
                Emphasis::Italic => Format::new().set_italic(),
                Emphasis::Bold => Format::new().set_bold(),
            }
            .set_align(align);
            if row == HEAD_ROW {
                format = format.set_border_top(FormatBorder::Thin);
            }
            if row == HEAD_ROW || row == last_row {
                format = format.set_border_bottom(FormatBorder::Thin);
            }
            match *value {
                Some(value) => {
                    sheet.write_number_with_format(row, column, value, &format.set_num_format(pattern(&run.text)))
                }
                None => sheet.write_string_with_format(row, column, printable(&run.text), &format),
            }?;
        }
    }
    sheet.write_string(last_row + 2, 0, printable(&plain(&caption.note)))?;
    Ok(())
}

/// The number format under which a value reads as `shown`.
fn pattern(shown: &str) -> String {
    if shown.starts_with('<') {
        return r#"[<0.001]"< .001";.000"#.to_owned();
    }
    let percent = if shown.ends_with('%') { "%" } else { "" };
    match shown.trim_start_matches('−').trim_end_matches('%').split_once('.') {
        Some(("", decimals)) => format!(".{}", "0".repeat(decimals.len())),
        Some((_, decimals)) => format!("#,##0.{}{percent}", "0".repeat(decimals.len())),
        None => format!("#,##0{percent}"),
    }
}

#[test]
fn a_number_keeps_the_form_that_it_has_in_the_report() {
    let patterns = ["−.46", "1,400.38", "42%", "301", ".054"].map(pattern);
    assert_eq!(patterns, [".00", "#,##0.00", "#,##0%", "#,##0", ".000"]);
}
