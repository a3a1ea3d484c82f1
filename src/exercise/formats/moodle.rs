//! Moodle XML: a category for each paper, and in it a question for each `ask`.

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};

use super::{figures, heading, html};
use crate::exercise::{Exercise, Paper, Question, Response};
use crate::render::markup::{escape_html, html_sentence};
use crate::render::words::Language;

/// Moodle keeps 255 characters of a question's name.
const LONGEST_NAME: usize = 200;

#[derive(Template)]
#[template(path = "exercise/moodle.xml")]
struct Quiz {
    categories: Vec<(String, Vec<Item>)>,
}

/// Its texts are HTML, which the template escapes once more as XML.
struct Item {
    kind: &'static str,
    name: String,
    text: String,
    feedback: String,
    /// Each figure of the feedback by its name, in Base64.
    files: Vec<(String, String)>,
    /// Each with its share of the mark, in percent.
    answers: Vec<(String, u8)>,
    /// For whoever marks an essay.
    solution: String,
}

pub(super) fn quiz(papers: &[Paper], words: Language) -> String {
    let category = |paper: &Paper| {
        let name = paper.variant.map_or("jmem".into(), |it| format!("jmem/{}", words.variant(it)));
        let items = (1..).zip(&paper.exercises).flat_map(|(number, it)| items(number, it, words));
        (name, items.collect())
    };
    let quiz = Quiz { categories: papers.iter().map(category).collect() };
    quiz.render().expect("writing to memory doesn't fail") + "\n"
}

fn items(number: usize, exercise: &Exercise, words: Language) -> Vec<Item> {
    let (mut shown, mut files) = (String::new(), Vec::new());
    for figure in figures(&exercise.illustrations, words) {
        let (name, caption) =
            (format!("figure-{}.svg", files.len() + 1), escape_html(&figure.title));
        shown += &format!(
            "<p><img src=\"@@PLUGINFILE@@/{name}\" alt=\"{caption}\" class=\"img-fluid\"></p>"
        );
        files.push((name, BASE64_STANDARD.encode(figure.svg())));
    }
    let heading: String = heading(number, exercise, words).chars().take(LONGEST_NAME).collect();
    let item = |(number, question): (usize, &Question)| {
        let (kind, answers) = marking(question);
        let (label, solution) = (words.question_number(number), html::solution(question, words));
        let asked = words.about(&label, &html_sentence(&question.text));
        Item {
            kind,
            // A name is plain text, from which Moodle strips what looks like a tag.
            name: words.aside(&heading, &label).replace('<', "‹").replace('>', "›"),
            text: unfiltered(&format!("{}<p>{asked}</p>", html::task(exercise))),
            feedback: unfiltered(&solution) + &shown,
            files: files.clone(),
            answers,
            solution: unfiltered(&solution),
        }
    };
    (1..).zip(&exercise.questions).map(item).collect()
}

fn marking(question: &Question) -> (&'static str, Vec<(String, u8)>) {
    let share =
        |choice: String| (escape_html(&choice), if choice == question.answer { 100 } else { 0 });
    let choices = question.response.choices().into_iter().map(share).collect();
    match question.response {
        Response::Choice(_) => ("multichoice", choices),
        Response::Boolean => ("truefalse", choices),
        Response::Number => ("numerical", vec![(question.answer.clone(), 100)]),
        // In a short answer, a bare `*` would match anything.
        Response::Line if !question.answer.trim().is_empty() => {
            ("shortanswer", vec![(question.answer.trim().replace('*', "\\*"), 100)])
        }
        Response::Line | Response::Lines | Response::Open => ("essay", Vec::new()),
    }
}

/// Keeps Moodle's filters from making links or mathematics of code.
fn unfiltered(markup: &str) -> String {
    format!("<div class=\"mathjax_ignore tex2jax_ignore\"><nolink>{markup}</nolink></div>")
}
