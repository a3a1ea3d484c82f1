//! A page that marks itself, and the pieces that books and Moodle share with it.
//!
//! No piece has a line end in it, so each can stand in Markdown as one block of HTML.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::Sheet;
use crate::exercise::listing::Listing;
use crate::exercise::{Exercise, Question, Response};
use crate::render::figure::Figure;
use crate::render::markup::{escape_html, html_sentence};
use crate::render::words::Language;

pub const STYLE: &str = include_str!("../../../templates/exercise/exercise.css");
pub const SCRIPT: &str = include_str!("../../../templates/exercise/marking.js");

#[derive(Template)]
#[template(path = "exercise/page.html")]
struct Page {
    language: &'static str,
    title: String,
    /// The rest is markup already.
    sections: Vec<String>,
    script: Option<&'static str>,
}

pub(super) fn page(sheet: &Sheet) -> String {
    let section = |(heading, exercise): (String, &Exercise)| {
        let questions = if sheet.is_key {
            solutions(exercise, sheet.words)
        } else {
            form(exercise, sheet.words)
        };
        let (task, figures) = (task(exercise), figures(&sheet.figures(exercise)));
        format!("<h2>{}</h2>{task}{questions}{figures}", html_sentence(&heading))
    };
    let sections = sheet.exercises().map(section).collect();
    let script = (!sheet.is_key).then_some(SCRIPT);
    let page = Page { language: sheet.words.tag(), title: sheet.title(), sections, script };
    page.render().expect("writing to memory doesn't fail") + "\n"
}

/// The JVM and the code.
pub fn task(exercise: &Exercise) -> String {
    setting(&exercise.setting) + &listings(&exercise.listings)
}

pub fn setting(lines: &[String]) -> String {
    let lines: Vec<_> = lines.iter().map(|line| html_sentence(line)).collect();
    format!("<p class=\"jmem-setting\">{}</p>", lines.join("<br>"))
}

pub fn listings(listings: &[Listing]) -> String {
    let one = |listing: &Listing| {
        let name =
            listing.name.as_ref().map(|name| format!("<p><code>{}</code></p>", escape_html(name)));
        name.unwrap_or_default() + &code_block(&listing.code, "java")
    };
    listings.iter().map(one).collect()
}

pub fn code_block(code: &str, language: &str) -> String {
    format!("<pre><code class=\"language-{language}\">{}</code></pre>", escape_html(code))
}

pub fn figures(figures: &[Figure]) -> String {
    let one = |figure: &Figure| {
        let svg = figure.svg().replace('\n', "").replace("{{", "&#123;&#123;");
        format!("<figure>{svg}</figure>")
    };
    figures.iter().map(one).collect()
}

/// The questions, with a control for each answer. [`SCRIPT`] marks them.
pub fn form(exercise: &Exercise, words: Language) -> String {
    let items: String =
        exercise.questions.iter().enumerate().map(|(at, it)| control(at, it)).collect();
    let (right, wrong, check) = (words.marked_right(), words.marked_wrong(), words.check_answers());
    let can_mark = exercise.questions.iter().any(|question| question.response != Response::Open);
    let button = if can_mark {
        format!("<button>{check}</button> <output></output>")
    } else {
        String::new()
    };
    format!(
        "<form class=\"jmem-questions\" data-right=\"{right}\" data-wrong=\"{wrong}\" \
         autocomplete=\"off\"><ol>{items}</ol>{button}</form>"
    )
}

fn control(index: usize, question: &Question) -> String {
    let text = html_sentence(&question.text);
    let named = format!(
        "name=\"q{index}\" aria-label=\"{}\" spellcheck=\"false\"",
        escape_html(&question.text)
    );
    let radio = |choice: String| {
        format!(
            "<label><input type=\"radio\" name=\"q{index}\" value=\"{0}\"> {0}</label>",
            escape_html(&choice)
        )
    };
    let (kind, control) = match question.response {
        Response::Choice(_) | Response::Boolean => {
            ("text", question.response.choices().into_iter().map(radio).collect())
        }
        Response::Number => ("number", format!("<input {named}>")),
        Response::Line => ("text", format!("<input {named} size=\"40\" autocapitalize=\"off\">")),
        Response::Lines => {
            ("text", format!("<textarea {named} rows=\"6\" autocapitalize=\"off\"></textarea>"))
        }
        Response::Open => {
            return format!(
                "<li><fieldset><legend>{text}</legend><textarea {named} rows=\"4\"></textarea></fieldset></li>"
            );
        }
    };
    // Only out of sight: a page that marks itself has to hold its answers.
    let key = BASE64_STANDARD.encode(&question.answer);
    format!(
        "<li><fieldset data-kind=\"{kind}\" data-key=\"{key}\"><legend>{text}</legend>{control} \
         <span class=\"jmem-mark\" role=\"status\"></span></fieldset></li>"
    )
}

/// The questions with their answers and reasons.
pub fn solutions(exercise: &Exercise, words: Language) -> String {
    let item = |it: &Question| {
        format!("<li><p>{}</p>{}</li>", html_sentence(&it.text), solution(it, words))
    };
    format!("<ol>{}</ol>", exercise.questions.iter().map(item).collect::<String>())
}

pub fn solution(question: &Question, words: Language) -> String {
    let lead = |answer: &str| {
        format!("<p>{}</p>", words.about(&format!("<strong>{}</strong>", words.solution()), answer))
    };
    let answer = match question.response {
        Response::Lines => lead("") + &code_block(&question.answer, "text"),
        Response::Line => lead(&format!("<code>{}</code>", escape_html(&question.answer))),
        _ => lead(&html_sentence(&question.answer)),
    };
    let reasons: String =
        question.reasons.iter().map(|it| format!("<li>{}</li>", html_sentence(it))).collect();
    if reasons.is_empty() { answer } else { format!("{answer}<ul>{reasons}</ul>") }
}
