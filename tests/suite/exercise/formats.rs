//! Each format, read by a program that knows it.

use std::process::Command;

use pulldown_cmark::{Event, Options, Parser};

use crate::browser::drive;
use crate::cli::project::Project;
use crate::support::{finish, repository};

const HOSTILE: &str = r"</script> & 5% \end{code} {{x}} ]]> *a* $b$ [c](d) #~^_ --<<";

/// The hostile text is a title, a question, a label, a string in the code and an answer.
fn made(options: &str) -> Project {
    let literal = format!("{HOSTILE:?}");
    let spec = format!(
        "---\ntitle: '{HOSTILE}'\nstartup: none\n---\nString s = {literal};\nsnapshot {literal};\n\
         ask {literal} s;\nask \"Where?\" area(s);\nask \"Null?\" s == null;\nask \"Bytes?\" 1024;"
    );
    let lines = "System.out.println(\"a  \\n  b 堆\");";
    let project = Project::with(&[("s/a.jmem", &spec), ("s/b.jmem", lines)]);
    project.run(0, &format!("exercise s -o out --blank-figures {options}"));
    project
}

#[test]
fn markdown_keeps_text_as_text() {
    let key = made("--format md").read("out/answers.md");
    let mut text = String::new();
    for event in Parser::new_ext(&key, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(part) | Event::Code(part) => text += &part,
            Event::Start(_) | Event::End(_) => {}
            other => panic!("{other:?} in {key}"),
        }
    }
    // The title, the question, the answer, and the figure's description.
    assert!(text.matches(HOSTILE).count() >= 4, "{text}");
}

#[test]
fn moodle_gets_the_fitting_type_of_question() {
    let quiz = made("--format moodle").read("out/questions.xml");
    let kinds = quiz.split("<question type=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let wanted = ["category", "shortanswer", "multichoice", "truefalse", "numerical", "essay"];
    assert_eq!(Vec::from_iter(kinds), wanted);
    assert!(!quiz.contains("]]>") && !quiz.contains("</script>") && quiz.contains(r"\*a\*"));
}

#[test]
#[ignore = "needs Chromium"]
fn moodle_xml_is_well_formed_and_holds_html() {
    let project = made("--format moodle");
    project.write("blank.html", "<html><head></head><body></body></html>");
    let script = format!(
        "const parse = (text, type) => new DOMParser().parseFromString(text, type);
        const quiz = parse(new TextDecoder().decode(new Uint8Array({:?})), 'text/xml');
        const right = [...quiz.querySelectorAll('answer[fraction=\"100\"] > text')].map((it) => it.textContent);
        const asked = parse(quiz.querySelector('questiontext text').textContent, 'text/html');
        const figure = parse(atob(quiz.querySelector('file').textContent), 'image/svg+xml');
        return [quiz.querySelector('parsererror'), figure.querySelector('parsererror'), right.slice(1),
            asked.querySelector('pre + p').textContent].join('|');",
        project.read("out/questions.xml").as_bytes()
    );
    let told = drive(&project.path("blank.html"), &script);
    assert_eq!(told, format!("||eden,false,1024|question 1: {HOSTILE}"));
}

#[test]
#[ignore = "needs Chromium"]
fn the_page_marks_itself() {
    let project = made("--format html");
    assert!(!project.read("out/worksheet.html").contains("Answer"));
    let script = "const [first, second] = document.forms;
        const check = (form, ...answers) => {
            answers.forEach((answer, index) => { form.elements[`q${index}`].value = answer; });
            form.querySelector('button').click();
            const marks = [...form.querySelectorAll('.jmem-mark')].map((it) => it.textContent[0]);
            return marks.join('') + form.querySelector('output').value;
        };
        const text = document.querySelector('legend').textContent;
        return [text, check(first), check(first, ` ${text} `, 'eden', 'false', '1,024.0'),
            check(first, text.toUpperCase(), 'old', 'true', '１０２４'),
            check(second, 'a\\n  b 堆\\n'), check(second, 'a b 堆')].join('|');";
    let told = drive(&project.path("out/worksheet.html"), script);
    assert_eq!(told, format!("{HOSTILE}|✗✗✗✗0 / 4|✓✓✓✓4 / 4|✗✗✗✓1 / 4|✓1 / 1|✗0 / 1"));
}

/// The text of a document's PDF, without its spaces.
fn typeset(project: &Project, engine: &str, name: &str) -> String {
    let mut latex = Command::new(engine);
    latex.args(["-interaction=nonstopmode", "-halt-on-error", name]);
    let ran = finish(latex.current_dir(project.path("out")));
    let log = project.read(&format!("out/{name}.log"));
    assert!(ran.status == 0 && !log.contains("Missing character"), "{}", ran.stdout);
    let pdf = project.path(&format!("out/{name}.pdf"));
    finish(Command::new("pdftotext").arg("-raw").arg(pdf).arg("-"))
        .stdout
        .split_whitespace()
        .collect()
}

#[test]
#[ignore = "needs XeLaTeX, a CJK font and pdftotext"]
fn latex_keeps_text_as_text_in_chinese_too() {
    let project = made("--format md");
    project.write("s/c.jmem", "System.out.println(\"😀\");");
    project.run(0, "exercise s -o out --format latex --lang zh-CN");
    let text = typeset(&project, "xelatex", "answers");
    assert!(text.contains("[U+1F600]"), "{text}");
    let hostile: String = HOSTILE.split_whitespace().collect();
    assert!(text.matches(&hostile).count() >= 4 && text.contains("参考答案"), "{text}");
}

#[test]
#[ignore = "needs pdfLaTeX and pdftotext"]
fn the_example_books_worksheet_becomes_a_pdf() {
    let project = Project::with(&[]);
    let mut jmem = project.command("exercise --format latex --blank-figures -o out");
    assert_eq!(finish(jmem.arg(repository().join("examples/book/specs"))).status, 0);
    assert!(typeset(&project, "pdflatex", "worksheet").contains("Exercise14:Asmallobject"));
}
