//! Makes plain code of edited text.

/// Stands where something was taken out, until it is known whether the line is left empty.
pub const HOLE: char = '\0';
/// Stands on both sides of a remark, until it is known whether code follows it on its line.
const REMARK: char = '\u{1}';

/// What becomes a comment. The text is printable.
pub fn remark(text: &str) -> String {
    format!("{REMARK}{text}{REMARK}")
}

/// Drops the lines that the edits have emptied, and makes comments of the remarks.
pub fn tidy(edited: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    let mut after_hole = false;
    for line in edited.lines() {
        let kept = comment(close_holes(&indented_with_spaces(line)).trim_end());
        let is_doubled = lines.last().is_none_or(|last| last.is_empty() && after_hole);
        if kept.is_empty() && (line.contains(HOLE) || is_doubled) {
            after_hole = true;
        } else {
            lines.pop_if(|last| last.is_empty() && after_hole && kept.trim() == "}");
            lines.push(kept);
            after_hole = false;
        }
    }
    lines.join("\n").trim_end().into()
}

/// A tab further along the line may be inside a literal, so it stays.
fn indented_with_spaces(line: &str) -> String {
    let code = line.trim_start_matches([' ', '\t']);
    line[..line.len() - code.len()].replace('\t', "    ") + code
}

/// Leaves one space for each hole, so that the words on its two sides never join.
fn close_holes(line: &str) -> String {
    let mut parts = line.split(HOLE);
    let mut closed = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if !closed.is_empty() && !closed.ends_with(' ') {
            closed.push(' ');
        }
        closed += part.strip_prefix(' ').unwrap_or(part);
    }
    closed
}

fn comment(line: &str) -> String {
    let parts: Vec<&str> = line.split(REMARK).collect();
    let written = parts.iter().enumerate().map(|(index, part)| match index % 2 {
        0 => (*part).to_owned(),
        _ if parts[index + 1..] == [""] => format!("// {part}"),
        _ => format!("/* {} */", part.replace("*/", "* /")),
    });
    written.collect()
}
