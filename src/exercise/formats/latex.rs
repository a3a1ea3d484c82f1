//! A LaTeX document in one file, with its figures in TikZ.

use super::{Sheet, letter};
use crate::exercise::{Exercise, Question, Response};
use crate::render::figure::Figure;
use crate::render::markup::prose;
use crate::render::markup::tex::{escape, spaced};
use crate::render::words::Language;

const PREAMBLE: &str = include_str!("../../../templates/exercise/preamble.tex");

pub(super) fn document(sheet: &Sheet) -> String {
    let mut body = format!("{{\\LARGE\\bfseries {}\\par}}\n", escape(&sheet.title()));
    for (heading, exercise) in sheet.exercises() {
        body += &format!("\n\\filbreak\\subsection*{{{}}}\n", sentence(&heading));
        body += &task(exercise);
        body += "\\begin{enumerate}\n";
        for question in &exercise.questions {
            let below = if sheet.is_key { solution(question, sheet.words) } else { room(question) };
            body +=
                &format!("\\item{{}} {}\\par\\nopagebreak\n{below}\n", sentence(&question.text));
        }
        body += "\\end{enumerate}\n";
        for picture in sheet.figures(exercise).iter().map(Figure::tikz) {
            body += &format!("\\begin{{drawing}}\n{picture}\\end{{drawing}}\n");
        }
    }
    // Looking for a font is slow, and most English papers need none.
    let fonts = if body.contains("\\wide{") { wide_fonts(sheet.words) } else { &[] };
    let fonts: Vec<_> = fonts.iter().map(|font| format!("\\trywide{{{font}}}")).collect();
    let preamble = PREAMBLE.replace("% FONTS", &fonts.join("\n  "));
    format!("% Compile with xelatex.\n{preamble}\n\\begin{{document}}\n{body}\\end{{document}}\n")
}

/// What Linux, macOS and Windows usually have.
fn wide_fonts(words: Language) -> &'static [&'static str] {
    match words {
        Language::TraditionalChinese => {
            &["Noto Serif CJK TC", "Noto Sans CJK TC", "Songti TC", "PMingLiU"]
        }
        _ => &["Noto Serif CJK SC", "Noto Sans CJK SC", "Songti SC", "SimSun"],
    }
}

fn task(exercise: &Exercise) -> String {
    let setting = exercise
        .setting
        .iter()
        .map(|line| format!("{{\\small\\parskip=0pt {}\\par}}\\nopagebreak\n", sentence(line)));
    let listings = exercise.listings.iter().map(|listing| {
        let name = listing.name.as_ref().map(|name| format!("{}\\nopagebreak\n", code(name)));
        name.unwrap_or_default() + &code_block(&listing.code)
    });
    setting.chain(listings).collect()
}

fn room(question: &Question) -> String {
    let choices = question.response.choices().into_iter().enumerate();
    match question.response {
        Response::Choice(_) | Response::Boolean => choices
            .map(|(at, it)| format!("\\choice{{{}}}{{{}}}", letter(at), escape(&it)))
            .collect(),
        Response::Number | Response::Line => "\\answerline".into(),
        Response::Lines | Response::Open => {
            "\\answerline".repeat(question.answer.lines().count().max(3) + 1)
        }
    }
}

fn solution(question: &Question, words: Language) -> String {
    let lead = format!("\\textbf{{{}}}", escape(&words.about(&words.solution(), "")));
    let mut written = match question.response {
        Response::Lines => format!("{lead}\n{}", code_block(&question.answer)),
        Response::Line => lead + &code(&question.answer),
        _ => lead + &sentence(&question.lettered_answer()),
    };
    if !question.reasons.is_empty() {
        let reasons: String =
            question.reasons.iter().map(|it| format!("\\item{{}} {}\n", sentence(it))).collect();
        written += &format!(
            "\n\\begin{{itemize}}\\small\\setlength\\itemsep{{0pt}}\n{reasons}\\end{{itemize}}"
        );
    }
    written
}

fn sentence(text: &str) -> String {
    prose(text, escape, code)
}

fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", spaced(text))
}

fn code_block(text: &str) -> String {
    let lines: String =
        text.lines().map(|line| format!("\\codeline{{{}}}\n", spaced(line))).collect();
    format!("\\begin{{code}}\n{lines}\\end{{code}}\n")
}
