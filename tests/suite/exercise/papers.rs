//! A whole paper: its cover, its points, its table of keys, and how it prints.

use std::process::Command;

use crate::browser;
use crate::cli::project::Project;
use crate::support::{finish, repository};

fn midterm(options: &str) -> Project {
    let project = Project::with(&[]);
    let mut jmem = project.command(&format!("exercise -o out {options}"));
    let ran = finish(jmem.arg(repository().join("examples/midterm")));
    assert_eq!(ran.status, 0, "{}", ran.stderr);
    project
}

#[test]
fn the_midterm_has_a_cover_points_and_one_table_of_keys() {
    let project = midterm("--variants 3 --blank-figures");
    let (worksheet, key) = (project.read("out/worksheet-2.md"), project.read("out/answers-2.md"));
    for part in [
        "# Midterm: Java memory (variant 2)\n\n25 points\n\nName: ",
        "You have 60 minutes",
        "## Exercise 10: Weak references (3 points)",
    ] {
        assert!(worksheet.contains(part), "{part} in {worksheet}");
    }
    for sheet in [&worksheet, &key] {
        let numbers =
            |after: &str| -> String { sheet.split(after).skip(1).map(|it| &it[..1]).collect() };
        assert_eq!([numbers("// figure "), numbers("![figure ")], ["12", "12"], "{sheet}");
    }
    let table = project.read("out/keys.csv");
    let rows: Vec<_> = table.split_terminator("\r\n").collect();
    assert_eq!(rows[0], "\u{feff}Variant,Q1.1,Q2.1,Q3.1,Q4.1,Q5.1,Q6.1,Q7.1,Q8.1,Q9.1,Q10.1");
    assert!(rows.len() == 4 && rows[1].starts_with("1,3,\"{11, 11}\","), "{table}");
    assert!(project.read("out/keys.md").contains("\n| 1 | 3 | \\{11, 11\\} | "));
}

#[test]
fn the_command_line_wins_and_an_exam_holds_no_answer() {
    let project = Project::with(&[(
        "a.jmem",
        "---\npaper: {title: Quiz, instructions: Think}\n---\nask \"?\" 6 * 7;",
    )]);
    project.run(0, "exercise a.jmem -o out --format html --title <Final> --exam");
    let page = project.read("out/worksheet.html");
    assert!(
        page.contains("&#60;Final&#62;</h1>")
            && page.contains("<p>Think</p>")
            && page.contains("Name: ")
    );
    assert!(!page.contains("data-key") && !page.contains("<script") && !page.contains("Quiz"));
}

#[test]
fn a_spreadsheet_takes_each_key_as_it_is() {
    let spec = "ask \"a\" \"=1+1\"; ask \"b\" -5; ask \"c\" \"say \\\"hi\\\", twice\"; ask \"d\" Long.MAX_VALUE; ask \"e\" \"@x\";
        ask \"f\" \"007\"; ask \"g\" \"3/4\";";
    let project = Project::with(&[("a.jmem", spec)]);
    project.run(0, "exercise a.jmem -o out");
    let row = "1,'=1+1,-5,\"say \"\"hi\"\", twice\",'9223372036854775807,'@x,'007,'3/4\r\n";
    assert!(project.read("out/keys.csv").ends_with(row));
}

/// Exercises of many lengths, so that page ends fall everywhere. Each has lines wider than a page.
fn long_paper(format: &str) -> Project {
    let project = Project::with(&[]);
    for (number, length) in [3, 70, 31, 38, 5, 44, 12].into_iter().enumerate() {
        let lines: String = (0..length).map(|it| format!("n += {it};\n")).collect();
        let (word, words) = ("w".repeat(130), "word + ".repeat(25));
        let spec = format!(
            "---\nstartup: none\nshow: [stacks, heap]\n---\nint n = 0;\n{lines}String word = \"{word}END\";\n\
             String all = {words}\"LAST\";\nsnapshot;\nask \"What is `n`?\" n;"
        );
        project.write(&format!("s/{number}.jmem"), spec);
    }
    project.run(0, &format!("exercise s -o out --blank-figures --format {format}"));
    project
}

#[track_caller]
fn check_print(project: &Project, pdf: &str) {
    let mut pdftotext = Command::new("pdftotext");
    // Only what lies within the margins.
    pdftotext.args(["-layout", "-x", "50", "-y", "0", "-W", "510", "-H", "900"]);
    let text = finish(pdftotext.arg(project.path(pdf)).arg("-")).stdout;
    let whole: String = text.split_whitespace().collect();
    assert_eq!(whole.matches("\"LAST\";").count(), 7, "{text}");
    assert_eq!(whole.matches(&format!("\"{}END\";", "w".repeat(130))).count(), 7, "{text}");
    let mut figures = Vec::new();
    for page in text.split('\u{c}') {
        for after_heading in page.split("Exercise ").skip(1) {
            assert!(after_heading.contains("class Main"), "a heading ends this page:\n{page}");
        }
        for after_caption in page.split(": fill it in").skip(1) {
            assert!(after_caption.to_lowercase().contains("old"), "a figure is split:\n{page}");
        }
        figures.extend(page.match_indices(": fill it in").map(|(at, _)| &page[at - 1..at]));
    }
    assert_eq!(figures.concat(), "1234567");
}

#[test]
#[ignore = "needs Chromium and pdftotext"]
fn a_page_prints_whole() {
    let project = long_paper("html");
    browser::print(&project.path("out/worksheet.html"), &project.path("out/worksheet.pdf"));
    check_print(&project, "out/worksheet.pdf");
}

#[test]
#[ignore = "needs pdfLaTeX and pdftotext"]
fn a_latex_document_prints_whole() {
    let project = long_paper("latex");
    super::formats::typeset(&project, "pdflatex", "worksheet");
    check_print(&project, "out/worksheet.pdf");
}

#[test]
#[ignore = "needs pdfLaTeX and pdftotext"]
fn the_midterm_and_its_keys_become_pdfs() {
    let project = midterm("--variants 2 --blank-figures --format latex");
    let typeset = |name| super::formats::typeset(&project, "pdflatex", name);
    assert_eq!(typeset("worksheets").matches("Exercise10:Weakreferences").count(), 2);
    assert_eq!(typeset("answers-2").matches("Answer:").count(), 10);
    assert!(typeset("keys").contains("{11,11}"));
}

#[test]
#[ignore = "needs Chromium"]
fn figures_are_legible_on_a_desk_and_on_a_phone() {
    let project = midterm("--format html");
    browser::check_figures_are_legible(&project.path("out/answers.html"));
}
