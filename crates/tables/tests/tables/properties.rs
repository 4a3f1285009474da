//! Tables in random dialects read back, and no damage makes a reader panic.

use super::formats::{FIXTURES, fixture, repacked};
use super::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use protocol::Layout;

fn altered(mut bytes: Vec<u8>, changes: &[(Index, u8)]) -> Vec<u8> {
    for (place, byte) in changes {
        *place.get_mut(&mut bytes) = *byte;
    }
    bytes
}

fn changes() -> impl Strategy<Value = Vec<(Index, u8)>> {
    prop::collection::vec((any::<Index>(), any::<u8>()), 1..6)
}

/// Texts in each layout that the readers know.
fn layouts() -> impl Strategy<Value = String> {
    let start = |path| String::from_utf8(file(path)).unwrap().split_inclusive('\n').take(14).collect::<String>();
    let files = ["tests/data/qualtrics-text.csv", "public/samples/thurstone.csv", "public/samples/bfi.csv"];
    let printed = [
        "Variable,M,SD,1,2,3\n1. a,3.1,1.2,—\n2. b,2.9,0.8,.45**,—\n3. c,3.3,1.1,−.20*,.31,(.80)\nNote. N = 200.\n",
        "ROWTYPE_,VARNAME_,a,b,c\nMEAN,,1,2,3\nSTDDEV,,1,1,2\nN,,90,90,90\nCORR,a,1,.3,.2\nCORR,b,.3,1,.4\nCORR,c,.2,.4,1\n",
        "1\n.5,1\n.4,.3,1\n.2,.1,.6,1\n",
        "Item,F1,F2,h2\na,.71,,.50\nb,.62,.10,.40\nc,,.80,.64\nd,-.05,.55,.31\n",
    ];
    select(files.map(start).into_iter().chain(printed.map(String::from)).collect::<Vec<_>>())
}

/// One of [`layouts`], with cells and lines changed, lost, repeated and moved.
fn rearranged() -> impl Strategy<Value = String> {
    let cell = "|-?(0|1|99|1e308|1e-320|inf|NaN)|1,5|\\(\\.8\\)|—|\\*|\"|é|a|M|SD|N|CORR|Agree|N = 0|2020-01-01";
    let edits = prop::collection::vec((0..7, any::<Index>(), any::<Index>(), cell), 0..6);
    (layouts(), edits, select(vec![",", ";", "\t", " "])).prop_map(|(text, edits, separator)| {
        let mut lines: Vec<Vec<String>> =
            text.lines().map(|line| line.split(',').map(String::from).collect()).collect();
        for (edit, line, place, cell) in edits {
            let (line, other) = (line.index(lines.len()), place.index(lines.len()));
            let column = place.index(lines[line].len());
            match edit {
                0 => lines[line][column] = cell,
                1 => lines[line].insert(column, cell),
                2 => lines[line].truncate(column + 1),
                3 => lines.insert(other, lines[line].clone()),
                4 => lines.swap(line, other),
                5 => lines.truncate(line + 1),
                _ => lines
                    .iter_mut()
                    .skip(line)
                    .filter_map(|line| line.get_mut(column))
                    .for_each(|old| old.clone_from(&cell)),
            }
        }
        lines.iter().map(|line| line.join(separator) + "\n").collect()
    })
}

fn options() -> impl Strategy<Value = Open> {
    let rarely = |counts: &[usize]| prop::option::weighted(0.2, select(counts.to_vec()));
    let mark = || prop::option::weighted(0.1, select(vec![',', '.', ' ', '"', '\n', '1', 'é']));
    let layout = prop::option::weighted(0.3, select(vec![Layout::Rows, Layout::Matrix]));
    (layout, rarely(&[0, 1, 2, 14, 15, usize::MAX]), rarely(&[0, 1, usize::MAX]), mark(), mark()).prop_map(
        |(layout, header_row, sample_size, separator, decimal)| Open {
            layout,
            header_row,
            sample_size,
            separator,
            decimal,
            ..Open::default()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_table_reads_back_in_any_dialect(
        table in (3..8usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(prop::option::weighted(0.95, -240..240i32), width), 20..60)),
        separator in select(vec![",", ";", "\t", "|", "  ", " , "]),
        line_end in select(vec!["\n", "\r\n", "\r"]),
        missing in select(vec!["NA", ".", "#N/A", "NULL"]),
        (quoted, commas, header, title, utf16) in any::<(bool, bool, bool, bool, bool)>(),
    ) {
        let expected: Vec<Vec<_>> = table.iter().map(|row| row.iter().map(|cell| cell.map(|value| (f64::from(value) / 4.0).to_string())).collect()).collect();
        let mark = if commas && (quoted || !separator.contains(',')) { "," } else { "." };
        let line = |cells: Vec<String>| cells.iter().map(|cell| if quoted { format!("\"{cell}\"") } else { cell.clone() }).collect::<Vec<_>>().join(separator) + line_end;
        let names: Vec<String> = (1..=table[0].len()).map(|column| format!("{}{column}", if header { "Größe" } else { "X" })).collect();
        let mut text = if title && header { format!("Results{line_end}{line_end}") } else { String::new() };
        text.extend(header.then(|| line(names.clone())));
        text.extend(expected.iter().map(|row| line(row.iter().map(|cell| cell.as_ref().map_or(missing.into(), |cell| cell.replace('.', mark))).collect())));
        let bytes = if utf16 { format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.into_bytes() };
        let data = open(bytes);
        prop_assert_eq!(super::names(&data), names);
        prop_assert_eq!(cells(&data), expected);
    }

    #[test]
    fn records_and_characters_survive_the_edges_of_the_parts_in_which_a_text_is_read(
        notes in prop::collection::vec("é[a€😀,\"\n]{0,60}z", 30..50),
        (line_end, long, utf16) in (select(vec!["\n", "\r\n"]), 0..3000_usize, any::<bool>()),
    ) {
        let notes: Vec<String> = notes.into_iter().chain(["y".repeat(long + 1)]).collect();
        let line = |(row, note): (usize, &String)| {
            let cell = if note.contains([',', '"', '\n']) { format!("\"{}\"", note.replace('"', "\"\"")) } else { note.clone() };
            format!("{},{},{cell}{line_end}", row % 5, row % 3)
        };
        let text = format!("\u{feff}a,b,note{line_end}{}", notes.iter().enumerate().map(line).collect::<String>());
        let bytes = |text: &str| if utf16 { text.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { text.as_bytes().to_vec() };
        let data = open(bytes(&text));
        prop_assert_eq!((0..data.rows).filter_map(|row| data.variables[2].text(row)).collect::<Vec<_>>(), notes);
        let message = refusal(bytes(&format!("{text}1,2,\"open"))).message;
        prop_assert!(message.contains(&format!("line {} ", text.matches('\n').count() + 1)), "{message}");
    }

    #[test]
    fn a_damaged_file_is_read_or_refused(name in select(&FIXTURES[..]), changes in changes(), end in prop::option::weighted(0.2, any::<Index>())) {
        let mut bytes = altered(fixture(name), &changes);
        bytes.truncate(end.map_or(bytes.len(), |end| end.index(bytes.len())));
        is_whole_or_refused(bytes, &Open::default())?;
    }

    #[test]
    fn a_damaged_sheet_in_a_sound_archive_is_read_or_refused(
        (name, part) in select(vec![("calc.ods", "content.xml"), ("second-sheet.xlsx", "xl/worksheets/sheet2.xml"), ("second-sheet.xlsx", "xl/workbook.xml")]),
        changes in changes(),
    ) {
        is_whole_or_refused(repacked(name, part, |xml| altered(xml, &changes)), &Open::default())?;
    }

    #[test]
    fn any_text_is_read_or_refused(text in "(1|0|9|\\.5|-|—|a|é|M|SD|Agree|NA|,|,|;| |\t|\n|\n|\r|\"|\\(|\\)|\\[|\\]){0,60}") {
        each_reader_copes(text, &Open::default())?;
    }

    #[test]
    fn a_rearranged_table_is_read_or_refused_under_any_options(text in rearranged(), options in options()) {
        each_reader_copes(text, &options)?;
    }
}

fn each_reader_copes(text: String, options: &Open) -> Result<(), TestCaseError> {
    is_whole_or_refused(text.clone().into(), options)?;
    if let Ok(loadings) = tables::read_loadings(&text) {
        prop_assert_eq!(loadings.pattern.len(), loadings.variables.len());
        prop_assert!(loadings.pattern.iter().flatten().all(|loading| loading.is_finite()));
    }
    let (text, variables) = (Some(text), vec!["a".into(), "M".into()]);
    let request = protocol::ReadPrior { text: text.clone(), orders: vec![variables.clone()], ..Default::default() };
    prop_assert!(tables::read_prior(&request).map_or(true, |prior| prior.matrix.len() == prior.variables.len()));
    let request = protocol::ReadWording { text, variables, ..Default::default() };
    prop_assert!(tables::read_wording(&request).map_or(true, |wording| wording.items.len() <= 2));
    Ok(())
}

fn is_whole_or_refused(bytes: Vec<u8>, options: &Open) -> Result<(), TestCaseError> {
    match try_open(bytes, options) {
        Ok(data) => prop_assert!(
            data.variables
                .iter()
                .filter_map(|variable| variable.numbers.as_ref())
                .all(|column| column.len() == data.rows)
        ),
        Err(problem) => prop_assert_ne!(problem.code, protocol::ProblemCode::Internal),
    }
    Ok(())
}
