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

/// The text of each element of this name.
fn elements<'a>(xml: &'a str, name: &str) -> Vec<&'a str> {
    let opened = xml.split(&format!("<{name}")).skip(1).collect::<Vec<_>>();
    let contents = opened.into_iter().filter_map(|it| it.split(&format!("</{name}>")).next());
    contents.map(|it| it.split_once('>').unwrap().1).collect()
}

fn moodle(specs: &[(&str, &str)], options: &str) -> String {
    let project = Project::with(specs);
    project.run(0, format!("exercise s -o out --format moodle {options}").trim_end());
    project.read("out/questions.xml")
}

#[test]
fn moodle_gets_a_type_of_question_that_marks_it_rightly() {
    let marking = |code: &str| {
        let quiz = moodle(&[("s/a.jmem", code)], "");
        let kind = quiz.rsplit("<question type=\"").next().unwrap().split('"').next().unwrap();
        let right =
            quiz.split("<answer fraction=\"100\"").skip(1).map(|it| elements(it, "text")[0]);
        let parts = [kind].into_iter().chain(right).chain(elements(&quiz, "tolerance"));
        parts.collect::<Vec<_>>().join(" ; ").replace("&#34;", "\"").replace("&#39;", "'")
    };
    for (code, wanted) in [
        ("ask \"?\" 1024;", "numerical ; 1024 ; 0"),
        ("ask \"?\" 5.0 / 7;", "numerical ; 0.7142857142857143 ; 0.0005"),
        // Moodle's own margin would take in the neighbours of these.
        (
            "ask \"?\" Long.MAX_VALUE - 1;",
            "shortanswer ; 9223372036854775806 ; 9223372036854775806L",
        ),
        ("ask \"?\" 0.1 + 0.2, decimals: all;", "shortanswer ; 0.30000000000000004"),
        ("ask \"?\" 1e-20 / 3;", "shortanswer ; 3.33E-21 ; 3.33e-21"),
        ("ask \"?\" \"a*\";", r#"shortanswer ; a\* ; "a\*" ; 'a\*'"#),
        (
            "ask \"?\" new int[] {1, 2};",
            "shortanswer ; {1, 2} ; {1,2} ; [1, 2] ; [1,2] ; 1, 2 ; 1,2",
        ),
        ("ask \"?\" 1 > 2;", "truefalse ; false"),
        ("System.out.println(\"a \\nb\");", "shortanswer ; a | b ; a|b"),
        ("---\ncompiles: false\n---\nint a; a++;", "essay"),
    ] {
        assert_eq!(marking(code), wanted);
    }
    let quiz = made("--format moodle").read("out/questions.xml");
    assert!(!quiz.contains("]]>") && !quiz.contains("</script>"));
}

#[test]
fn moodle_has_a_category_of_variants_for_each_question() {
    let varied = "---\ntitle: Two\nparams: {n: 1..9}\npoints: 2\n---\nint m = n; ask \"a\" m; ask \"b\" -m, points: 0.5;";
    let quiz =
        moodle(&[("s/a.jmem", varied), ("s/b.jmem", "ask \"c\" 1;")], "--variants 3 --title I/O");
    let categories = quiz.split("<question type=\"category\">").skip(1);
    let told = categories.map(|it| {
        format!("{} {}", elements(it, "text")[0], elements(it, "defaultgrade").join(" "))
    });
    let wanted = [
        "$course$/top/I//O/1.1 Two 2 2 2",
        "$course$/top/I//O/1.2 Two 0.5 0.5 0.5",
        "$course$/top/I//O/2.1 1",
    ];
    assert_eq!(Vec::from_iter(told), wanted);
}

#[test]
#[ignore = "needs Chromium"]
fn moodle_xml_is_well_formed_and_holds_html() {
    let project = made("--format moodle");
    project.write("blank.html", "<html><head></head><body></body></html>");
    let script = format!(
        "const parse = (text, type) => new DOMParser().parseFromString(text, type);
        const quiz = parse(new TextDecoder().decode(new Uint8Array({:?})), 'text/xml');
        const right = [...quiz.querySelectorAll('question:not([type=shortanswer]) > [fraction=\"100\"] > text')]
            .map((it) => parse(it.textContent, 'text/html').body.textContent);
        const asked = parse(quiz.querySelector('questiontext text').textContent, 'text/html');
        const figure = parse(atob(quiz.querySelector('file').textContent), 'image/svg+xml');
        return [quiz.querySelector('parsererror'), figure.querySelector('parsererror'), right,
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
        const text = document.querySelector('fieldset').dataset.text;
        return [text, check(first), check(first, ` ${text} `, 'eden', 'false', '1,024.0'),
            check(first, text.toUpperCase(), 'old', 'true', '１０２４'),
            check(second, 'a\\n  b 堆\\n'), check(second, 'a b 堆')].join('|');";
    let told = drive(&project.path("out/worksheet.html"), script);
    assert_eq!(told, format!("{HOSTILE}|NNNN0 / 4|✓✓✓✓4 / 4|✗✗✗✓1 / 4|✓1 / 1|✗0 / 1"));
}

/// The text of a document's PDF, without its spaces.
pub fn typeset(project: &Project, engine: &str, name: &str) -> String {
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
