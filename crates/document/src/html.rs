//! A document as HTML, styled by `paper.css`. Every piece of text passes through `escaped`.

use crate::{Block, Caption, Cell, Document, Emphasis, Panel, Run, TEXT_WIDTH, Table, printable};

/// A longer table has several bodies, of which a screen lays out only those in view.
const CELLS_IN_A_BODY: usize = 300;

/// Safe as the content or a quoted attribute of an HTML or XML element.
pub fn escaped(text: &str) -> String {
    html_escape::encode_quoted_attribute(&printable(text)).into_owned()
}

impl Document {
    /// A file that needs nothing else. `pictures` has a `data:` address for each figure.
    pub fn html_file(&self, pictures: &[String]) -> String {
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" \
             content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{}</title>\n<style>\n{}</style>\n<main class=\"paper\">\n{}</main>\n</html>\n",
            escaped(&self.title),
            include_str!("paper.css"),
            self.html(pictures)
        )
    }

    /// The content of an element of class `paper`.
    pub fn html(&self, pictures: &[String]) -> String {
        let mut pictures = pictures.iter();
        let mut html = format!("<h1>{}</h1>\n", escaped(&self.title));
        for block in &self.blocks {
            html += &match block {
                Block::Heading(text) => format!("<h2>{}</h2>", escaped(text)),
                Block::Subheading(text) => format!("<h3>{}</h3>", escaped(text)),
                Block::Paragraph(text) => format!("<p>{}</p>", runs(text)),
                Block::Reference(text) => format!(r#"<p class="reference">{}</p>"#, runs(text)),
                Block::Code(text) => format!("<pre>{}</pre>", text.lines().map(escaped).collect::<Vec<_>>().join("\n")),
                Block::Table(table) => {
                    let panels: String = table.panels().iter().map(|each| panel(table, each)).collect();
                    format!(r#"<div class="exhibit">{panels}{}</div>"#, note(&table.caption))
                }
                Block::Figure(figure) => {
                    let (Caption { label, title, .. }, [width, height]) = (&figure.caption, figure.size);
                    let source = pictures.next().map(|source| escaped(source)).unwrap_or_default();
                    let size = format!("width:{width:.0}pt;aspect-ratio:{width:.0}/{height:.0}");
                    let image = format!(r#"<img src="{source}" alt="{}" style="{size}">"#, escaped(title));
                    let (caption, note) = (caption(label, title), note(&figure.caption));
                    format!(r#"<figure class="exhibit"><figcaption>{caption}</figcaption>{image}{note}</figure>"#)
                }
            };
            html.push('\n');
        }
        html
    }
}

fn run(Run { text, emphasis }: &Run) -> String {
    match emphasis {
        Emphasis::None => escaped(text),
        Emphasis::Italic => format!("<i>{}</i>", escaped(text)),
        Emphasis::Bold => format!("<b>{}</b>", escaped(text)),
    }
}

fn runs(text: &[Run]) -> String {
    text.iter().map(run).collect()
}

fn caption(label: &str, title: &str) -> String {
    format!("<b>{}</b> <i>{}</i>", escaped(label), escaped(title))
}

fn note(caption: &Caption) -> String {
    if caption.note.is_empty() { String::new() } else { format!(r#"<p class="note">{}</p>"#, runs(&caption.note)) }
}

fn panel(table: &Table, Panel { label, columns, first_row }: &Panel) -> String {
    let row = |cells: &[Cell], is_head: bool| {
        let mut html = String::from("<tr>");
        for column in columns {
            let cell = &cells[column.index].run;
            let (tag, scope) = match (is_head, column.index) {
                _ if cell.text.is_empty() => ("td", ""),
                (true, _) => ("th", r#" scope="col""#),
                (false, 0) => ("th", r#" scope="row""#),
                _ => ("td", ""),
            };
            let class = if column.is_numeric { r#" class="numeric""# } else { "" };
            html.extend(["<", tag, scope, class, ">", &run(cell), "</", tag, ">"]);
        }
        html + "</tr>\n"
    };
    let widths = columns.iter().map(|column| format!("{:.2}%", 100.0 * column.width / TEXT_WIDTH)).collect::<Vec<_>>();
    let is_long = table.rows.len() * table.head.len() > CELLS_IN_A_BODY;
    let long = if is_long { format!(r#" class="long" style="--columns:{}""#, widths.join(" ")) } else { String::new() };
    let mut html = format!("<table{long}><caption>{}</caption>", caption(label, &table.caption.title));
    html.extend(widths.iter().map(|width| format!(r#"<col style="width:{width}">"#)));
    html.extend(["<thead>", &row(&table.head, true), "</thead>"]);
    for rows in table.rows[*first_row..].chunks(CELLS_IN_A_BODY.div_ceil(columns.len())) {
        html += &format!(r#"<tbody style="--rows:{}">"#, rows.len());
        html.extend(rows.iter().map(|cells| row(cells, false)));
        html += "</tbody>";
    }
    html + "</table>"
}
