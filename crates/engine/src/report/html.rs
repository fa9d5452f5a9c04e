//! Building blocks for a document in one file, with no script and no outside resource.

use html_escape::encode_quoted_attribute as escaped;

use crate::figure::Figure;

/// Markup. Text can enter it only by being escaped.
#[derive(Clone, Debug, Default)]
pub struct Html(String);

impl<T: AsRef<str>> From<T> for Html {
    fn from(text: T) -> Self {
        let unprintable = |letter: char| letter.is_control() && letter != '\n';
        Self(escaped(&text.as_ref().replace(unprintable, " ")).into_owned())
    }
}

impl FromIterator<Self> for Html {
    fn from_iter<I: IntoIterator<Item = Self>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

impl Html {
    /// `tag` is a name, and perhaps attributes.
    pub fn within(self, tag: &'static str) -> Self {
        let name = tag.split(' ').next().unwrap_or(tag);
        Self(format!("<{tag}>{}</{name}>", self.0))
    }

    pub fn and(self, more: impl Into<Self>) -> Self {
        Self(self.0 + &more.into().0)
    }

    pub fn with_small_print(self, lines: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        self.and(lines.into_iter().map(|line| Self::from(line).within("small")).collect::<Self>())
    }

    pub fn doi(doi: &str) -> Self {
        Self(format!(r#"<a href="https://doi.org/{0}">doi:{0}</a>"#, escaped(doi)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Text,
    Number,
}

/// Tables and figures are numbered as they are added.
pub struct Document {
    title: Html,
    body: String,
    tables: usize,
    figures: usize,
}

impl Document {
    pub fn new(title: &str) -> Self {
        let title = Html::from(title);
        Self { body: title.clone().within("h1").0, title, tables: 0, figures: 0 }
    }

    pub fn add(&mut self, tag: &'static str, content: impl Into<Html>) {
        self.body += &content.into().within(tag).0;
        self.body.push('\n');
    }

    pub fn table(
        &mut self,
        caption: &str,
        columns: &[(&str, Align)],
        rows: impl IntoIterator<Item = Vec<Html>>,
    ) {
        self.tables += 1;
        let heading = |&(words, align): &(&str, Align)| {
            Html::from(words).within(if align == Align::Number {
                r#"th class="number""#
            } else {
                "th"
            })
        };
        let cell = |(cell, column): (Html, &(&str, Align))| {
            cell.within(if column.1 == Align::Number { r#"td class="number""# } else { "td" })
        };
        let row =
            |row: Vec<Html>| row.into_iter().zip(columns).map(cell).collect::<Html>().within("tr");
        let label = Html::from(format!("Table {}. ", self.tables)).within("strong");
        let table = (label.and(caption).within("caption"))
            .and(columns.iter().map(heading).collect::<Html>().within("tr").within("thead"))
            .and(rows.into_iter().map(row).collect::<Html>().within("tbody"));
        self.add(r#"div class="scrolls" tabindex="0""#, table.within("table"));
    }

    pub fn figure(&mut self, Figure { title, caption, svg }: Figure) {
        self.figures += 1;
        let label = Html::from(format!("Figure {}. {title}. ", self.figures)).within("strong");
        // A figure escapes its own text.
        self.add("figure", Html(svg).and(label.and(caption).within("figcaption")));
    }

    pub fn finish(self) -> String {
        let (Html(title), body, style) = (self.title, self.body, include_str!("style.css"));
        format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"/>
<title>{title}</title>
<style>{style}</style>
</head>
<body><main>
{body}</main></body>
</html>
"#
        )
    }
}
