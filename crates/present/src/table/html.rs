//! A table as HTML. Every piece of text passes through `escape`, so a user's text stays text.

use super::{Cell, Group, Table};
use html_escape::encode_quoted_attribute as escape;
use std::ops::Range;

impl Table {
    /// For the page, styled by `style/table.css`.
    pub fn html(&self, caption: &str) -> String {
        self.html_of_first(self.rows.len(), caption)
    }

    /// The same, with only so many rows. The others go before the `tfoot`.
    pub fn html_of_first(&self, rows: usize, caption: &str) -> String {
        let mut html = format!(r#"<table aria-label="{}"><thead><tr>"#, escape(caption));
        html.extend((0..self.head.len()).map(|column| self.column_heading(column)));
        let widths = if rows < self.rows.len() { self.widest_cells() } else { String::new() };
        html + "</tr></thead>" + &self.html_of_rows(0..rows) + &widths + "</table>"
    }

    /// An unseen row that gives each column its final width, since a change of width lays out every cell again.
    fn widest_cells(&self) -> String {
        let sets_width = |cell: &&Cell| match cell {
            Cell::Item(item) => item.statement.is_none(),
            Cell::Toggle { .. } | Cell::Action { .. } | Cell::Distribution(_) => false,
            _ => true,
        };
        let cell = |column: usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column)).filter(sets_width);
            let widest = cells.max_by_key(|cell| cell.text().len()).unwrap_or(&Cell::Empty);
            let class = if matches!(widest, Cell::Bar(_)) { "bar" } else { widest.number().map_or("", |_| "number") };
            format!(r#"<td class="{class}">{}</td>"#, content(widest))
        };
        format!("<tfoot><tr>{}</tr></tfoot>", (0..self.head.len()).map(cell).collect::<String>())
    }

    /// Some rows as a `tbody`, each after any heading of its group.
    pub fn html_of_rows(&self, rows: Range<usize>) -> String {
        let mut html = String::from(if rows.start == 0 { "<tbody>" } else { r#"<tbody class="later">"# });
        for (index, cells) in self.rows.iter().enumerate().take(rows.end).skip(rows.start) {
            html.extend(self.groups.iter().filter(|group| group.first_row == index).map(|group| self.group(group)));
            let Some((heading, cells)) = cells.split_first() else { continue };
            html += &format!(r#"<tr{}><th scope="row">{}</th>"#, link(heading), content(heading));
            cells.iter().for_each(|cell| push_body_cell(&mut html, cell));
            html += "</tr>";
        }
        html + "</tbody>"
    }

    fn column_heading(&self, column: usize) -> String {
        let cell = &self.head[column];
        let mut content = match cell {
            Cell::Empty => return "<td></td>".to_owned(),
            Cell::Item(item) => escape(&item.name).into_owned(),
            _ => content(cell),
        };
        let mut attributes = link(cell);
        if matches!(cell, Cell::Item(_)) || self.is_numeric(column) {
            attributes += r#" class="number""#;
        }
        if let Some(sorter) = self.sorters.iter().find(|sorter| sorter.column == column) {
            let (key, name) = (escape(&sorter.key), escape(cell.text()));
            content = format!(r#"<button type="button" data-action="{key}" title="Sort by {name}">{content}</button>"#);
            attributes += if sorter.is_active { r#" aria-sort="descending""# } else { "" };
        }
        format!(r#"<th scope="col"{attributes}>{content}</th>"#)
    }

    fn group(&self, Group { heading, note, .. }: &Group) -> String {
        let (link, columns, heading, note) = (link(heading), self.head.len(), content(heading), escape(note));
        format!(
            r#"<tr class="group"{link}><th colspan="{columns}"><div>{heading} <small>{note}</small></div></th></tr>"#
        )
    }

    /// For pasting into a word processor: rules above and below, as in APA style, and no colour.
    pub fn html_for_pasting(&self) -> String {
        let (rows, has_faded) = (self.flattened(), self.has_faded());
        let row = |(index, cells): (usize, &Vec<Cell>)| {
            let above = if index == 0 { "border-top:1px solid;" } else { "" };
            let below = if index == 0 || index + 1 == rows.len() { "border-bottom:1px solid;" } else { "" };
            let cell = |cell: &Cell| {
                let align = if cell.number().is_some() { "text-align:right;" } else { "" };
                let weight = if cell.heat().is_some() && has_faded { "font-weight:bold;" } else { "" };
                let text = escape(&cell.spreadsheet_text()).into_owned();
                format!(r#"<td style="padding:2px 8px;{above}{below}{align}{weight}">{text}</td>"#)
            };
            format!("<tr>{}</tr>", cells.iter().map(cell).collect::<String>())
        };
        let rows: String = rows.iter().enumerate().map(row).collect();
        format!(r#"<table style="border-collapse:collapse">{rows}</table>"#)
    }

    pub(super) fn has_faded(&self) -> bool {
        self.rows.iter().flatten().any(|cell| matches!(cell, Cell::Faded(_)))
    }

    fn is_numeric(&self, column: usize) -> bool {
        let aligned_right = |cell: &Cell| cell.number().is_some() && !matches!(cell, Cell::Bar(_));
        column > 0 && self.rows.iter().any(|row| row.get(column).is_some_and(aligned_right))
    }
}

/// The attribute by which the page knows what a row or a cell stands for.
fn link(cell: &Cell) -> String {
    match cell {
        Cell::Item(item) => format!(r#" data-item="{}""#, escape(&item.name)),
        Cell::Factor { link, .. } => format!(r#" data-factor="{link}""#),
        Cell::Tag(tag) => format!(r#" data-tag="{}""#, escape(tag)),
        _ => String::new(),
    }
}

fn push_body_cell(html: &mut String, cell: &Cell) {
    let value = cell.number().and_then(|number| number.value).unwrap_or_default();
    let sign = if value < 0.0 { "negative" } else { "positive" };
    // In steps, so that the browser has few different styles to compute.
    let size = || f32::from((value.abs().min(1.0) * 50.0).round() as u8) / 50.0;
    *html += "<td";
    match cell {
        Cell::Number(_) => *html += r#" class="number""#,
        Cell::Faded(_) => *html += r#" class="number faded""#,
        Cell::Heat(_) | Cell::Estimate(..) => {
            *html += &format!(r#" class="number heat {sign}" style="--size:{}""#, size());
        }
        Cell::Bar(_) => *html += &format!(r#" class="bar" style="--size:{}""#, size()),
        _ => *html += &link(cell),
    }
    html.extend([">", &content(cell), "</td>"]);
}

fn content(cell: &Cell) -> String {
    let text = escape(cell.text());
    match cell {
        Cell::Item(item) => {
            let reversed = if item.reversed { r#" <abbr title="Reverse-scored">(R)</abbr>"# } else { "" };
            let statement = escape(item.statement.as_deref().unwrap_or_default());
            let name = format!("<b>{text}{reversed}</b>");
            match item.statement.as_ref() == Some(&item.name) {
                true => format!(r#"<span class="item"><span title="{statement}">{name}</span></span>"#),
                false => format!(r#"<span class="item">{name} <span title="{statement}">{statement}</span></span>"#),
            }
        }
        Cell::Factor { colour, .. } => {
            format!(r#"<span class="factor" style="--colour:{colour}" title="{text}">{text}</span>"#)
        }
        Cell::Tag(_) => format!("<b>{text}</b>"),
        Cell::Estimate(_, interval) => format!("{text}<small>{}</small>", escape(interval)),
        Cell::Verdict(verdict, _) => format!(r#"<span class="verdict {}">{text}</span>"#, verdict.class()),
        Cell::Distribution(counts) => distribution(counts),
        Cell::Toggle { label, key, face } => {
            let (label, key, is_on, face) =
                (escape(label), escape(key), face.is_some(), escape(face.as_deref().unwrap_or("")));
            let state = format!(r#"role="checkbox" tabindex="-1" aria-checked="{is_on}" aria-label="{label}""#);
            format!(r#"<button type="button" class="toggle" {state} data-action="{key}">{face}</button>"#)
        }
        Cell::Action { label, key } => {
            format!(r#"<button type="button" class="small" data-action="{}">{}</button>"#, escape(key), escape(label))
        }
        _ => text.into_owned(),
    }
}

fn distribution(counts: &[usize]) -> String {
    let most = counts.iter().copied().max().unwrap_or(0).max(1) as f64;
    // A rare value still shows.
    let height = |count: usize| if count == 0 { 0.0 } else { (20.0 * count as f64 / most).max(1.0) };
    let bars: String =
        counts.iter().enumerate().map(|(x, &count)| format!("M{x} 20v-{:.1}h.85V20z", height(count))).collect();
    let (width, label) = (counts.len().max(1), counts.iter().map(usize::to_string).collect::<Vec<_>>().join(", "));
    let content = format!(r#"<title>Counts, low to high: {label}</title><path d="{bars}"/>"#);
    format!(r#"<svg class="distribution" viewBox="0 0 {width} 20" preserveAspectRatio="none">{content}</svg>"#)
}

#[test]
fn markup_in_a_name_stays_text() {
    let hostile = r#""><img src=x onerror=alert(1)>"#;
    let item = project::Item { name: hostile.into(), statement: Some(hostile.into()), ..Default::default() };
    let cells = vec![
        Cell::Item(item),
        hostile.into(),
        Cell::Action { label: hostile.into(), key: hostile.into() },
        Cell::Factor { label: hostile.into(), colour: "red", link: 0 },
        Cell::Tag(hostile.into()),
        Cell::Toggle { label: hostile.into(), key: hostile.into(), face: Some(hostile.into()) },
    ];
    let table = Table {
        groups: vec![Group { first_row: 0, heading: Cell::Tag(hostile.into()), note: hostile.into() }],
        sorters: vec![super::Sorter { column: 3, key: hostile.into(), is_active: true }],
        ..Table::new(cells.clone(), [cells])
    };
    for html in [table.html(hostile), table.html_for_pasting()] {
        assert!(html.contains("&quot;&gt;&lt;img") && !html.contains("<img"), "{html}");
    }
}
