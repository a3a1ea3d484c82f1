//! The page that marks itself, in Chromium.

use crate::browser::drive;
use crate::cli::project::Project;

/// `fill` answers a question as a person would, `enter` presses that key there, and `marks` is
/// the start of each question's mark.
const HELPERS: &str = "const form = document.forms[0];
    const control = (index) => form.querySelector(`[name=q${index}]`);
    const fill = (index, text) => {
        form.elements[`q${index}`].value = text;
        control(index).dispatchEvent(new Event('input', {bubbles: true}));
    };
    const enter = (index) => control(index).dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', bubbles: true, cancelable: true}));
    const marks = () => [...form.querySelectorAll('.jmem-mark')].map((it) => it.textContent.slice(0, 5).trim() || '-');";

fn on_page(spec: &str, script: &str) -> String {
    let project = Project::with(&[("a.jmem", spec)]);
    project.run(0, "exercise a.jmem -o out --format html");
    drive(&project.path("out/worksheet.html"), &format!("{HELPERS}{script}"))
}

#[test]
#[ignore = "needs Chromium"]
fn an_answer_is_right_however_people_write_it() {
    let cases: [(&str, &[&str], &[&str]); 14] = [
        (
            "\"How many bytes?\" 16",
            &[
                "16",
                " 16 B",
                "16B",
                "16 bytes",
                "16 个字节",
                "１６",
                "16.0",
                "0x10",
                "128 bits",
                "16。",
            ],
            &["1 6", "16 KiB", "16 or 24", "16 bits", "160", "-16", "1,6", "16 thousand", "B"],
        ),
        (
            "\"A 1 KiB array has how many bytes?\" 1024",
            &["1 KiB", "1KB", "1k", "1,024", "1 024", "1_024", "1,024.0"],
            &["1", "1024 KiB", "1.024", "10 24"],
        ),
        (
            "\"How many KiB are 1536 bytes and as many again?\" 3",
            &["3", "3 KiB", "3072 bytes"],
            &["3 bytes", "3 MiB"],
        ),
        ("\"多少字节？\" 32", &["32 字节", "32位元組"], &["32 万"]),
        ("\"Frames?\" 4", &["4 frames", "4个栈帧", "+4"], &["4 5", "four?", "4.1"]),
        (
            "\"Long?\" 10000000000L",
            &["10000000000L", "1e10", "10,000,000,000", "10_000_000_000l"],
            &["10000000001"],
        ),
        (
            "\"Largest?\" Long.MAX_VALUE - 1",
            &["9223372036854775806"],
            &["9223372036854775807", "9.223372036854776E18"],
        ),
        (
            "\"Fraction?\" 5.0 / 7",
            &["0.714", ".714", "0,714", "0.7142857142857143", "0.714f"],
            &["0.71", "0.715", "0.713"],
        ),
        (
            "\"Exactly?\" 0.1 + 0.2, decimals: all",
            &["0.30000000000000004"],
            &["0.3", "0.30000000000000003"],
        ),
        (
            "\"Array?\" new int[] {1, -2}",
            &["{1, -2}", "[1,-2]", "1, -2", "1 -2", "｛1，-2｝"],
            &["{-2, 1}", "{1, 2}", "1"],
        ),
        (
            "\"Matrix?\" new String[][] {{\"a\"}, {\"b\"}}",
            &["[[a], [b]]", "{{\"a\"},{\"b\"}}"],
            &["{a, b}"],
        ),
        (
            "\"Text?\" \"Point(1, 2) 3 -4\"",
            &["Point(1,2) 3 -4", "\"Point(1, 2) 3 -4\"", "“Point( 1, 2 )  3  -4”"],
            &["Point(12) 3 -4", "Point(1, 2) 3-4"],
        ),
        ("\"Lines?\" \"1 2\\n3\"", &["1  2 \n\n3\n"], &["12\n3", "1 2 3"]),
        ("\"Empty?\" \"\"", &["\"\""], &["null"]),
    ];
    let spec: String = cases.iter().map(|(ask, ..)| format!("ask {ask};\n")).collect();
    let tries = serde_json::json!(cases.map(|(_, right, wrong)| [right, wrong]));
    let script = format!(
        "return {tries}.flatMap((kinds, index) => kinds.flatMap((texts, kind) => texts.filter((text) => {{
            fill(index, text);
            form.querySelector('button').click();
            return marks()[index][0] !== '✓✗'[kind];
        }}))).join(' | ');"
    );
    assert_eq!(on_page(&spec, &script), "", "these are marked wrongly");
}

#[test]
#[ignore = "needs Chromium"]
fn marks_follow_the_student_and_answers_survive_a_reload() {
    let spec = "int n = 2; n *= 3; ask \"n?\" n, points: 2; ask \"Word?\" \"Heap\"; ask \"So?\" true, points: 0.5;";
    let script = "const told = JSON.parse(sessionStorage.told ?? '[]');
        const reasons = () => [...form.querySelectorAll('details')].map((it) => it.hidden ? '-' : '+').join('');
        const tell = () => told.push(`${marks()} ${reasons()} ${form.querySelector('output').value}`.trim());
        if (told.length === 0) {
            fill(0, '5'); fill(1, 'heap'); enter(0); tell();
            fill(0, '6'); tell();
            form.querySelector('button').click(); tell();
            fill(2, 'true'); enter(2); tell();
            sessionStorage.told = JSON.stringify(told);
            location.reload();
            await new Promise(() => {});
        }
        told.push([0, 1, 2].map((index) => form.elements[`q${index}`].value).join());
        told.push(document.body.innerText.includes('becomes'));
        enter(0);
        form.querySelector('details').open = true;
        await new Promise((resolve) => setTimeout(resolve, 50));
        return [...told, form.querySelector('details li:last-child').textContent].join('\\n');";
    let wanted = [
        "✗ Not,-,- +--",
        "-,-,- +--",
        "✓ Rig,✗ Nea,No an ++- 2 / 3.5",
        "✓ Rig,✗ Nea,✓ Rig +++",
        "6,heap,true",
        "false",
        "n *= 3: n becomes 6",
    ];
    assert_eq!(on_page(spec, script), wanted.join("\n"));
}
