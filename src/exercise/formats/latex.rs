//! A LaTeX document in one file, with its figures in TikZ.

use unicode_width::UnicodeWidthStr;

use super::{Plates, Section, Sheet, Table, letter};
use crate::exercise::{Question, Response};
use crate::render::markup::prose;
use crate::render::markup::tex::{escape, spaced};
use crate::render::words::Language;

const PREAMBLE: &str = include_str!("../../../templates/exercise/preamble.tex");

/// A longer word of code may be broken anywhere, so that it can't run off the page.
const LONGEST_WORD: usize = 28;
/// The characters that fit across a table of keys, and the most that one column takes of them.
const TABLE_WIDTH: usize = 148;
const WIDEST_COLUMN: usize = LONGEST_WORD;

pub(super) fn document(sheets: &[Sheet]) -> String {
    let bodies: Vec<_> = sheets.iter().map(body).collect();
    whole(&bodies.join("\n\\nextsheet\n"), "", sheets[0].words)
}

fn whole(body: &str, setup: &str, words: Language) -> String {
    // Looking for a font is slow, and most English papers need none.
    let fonts = if body.contains("\\wide{") { wide_fonts(words) } else { &[] };
    let fonts: Vec<_> = fonts.iter().map(|font| format!("\\trywide{{{font}}}")).collect();
    let preamble = PREAMBLE.replace("% FONTS", &fonts.join("\n  "));
    format!(
        "% Made by jmem. Compile with xelatex.\n{preamble}{setup}\n\\begin{{document}}\n{body}\\end{{document}}\n"
    )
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

fn body(sheet: &Sheet) -> String {
    let words = sheet.words;
    let footer = sheet.paper.variant.map(|it| escape(&words.variant(it))).unwrap_or_default();
    let (title, points) = (sentence(&sheet.title()), escape(&sheet.points()));
    let mut body = format!("\\sheet{{{title}}}{{{points}}}{{{footer}}}\n");
    if !sheet.is_key {
        let [name, number] = words.student().map(|it| escape(&words.about(&it, "")));
        body += &format!("\\student{{{name}}}{{{number}}}\n");
    }
    body.extend(sheet.instructions().iter().map(|it| format!("\n{}\n", sentence(it))));
    for section in sheet.sections() {
        let (heading, points) = (sentence(&section.heading), escape(&section.points));
        body += &format!("\n\\begin{{exercise}}{{{heading}}}{{{points}}}\n{}", task(&section));
        for (number, question) in (1..).zip(&section.exercise.questions) {
            let points =
                section.points_of(question, words).map(|it| format!("\\points{{{}}}", escape(&it)));
            let below = if sheet.is_key { solution(question, words) } else { room(question) };
            let (text, points) = (sentence(&question.text), points.unwrap_or_default());
            body += &format!(
                "\\begin{{question}}{{{number}}}{{{text}{points}}}\n{below}\n\\end{{question}}\n"
            );
        }
        body += "\\end{exercise}\n";
        for figure in section.plates.draw(Plates::PAGE) {
            body += &format!("\\begin{{drawing}}\n{}\\end{{drawing}}\n", figure.tikz());
        }
    }
    body
}

fn task(section: &Section) -> String {
    let setting = &section.exercise.setting;
    let command = |words: &Vec<String>| {
        let unbroken = |word: &String| match word.len() > 2 * LONGEST_WORD {
            true => breakable(word),
            false => format!("\\mbox{{{}}}", spaced(word)),
        };
        format!("\\texttt{{{}}}", words.iter().map(unbroken).collect::<Vec<_>>().join("\\ "))
    };
    let lines =
        setting.sentences.iter().map(|it| sentence(it)).chain(setting.commands.iter().map(command));
    let listings = section.listings.iter().map(|listing| {
        let name = (section.listings.len() > 1)
            .then(|| format!("\\medskip\\setting{{{}}}\n", code(&listing.name)));
        name.unwrap_or_default() + &code_block(&listing.code(section.figures_before))
    });
    lines.map(|line| format!("\\setting{{{line}}}\n")).chain(listings).collect()
}

fn room(question: &Question) -> String {
    let choices = question.response.choices();
    let is_short = |choice: &String| choice.width() < LONGEST_WORD && !choice.contains('\n');
    let command = if choices.iter().all(is_short) { "choice" } else { "longchoice" };
    let choice = |(at, it): (usize, &String)| {
        format!("\\{command}{{{}}}{{{}}}", letter(at), answer(it, &question.response))
    };
    match &choices[..] {
        [] => "\\answerline".repeat(question.lines_of_room()),
        _ => choices.iter().enumerate().map(choice).collect(),
    }
}

/// An answer or a choice.
fn answer(text: &str, response: &Response) -> String {
    match response.is_code() {
        true => lines(text),
        false => sentence(text),
    }
}

fn lines(text: &str) -> String {
    text.lines()
        .map(|line| format!("\\mbox{{}}{}", code(line)))
        .collect::<Vec<_>>()
        .join("\\newline")
}

fn solution(question: &Question, words: Language) -> String {
    let lead = format!("\\textbf{{{}}}", escape(&words.about(&words.solution(), "")));
    let shown = answer(&question.answer, &question.response);
    let mut written = match (question.letter(), question.answer.contains('\n')) {
        (letter, true) => {
            format!("{lead}{}\n{}", String::from_iter(letter), code_block(&question.answer))
        }
        (Some(letter), _) => format!("{lead}{letter} ({shown})"),
        _ => lead + &shown,
    };
    written.extend(question.reasons.iter().map(|it| format!("\n\\reason{{{}}}", sentence(it))));
    written
}

/// Columns that don't fit across the page follow in a table of their own.
pub(super) fn table(table: &Table) -> String {
    let width = |column: usize| {
        let cells = table.rows.iter().flat_map(|(_, cells)| cells[column].lines());
        cells.map(|line| line.width()).max().unwrap_or_default().clamp(4, WIDEST_COLUMN)
    };
    let (mut parts, mut used) = (Vec::<Vec<_>>::new(), TABLE_WIDTH);
    for (column, width) in (0..table.columns.len()).map(|it| (it, width(it))) {
        used += width + 2;
        if used > TABLE_WIDTH {
            parts.push(Vec::new());
            used = width + 2;
        }
        parts.last_mut().into_iter().for_each(|part| part.push((column, width)));
    }
    let mut body = format!("{{\\Large\\bfseries {}\\par}}\\footnotesize\n", sentence(&table.title));
    for part in parts {
        let row = |first: String, cell: &dyn Fn(usize) -> String| {
            let cells: String =
                part.iter().map(|&(column, _)| format!(" & {}", cell(column))).collect();
            format!("{first}{cells} \\tabularnewline\n")
        };
        let widths: String = part.iter().map(|(_, width)| format!("K{{{width}}}|")).collect();
        body += &format!("\\begin{{longtable}}[l]{{|r|{widths}}}\\hline\n");
        body += &row(escape(&table.words.variant_heading()), &|it| {
            format!("\\textbf{{{}}}", table.columns[it].0)
        });
        body += &row(String::new(), &|it| format!("({})", table.columns[it].1));
        body += "\\hline\\endhead\n";
        for (variant, cells) in &table.rows {
            body += &(row(variant.to_string(), &|column| lines(&cells[column])) + "\\hline\n");
        }
        body += "\\end{longtable}\n";
    }
    let setup = "\\geometry{landscape,margin=12mm}\\usepackage{array,longtable}\\pagestyle{empty}\n\
                 \\setlength\\tabcolsep{4pt}\n\
                 \\newcolumntype{K}[1]{>{\\raggedright}p{\\dimexpr 4.75pt*#1+1pt\\relax}}";
    whole(&body, setup, table.words)
}

fn sentence(text: &str) -> String {
    prose(text, escape, code)
}

fn code(text: &str) -> String {
    format!("\\texttt{{{}}}", breakable(text))
}

fn code_block(text: &str) -> String {
    let line = |line: &str| {
        let code = line.trim_start_matches(' ');
        format!("\\codeline{{{}}}{{{}}}\n", (line.len() - code.len()).min(48), breakable(code))
    };
    format!("\\begin{{code}}\n{}\\end{{code}}\n", text.lines().map(line).collect::<String>())
}

fn breakable(code: &str) -> String {
    let word = |word: &str| match word.width() > LONGEST_WORD {
        true => {
            word.chars().map(|c| spaced(&c.to_string())).collect::<Vec<_>>().join("\\anywhere{}")
        }
        false => spaced(word),
    };
    code.split(' ').map(word).collect::<Vec<_>>().join("\\ ")
}
