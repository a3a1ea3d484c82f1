//! A page to print or to practise on, and the pieces that books and Moodle share with it.
//!
//! No piece has a line end in it, so each can stand in Markdown as one block of HTML.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Plates, Section, Sheet, Table, letter};
use crate::exercise::listing::Listing;
use crate::exercise::variants::{appearance, checksum};
use crate::exercise::{Exercise, Question, Response, Setting};
use crate::render::figure::Figure;
use crate::render::markup::{escape_html, html_sentence};
use crate::render::words::Language;

pub const STYLE: &str = include_str!("../../../templates/exercise/exercise.css");
pub const SCRIPT: &str = include_str!("../../../templates/exercise/marking.js");
const PAGE_STYLE: &str = include_str!("../../../templates/exercise/page.css");

#[derive(Template)]
#[template(path = "exercise/page.html")]
struct Page {
    language: &'static str,
    title: String,
    /// The rest is markup already.
    style: String,
    articles: Vec<String>,
    script: Option<&'static str>,
}

/// What a student does with a question.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    /// Answers it with a pen. The page holds no answer.
    Print,
    Practice,
}

/// Several sheets on one page are for the printer.
pub(super) fn page(sheets: &[Sheet]) -> String {
    let first = &sheets[0];
    let is_exam = first.cover.exam == Some(true) || sheets.len() > 1;
    let purpose = if is_exam || first.is_key { Use::Print } else { Use::Practice };
    // Sheets get mixed up, so each page says which variant it is from.
    let footers = sheets.iter().filter_map(|sheet| sheet.paper.variant).map(|number| {
        let name = first.words.variant(number);
        format!("#v{number} {{ page: v{number}; }} @page v{number} {{ @bottom-left {{ content: \"{name}\"; }} }}\n")
    });
    let page = Page {
        language: first.words.tag(),
        title: if sheets.len() > 1 { first.words.worksheet() } else { first.title() },
        style: footers.collect(),
        articles: sheets.iter().map(|sheet| article(sheet, purpose)).collect(),
        script: (purpose == Use::Practice).then_some(SCRIPT),
    };
    page.render().expect("writing to memory doesn't fail") + "\n"
}

fn article(sheet: &Sheet, purpose: Use) -> String {
    let words = sheet.words;
    let (title, points) = (html_sentence(&sheet.title()), points(Some(sheet.points())));
    let mut header = format!("<h1>{points}{title}</h1>");
    if !sheet.is_key {
        let blanks = words.student().map(|it| format!("<span>{}</span>", words.about(&it, "")));
        let class = if purpose == Use::Practice { " jmem-in-print" } else { "" };
        header += &format!("<p class=\"jmem-student{class}\">{}</p>", blanks.concat());
    }
    header.extend(sheet.instructions().iter().map(|it| format!("<p>{}</p>", html_sentence(it))));
    let sections = sheet.sections().map(|it| section(&it, sheet, purpose) + "\n");
    let id = sheet.paper.variant.map(|it| format!(" id=\"v{it}\"")).unwrap_or_default();
    format!("<article{id}><header>{header}</header>\n{}</article>", sections.collect::<String>())
}

fn section(section: &Section, sheet: &Sheet, purpose: Use) -> String {
    let (exercise, words) = (section.exercise, sheet.words);
    let asked = |it: &Question| points(section.points_of(it, words)) + &html_sentence(&it.text);
    let questions = match purpose {
        _ if sheet.is_key => {
            list(exercise, |_, it| format!("<p>{}</p>{}", asked(it), solution(it, words)))
        }
        Use::Print => list(exercise, |_, it| format!("<p>{}</p>{}", asked(it), room(it))),
        Use::Practice => form(exercise, asked, words),
    };
    format!(
        "<section class=\"jmem\"><div class=\"jmem-task\"><h2>{}{}</h2>{}{}{questions}</div>{}</section>",
        points(Some(section.points.clone())),
        html_sentence(&section.heading),
        setting(&exercise.setting),
        listings(section.listings, section.figures_before),
        figures(&section.plates),
    )
}

fn points(points: Option<String>) -> String {
    points.map(|it| format!("<span class=\"jmem-points\">{it}</span> ")).unwrap_or_default()
}

pub(super) fn table(table: &Table) -> String {
    let words = table.words;
    let heading = |(name, points): &(String, f64)| {
        format!("<th>{name}<br><small>{}</small></th>", words.points(*points))
    };
    let row = |(variant, cells): &(usize, Vec<String>)| {
        let cells: String =
            cells.iter().map(|it| format!("<td>{}</td>", escape_html(it))).collect();
        format!("<tr><th>{variant}</th>{cells}</tr>\n")
    };
    let article = format!(
        "<h1>{}</h1><table><thead><tr><th>{}</th>{}</tr></thead>\n<tbody>{}</tbody></table>",
        html_sentence(&table.title),
        words.variant_heading(),
        table.columns.iter().map(heading).collect::<String>(),
        table.rows.iter().map(row).collect::<String>(),
    );
    let style = "body { max-width: none; } @page { size: landscape; margin: 12mm; }".into();
    let (language, title) = (words.tag(), table.title.clone());
    let page = Page { language, title, style, articles: vec![article], script: None };
    page.render().expect("writing to memory doesn't fail") + "\n"
}

pub fn setting(setting: &Setting) -> String {
    let sentences = setting.sentences.iter().map(|line| html_sentence(line));
    // A line may break between flags, but not at a flag's own hyphen.
    let command = |words: &Vec<String>| {
        let words = words.iter().map(|word| format!("<span>{}</span>", escape_html(word)));
        format!("<code>{}</code>", words.collect::<Vec<_>>().join(" "))
    };
    let lines: Vec<_> = sentences.chain(setting.commands.iter().map(command)).collect();
    format!("<p class=\"jmem-setting\">{}</p>", lines.join("<br>"))
}

pub fn listings(listings: &[Listing], figures_before: usize) -> String {
    let one = |listing: &Listing| {
        let name =
            format!("<p class=\"jmem-file\"><code>{}</code></p>", escape_html(&listing.name));
        let name = if listings.len() > 1 { &*name } else { "" };
        name.to_owned() + &code_block(&listing.code(figures_before), "java")
    };
    listings.iter().map(one).collect()
}

pub fn code_block(code: &str, language: &str) -> String {
    format!("<pre><code class=\"language-{language}\">{}</code></pre>", escape_html(code))
}

/// Each is drawn for a page and for a phone, since a figure that shrinks can't be read.
pub fn figures(plates: &Plates) -> String {
    let svg = |figure: &Figure| figure.svg().replace('\n', "").replace("{{", "&#123;&#123;");
    let one = |(wide, narrow): (&Figure, Figure)| match narrow.width < wide.width {
        false => format!("<figure>{}</figure>", svg(wide)),
        true => format!(
            "<figure><div class=\"jmem-wide\">{}</div><div class=\"jmem-narrow\">{}</div></figure>",
            svg(wide),
            svg(&narrow)
        ),
    };
    plates.draw(Plates::PAGE).iter().zip(plates.draw(Plates::PHONE)).map(one).collect()
}

fn list(exercise: &Exercise, item: impl Fn(usize, &Question) -> String) -> String {
    let items =
        exercise.questions.iter().enumerate().map(|(at, it)| format!("<li>{}</li>", item(at, it)));
    format!("<ol class=\"jmem-list\">{}</ol>", items.collect::<String>())
}

/// An answer or a choice.
pub(super) fn answer(text: &str, response: &Response) -> String {
    match response.is_code() {
        true => format!("<code class=\"jmem-answer\">{}</code>", escape_html(text)),
        false => html_sentence(text),
    }
}

fn room(question: &Question) -> String {
    let choices = question.response.choices();
    let choice = |(at, it): (usize, &String)| {
        format!(
            "<span class=\"jmem-choice\"><b>{}</b> {}</span> ",
            letter(at),
            answer(it, &question.response)
        )
    };
    match &choices[..] {
        [] => "<div class=\"jmem-line\"></div>".repeat(question.lines_of_room()),
        _ => choices.iter().enumerate().map(choice).collect(),
    }
}

/// The questions, with a control for each answer. [`SCRIPT`] marks them.
pub fn form(exercise: &Exercise, asked: impl Fn(&Question) -> String, words: Language) -> String {
    let items = list(exercise, |index, question| {
        let text = escape_html(&question.text);
        // Only out of sight: a page that marks itself has to hold its answers.
        let (kind, key) = marking(question);
        let (key, reason) =
            (BASE64_STANDARD.encode(key), BASE64_STANDARD.encode(solution(question, words)));
        format!(
            "<fieldset data-kind=\"{kind}\" data-key=\"{key}\" data-text=\"{text}\" data-points=\"{}\">\
             <legend>{}</legend>{} <span class=\"jmem-mark\" role=\"status\"></span>\
             <details hidden data-reason=\"{reason}\"><summary>{}</summary><div></div></details></fieldset>",
            question.points,
            asked(question),
            control(index, question),
            words.show_reason(),
        )
    });
    format!(
        "<form class=\"jmem-questions\" data-id=\"{:x}\" data-right=\"{}\" data-wrong=\"{}\" \
         data-case=\"{}\" data-empty=\"{}\" autocomplete=\"off\">{items}\
         <button>{}</button> <output></output></form>",
        checksum(&appearance(exercise)),
        words.marked_right(),
        words.marked_wrong(),
        words.marked_case(),
        words.marked_empty(),
        words.check_answers(),
    )
}

/// How the script compares, and what with.
fn marking(question: &Question) -> (&'static str, String) {
    let kind = match question.response {
        Response::Rounded { value, tolerance } => {
            return ("rounded", format!("{value:e} {tolerance:e}"));
        }
        Response::Choice { .. } | Response::Boolean => "choice",
        Response::Exact => "number",
        Response::Elements => "elements",
        Response::Line | Response::Lines => "text",
        Response::Open => "open",
    };
    (kind, question.answer.clone())
}

fn control(index: usize, question: &Question) -> String {
    let named = format!(
        "name=\"q{index}\" aria-label=\"{}\" spellcheck=\"false\" autocapitalize=\"off\"",
        escape_html(&question.text)
    );
    let radio = |(at, choice): (usize, String)| {
        format!(
            "<label class=\"jmem-choice\"><input type=\"radio\" name=\"q{index}\" value=\"{}\"> <b>{}</b> {}</label> ",
            escape_html(&choice),
            letter(at),
            answer(&choice, &question.response),
        )
    };
    match question.response {
        Response::Choice { .. } | Response::Boolean => {
            question.response.choices().into_iter().enumerate().map(radio).collect()
        }
        Response::Exact | Response::Rounded { .. } => format!("<input {named}>"),
        Response::Elements | Response::Line => format!("<input {named} size=\"40\">"),
        Response::Lines | Response::Open => {
            format!("<textarea {named} rows=\"{}\"></textarea>", question.lines_of_room())
        }
    }
}

/// The questions with their answers and reasons.
pub fn solutions(exercise: &Exercise, words: Language) -> String {
    list(exercise, |_, it| format!("<p>{}</p>{}", html_sentence(&it.text), solution(it, words)))
}

pub(super) fn solution(question: &Question, words: Language) -> String {
    let shown = answer(&question.answer, &question.response);
    let shown = question.letter().map_or(shown.clone(), |it| words.aside(&it.to_string(), &shown));
    let lead = words.about(&format!("<strong>{}</strong>", words.solution()), &shown);
    let reasons: String =
        question.reasons.iter().map(|it| format!("<li>{}</li>", html_sentence(it))).collect();
    if reasons.is_empty() {
        format!("<p>{lead}</p>")
    } else {
        format!("<p>{lead}</p><ul>{reasons}</ul>")
    }
}
