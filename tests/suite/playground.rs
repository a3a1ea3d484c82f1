//! What the core answers the playground's page. `playground/test` drives the page itself.

use jmem::lesson::on_big_stack;
use serde_json::{Value, json};

fn ask(code: &str, more: Value) -> Result<Vec<u8>, String> {
    let mut question = json!({
        "name": "Main.jmem", "code": code, "language": "en", "sides": [{}], "width": 640, "memory": 1 << 28, "want": "result",
    });
    question.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    on_big_stack(|| jmem::playground::answer(question.to_string().as_bytes()))
}

fn result(code: &str, more: Value) -> Value {
    serde_json::from_slice(&ask(code, more).unwrap()).unwrap()
}

#[test]
fn a_problem_is_placed_in_the_units_of_javascript() {
    let answer = result("String s = \"😀好\"; int n = missing;", json!({}));
    assert_eq!([&answer["problems"][0]["from"], &answer["problems"][0]["to"]], [26, 33]);
    assert_eq!(answer["runs"], json!([]));
}

#[test]
fn two_sides_are_run_with_their_own_keys_and_compared() {
    let code = "---\njdk: [11, 17]\n---\nString s = new StringBuilder(\"a\").append(1).toString();
        System.out.println(s.intern() == s);\nSystem.err.println(Runtime.getRuntime().maxMemory() >> 20);";
    let answer = result(
        code,
        json!({"sides": [{"keys": {"jdk": 6}}, {"keys": {"jdk": 8}, "flags": " -Xmx20m "}]}),
    );
    let printed = |run: usize| &answer["runs"][run]["output"];
    assert_eq!(printed(0)[0], json!({"isError": false, "text": "false\n"}));
    assert_eq!(
        printed(1),
        &json!([{"isError": false, "text": "true\n"}, {"isError": true, "text": "19\n"}])
    );
    assert!(answer["comparison"].as_str().unwrap().contains("false"));
}

#[test]
fn a_failed_expectation_still_shows_the_figures() {
    let answer = result("int n = 1;\nsnapshot \"one\";\nexpect n == 2;", json!({}));
    assert_eq!(answer["runs"][0]["figures"][0]["caption"], "one");
    assert_eq!(answer["problems"].as_array().unwrap().len(), 1);
}

#[test]
fn wrong_choices_and_questions_are_refused_in_words() {
    for more in [json!({"sides": [{"keys": {"jdk": 99}}]}), json!({"sides": [{"flags": "-Xmz1"}]})]
    {
        assert_ne!(result("int n;", more)["diagnostics"], "");
    }
    assert!(
        ask("int n;", json!({"want": "stepper", "run": 3})).unwrap_err().contains("no such run")
    );
    assert!(ask("int n;", json!({"language": "xx"})).is_err());
}
