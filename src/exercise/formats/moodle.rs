//! Moodle XML. A quiz draws single questions from a category, so each question has a category of
//! its own, with its variants in it.

use std::collections::BTreeMap;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexSet;

use super::{Plates, html};
use crate::exercise::{Exercise, Paper, Question, Response};
use crate::render::markup::{escape_html, html_sentence};
use crate::render::printable;
use crate::render::words::Language;
use crate::settings::Cover;

/// Moodle keeps 255 characters of a name.
const LONGEST_NAME: usize = 200;
/// The numerical type compares doubles, and widens each tolerance by 1e-14 of the answer, or of 1.
/// Up to here that stays far below the next whole number.
const LARGEST_NUMERICAL: f64 = 1e12;
const MARGIN: f64 = 1e-14;

#[derive(Template)]
#[template(path = "exercise/moodle.xml")]
struct Quiz {
    categories: Vec<(String, Vec<Item>)>,
}

/// Its texts are HTML, which the template escapes once more as XML.
struct Item {
    name: String,
    text: String,
    points: f64,
    marking: Marking,
    feedback: String,
    /// Each figure of the feedback by its name, in Base64.
    files: Vec<(String, String)>,
    /// For whoever marks an essay.
    solution: String,
}

struct Marking {
    kind: &'static str,
    /// Each with its share of the mark, in percent.
    answers: Vec<(String, u8)>,
    tolerance: f64,
}

pub(super) fn quiz(papers: &[Paper], cover: &Cover, words: Language) -> String {
    let paper = category_name(&printable(cover.title.as_deref().unwrap_or("jmem")));
    let count = papers.first().map_or(0, |paper| paper.exercises.len());
    let mut categories = BTreeMap::new();
    for outer in 0..count {
        // A spec with few variants repeats, and Moodle would draw its repeats more often.
        let mut seen = IndexSet::new();
        let variants =
            papers.iter().filter(|it| seen.insert(std::ptr::from_ref(it.exercises[outer])));
        for (variant, exercise) in variants.map(|paper| (paper.variant, paper.exercises[outer])) {
            for (inner, mut item) in items(exercise, words).into_iter().enumerate() {
                // Categories are listed by name.
                let number = format!("{:01$}.{2}", outer + 1, count.to_string().len(), inner + 1);
                let name = format!("{number} {}", exercise.title.as_deref().unwrap_or_default());
                let name = plain_name(name.trim_end());
                item.name =
                    variant.map_or(name.clone(), |it| words.aside(&name, &words.variant(it)));
                let category = || (format!("{paper}/{}", category_name(&name)), Vec::new());
                categories.entry((outer, inner)).or_insert_with(category).1.push(item);
            }
        }
    }
    let quiz = Quiz { categories: categories.into_values().collect() };
    quiz.render().expect("writing to memory doesn't fail") + "\n"
}

/// Moodle strips what looks like a tag from a name.
fn plain_name(name: &str) -> String {
    let kept: String = name.chars().filter(|&c| c != '`').take(LONGEST_NAME).collect();
    kept.replace('<', "‹").replace('>', "›")
}

/// In a path, a slash of a name is doubled, and kept apart from the slash beside the name.
fn category_name(name: &str) -> String {
    let name = plain_name(name).replace('/', "//");
    let pad = |is_needed: bool| if is_needed { " " } else { "" };
    format!("{}{name}{}", pad(name.starts_with('/')), pad(name.ends_with('/')))
}

/// Without their names.
fn items(exercise: &Exercise, words: Language) -> Vec<Item> {
    let (mut shown, mut files) = (String::new(), Vec::new());
    for figure in Plates::filled(&exercise.illustrations, 0, words).draw(Plates::PAGE) {
        let (name, caption) =
            (format!("figure-{}.svg", files.len() + 1), escape_html(&figure.title));
        shown += &format!(
            "<p style=\"overflow-x: auto\"><img src=\"@@PLUGINFILE@@/{name}\" alt=\"{caption}\"></p>"
        );
        files.push((name, BASE64_STANDARD.encode(figure.svg())));
    }
    let task = html::setting(&exercise.setting) + &html::listings(&exercise.listings, 0);
    let item = |(number, question): (usize, &Question)| {
        let solution = unfiltered(&html::solution(question, words));
        let mut asked = words.about(&words.question_number(number), &html_sentence(&question.text));
        if question.response == Response::Lines {
            asked = format!("{asked} {}", html_sentence(&words.lines_on_one_line()));
        }
        Item {
            name: String::new(),
            text: unfiltered(&format!("{task}<p>{asked}</p>")),
            points: question.points,
            marking: marking(question),
            feedback: format!("{solution}{shown}"),
            files: files.clone(),
            solution,
        }
    };
    (1..).zip(&exercise.questions).map(item).collect()
}

fn marking(question: &Question) -> Marking {
    let answer = &question.answer;
    let share = |choice: &String| if choice == answer { 100 } else { 0 };
    let choices = |show: &dyn Fn(&str) -> String| {
        question.response.choices().iter().map(|it| (show(it), share(it))).collect()
    };
    let numerical = |value: String, tolerance| Marking {
        kind: "numerical",
        answers: vec![(value, 100)],
        tolerance,
    };
    let (kind, answers) = match question.response {
        Response::Choice { .. } => {
            ("multichoice", choices(&|it| unfiltered(&html::answer(it, &question.response))))
        }
        Response::Boolean => ("truefalse", choices(&|it| it.into())),
        Response::Exact
            if answer.parse().is_ok_and(|it: i64| (it as f64).abs() < LARGEST_NUMERICAL) =>
        {
            return numerical(answer.clone(), 0.0);
        }
        Response::Rounded { value, tolerance }
            if tolerance > 100.0 * MARGIN * value.abs().max(1.0) =>
        {
            return numerical(format!("{value:?}"), tolerance);
        }
        Response::Open => ("essay", Vec::new()),
        // In a short answer, a bare `*` would match anything.
        _ => (
            "shortanswer",
            spellings(question).iter().map(|it| (it.replace('*', "\\*"), 100)).collect(),
        ),
    };
    Marking { kind, answers, tolerance: 0.0 }
}

/// Moodle compares a short answer letter for letter, so it is given each usual way to write one.
fn spellings(question: &Question) -> IndexSet<String> {
    let answer = question.answer.trim();
    let lines =
        || answer.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>();
    let others = match question.response {
        Response::Lines => vec![lines().join(" | "), lines().join("|")],
        Response::Exact if !answer.contains(['.', 'E']) => {
            vec![answer.into(), format!("{answer}L")]
        }
        Response::Exact | Response::Rounded { .. } => vec![answer.into(), answer.replace('E', "e")],
        Response::Elements => {
            let bare = answer.replace(['"', '\''], "");
            let bracketed = [answer, &bare].map(|it| {
                let square = it.replace('{', "[").replace('}', "]");
                [
                    it.into(),
                    square.replace('[', "{").replace(']', "}"),
                    square,
                    it[1..it.len() - 1].into(),
                ]
            });
            bracketed.concat()
        }
        _ => vec![answer.into(), format!("\"{answer}\""), format!("'{answer}'")],
    };
    let respaced = others.into_iter().flat_map(|it| {
        let single = it.split_whitespace().collect::<Vec<_>>().join(" ");
        [it, single.clone(), single.replace(", ", ",")]
    });
    respaced.filter(|it| !it.is_empty()).collect()
}

/// Keeps Moodle's filters from making links or mathematics of code.
fn unfiltered(markup: &str) -> String {
    let markup =
        markup.replace("<code class=\"jmem-answer\">", "<code style=\"white-space: pre-wrap\">");
    format!("<div class=\"mathjax_ignore tex2jax_ignore\"><nolink>{markup}</nolink></div>")
}
