//! What is shown of a spec, as HTML or as plain Markdown.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::show::Part;
use crate::exercise::Exercise;
use crate::exercise::formats::{File, Plates, html, markdown};
use crate::render::markup::{escape_html, html_sentence};
use crate::render::words::Language;

const IN_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// One line, which Markdown takes as one block.
pub fn html(parts: &[Part], words: Language) -> String {
    let part = |part: &Part| match part {
        Part::Title(title) => format!("<p><strong>{}</strong></p>", html_sentence(title)),
        Part::Setting(setting) => html::setting(setting),
        Part::Listings(listings) => html::listings(listings, 0),
        Part::Link(link) => format!(
            "<p class=\"jmem-playground\"><a href=\"{}\">{}</a></p>",
            escape_html(link),
            words.open_in_playground()
        ),
        Part::Output(text) => html::code_block(text, "text"),
        Part::Figures(plates) => html::figures(plates),
        // The book's search skips scripts. Ours unfolds this one.
        Part::Questions(exercise) => format!(
            "{}<details><summary>{}</summary><script type=\"text/html\" class=\"jmem-folded\">{}{}</script></details>",
            html::form(exercise, |it| html_sentence(&it.text), words),
            words.show_answers(),
            html::solutions(exercise, words),
            html::figures(&plates_of(exercise, words)),
        ),
    };
    format!("<div class=\"jmem\">{}</div>", parts.iter().map(part).collect::<String>())
}

/// With a file for each figure, whose name in `folder` starts with `stem`.
pub fn plain(parts: &[Part], folder: &str, stem: &str, words: Language) -> (String, Vec<File>) {
    let mut files = Vec::new();
    let mut images = |plates: &Plates| {
        let image = |figure: crate::render::figure::Figure| {
            let name = format!("{stem}-{}.svg", files.len() + 1);
            let address = format!("{folder}/{}", utf8_percent_encode(&name, IN_PATH));
            files.push((name, figure.svg()));
            markdown::image(&figure, &address)
        };
        plates.draw(Plates::PAGE).into_iter().map(image).collect::<Vec<_>>()
    };
    let strong = |text: &str| vec![format!("**{}**", markdown::sentence(text))];
    let blocks = parts.iter().flat_map(|part| match part {
        Part::Title(title) => strong(title),
        Part::Setting(setting) => markdown::setting(setting),
        Part::Listings(listings) => markdown::listings(listings, 0),
        Part::Link(link) => vec![format!("[{}]({link})", words.open_in_playground())],
        Part::Output(text) => vec![markdown::code_block(text, "text")],
        Part::Figures(plates) => images(plates),
        Part::Questions(exercise) => [
            markdown::questions(exercise),
            strong(&words.answer_key()),
            markdown::solutions(exercise, words),
            images(&plates_of(exercise, words)),
        ]
        .concat(),
    });
    (blocks.collect::<Vec<_>>().join("\n\n"), files)
}

fn plates_of(exercise: &Exercise, words: Language) -> Plates {
    Plates::filled(&exercise.illustrations, 0, words)
}
