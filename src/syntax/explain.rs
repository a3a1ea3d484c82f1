//! Words for the grammar's `missing_` rules.
//!
//! Each message stands on javac's line: a missing closer or name on the line of the token before
//! it, anything else on the line of the token that was found in its place.

use super::nodes::{Node, Rule, is_keyword};
use super::scan;
use crate::diagnostic::{Diagnostic, Sources, Span};

/// A syntax error.
pub struct Missing {
    pub diagnostic: Diagnostic,
    /// Where a `;` surely mends it, so that parsing can go on to further errors.
    pub semicolon_fits_at: Option<usize>,
}

pub fn missing(node: Node, sources: &Sources) -> Missing {
    let hole = Hole::new(node, sources);
    let ends_line = hole.found.is_empty() || !hole.is_within_line();
    let starts_statement = hole.found == "}" || hole.found.bytes().all(scan::is_word_byte);
    let special = hole.unclosed_at_end().or_else(|| hole.misplaced_keyword());
    let mendable =
        node.rule() == Rule::missing_semicolon && special.is_none() && !hole.is_in(Rule::r#for);
    Missing {
        diagnostic: special.unwrap_or_else(|| hole.expected()),
        semicolon_fits_at: (mendable && ends_line && starts_statement && hole.hint().is_none())
            .then_some(hole.before.len()),
    }
}

/// How the directive that starts with `word` is written.
pub fn directive_form(word: &str) -> Option<String> {
    let form = match word {
        "snapshot" => "snapshot \"label\";",
        "expect" => "expect condition;",
        "thread" => "thread name { … }",
        "pause" => "pause;",
        "resume" => "resume name;",
        "gc" => "gc minor;` or `gc full;",
        "track" => "track name = value;",
        "ask" => "ask \"question\" answer;",
        _ => return None,
    };
    Some(format!("the directive is written `{form}`, and only in a `.jmem` file"))
}

/// The place where something is missing, and the tokens on each side.
struct Hole<'a> {
    node: Node<'a>,
    parent: Node<'a>,
    sources: &'a Sources,
    /// All the text before it, without the spaces at its end.
    before: &'a str,
    previous: &'a str,
    previous_span: Span,
    /// Empty at the end of the file.
    found: &'a str,
    found_span: Span,
    /// All the text after `found`.
    after: &'a str,
}

impl<'a> Hole<'a> {
    fn new(node: Node<'a>, sources: &'a Sources) -> Self {
        let translation = node.translation();
        let (text, start) = (translation.text(), node.range().start);
        let end = scan::token_end(text.as_bytes(), start);
        let before = text[..start].trim_ascii_end();
        let word_length = before.bytes().rev().take_while(|&it| scan::is_word_byte(it)).count();
        let previous = before.len().saturating_sub(word_length.max(1))..before.len();
        Self {
            node,
            parent: node.ancestors().next().unwrap_or(node),
            sources,
            before,
            previous: &text[previous.clone()],
            previous_span: translation.span(previous),
            found: &text[start..end],
            found_span: translation.span(start..end),
            after: text[end..].trim_ascii_start(),
        }
    }

    fn is_in(&self, rule: Rule) -> bool {
        self.parent.rule() == rule
    }

    fn is_within_line(&self) -> bool {
        self.sources.line(self.previous_span) == self.sources.line(self.found_span)
    }

    /// What is missing, and what to try when nothing more is known.
    fn wanted(&self) -> (&'static str, &'static str) {
        match self.node.rule() {
            Rule::missing_angle => ("`>`", "type parameters look like `<K, V extends Number>`"),
            Rule::missing_arguments => (
                "`(` or `[`",
                "an object is made with `new A()`, and an array with `new int[3]` or `new int[] {1, 2}`",
            ),
            Rule::missing_body => {
                ("`{` or `;`", "a method's body follows its parameters in braces")
            }
            Rule::missing_case => (
                "`case`, `default` or `}`",
                "each statement of a switch follows a label; after `->`, put several in braces",
            ),
            Rule::missing_close_brace => {
                ("`,` or `}`", "separate the elements with `,`, and end them with `}`")
            }
            Rule::missing_close_bracket => ("`]`", "close the `[`"),
            Rule::missing_close_paren
                if self.is_in(Rule::arguments) || self.is_in(Rule::parameters) =>
            {
                ("`,` or `)`", "separate the items with `,`, and end them with `)`")
            }
            Rule::missing_close_paren => ("`)`", "close the `(`"),
            Rule::missing_collection => ("`minor` or `full`", "write `gc minor;` or `gc full;`"),
            Rule::missing_colon if self.is_in(Rule::case) => {
                ("`:` or `->`", "write `case 1:` or `case 1 ->`")
            }
            Rule::missing_colon => ("`:`", "a choice is written `condition ? this : that`"),
            Rule::missing_components => {
                ("`(`", "a record lists its components, as in `record Point(int x, int y)`")
            }
            Rule::missing_constant => (
                "`,`, `;` or `}`",
                "an enum lists its constants first, and ends them with `;` if members follow",
            ),
            Rule::missing_expression => {
                ("an expression", "write a value here, such as a variable, a literal or a call")
            }
            Rule::missing_item => ("a declaration or a statement", "delete this, or complete it"),
            Rule::missing_member => {
                ("a field, a method or a class", "a member starts with its modifiers and its type")
            }
            Rule::missing_name => ("a name", "a name starts with a letter, `_` or `$`"),
            Rule::missing_open_brace => ("`{`", "the body must be in braces"),
            Rule::missing_open_paren => ("`(`", "this part must be in parentheses"),
            Rule::missing_parameter => {
                ("a parameter", "a parameter is a type and a name, as in `int size`")
            }
            Rule::missing_semicolon if self.is_in(Rule::r#for) => (
                "`;`",
                "a loop is written `for (start; condition; step)` or `for (Type name : values)`",
            ),
            Rule::missing_semicolon => ("`;`", "end each statement and declaration with `;`"),
            Rule::missing_type => ("a type", "write the name of a class here"),
            Rule::missing_while => ("`while`", "the loop is written `do { … } while (condition);`"),
            _ => ("a statement", "delete this, or complete it"),
        }
    }

    /// Whether javac reports the gap after the previous token, rather than the token it found.
    fn belongs_to_previous(&self) -> bool {
        self.found.is_empty()
            || !matches!(
                self.node.rule(),
                Rule::missing_arguments
                    | Rule::missing_case
                    | Rule::missing_constant
                    | Rule::missing_expression
                    | Rule::missing_item
                    | Rule::missing_member
                    | Rule::missing_parameter
                    | Rule::missing_statement
                    | Rule::missing_type
            )
    }

    fn expected(&self) -> Diagnostic {
        let (wanted, general_hint) = self.wanted();
        let found = match self.found.as_bytes().first() {
            None => "the end of the file".to_owned(),
            Some(b'"') => "a string".to_owned(),
            Some(_) => format!("`{:.40}`", self.found),
        };
        let message = format!("expected {wanted}, found {found}");
        let mut error =
            if self.belongs_to_previous() && (self.found.is_empty() || !self.is_within_line()) {
                Diagnostic::error(self.previous_span, message)
                    .label(format!("expected {wanted} after this"))
            } else {
                Diagnostic::error(self.found_span, message).label(format!("expected {wanted}"))
            };
        if let Some(opener) = self.opener() {
            error = error.related(opener, "opened here");
        }
        if self.may_follow_lost_brace() {
            error = self.blame_brace(error);
        }
        error.hint(self.hint().unwrap_or_else(|| general_hint.to_owned()))
    }

    /// The bracket that the missing one would close.
    fn opener(&self) -> Option<Span> {
        let closers =
            [Rule::missing_close_brace, Rule::missing_close_bracket, Rule::missing_close_paren];
        let length = self
            .parent
            .text()
            .find(['(', '[', '{'])
            .filter(|_| closers.contains(&self.node.rule()))?;
        let at = self.parent.range().start + length;
        Some(self.node.translation().span(at..at + 1)).filter(|&it| it != self.previous_span)
    }

    /// What to try, for the mistakes that can be told from their surroundings.
    fn hint(&self) -> Option<String> {
        let first_word = self.parent.text().split(|c: char| !c.is_alphanumeric()).next()?;
        let starts_statement =
            self.is_in(Rule::statement) && self.node.rule() == Rule::missing_semicolon;
        let after_word = self.parent.text()[first_word.len()..].starts_with(' ');
        let is_java_declaration = self.parent.text().contains('=') && first_word != "expect";
        if starts_statement
            && after_word
            && !is_java_declaration
            && let Some(form) = directive_form(first_word)
        {
            return Some(form);
        }
        if is_keyword(self.found)
            && self.after.starts_with(['=', ';', ',', ')'])
            && self.is_within_line()
        {
            let is_value = matches!(self.found, "this" | "null" | "true" | "false");
            if !is_value && matches!(self.node.rule(), Rule::missing_name | Rule::missing_semicolon)
            {
                return Some(format!("`{}` is a reserved word; choose another name", self.found));
            }
        }
        let in_member = self.is_in(Rule::member) || self.is_in(Rule::class_body);
        let hint = match (self.node.rule(), self.found) {
            (Rule::missing_semicolon, "(") if self.declares_method() => {
                "a method can't be declared inside another; check that the one above is closed"
            }
            (Rule::missing_semicolon | Rule::missing_name, "[") => {
                "the length belongs to the array, not the variable: `int[] a = new int[5];`"
            }
            (Rule::missing_semicolon, ")" | "]") => "nothing is open for this to close; delete it",
            (Rule::missing_name, "(" | "=" | "+" | "-") | (Rule::missing_parameter, _)
                if in_member || self.is_call() =>
            {
                "a statement can't stand in a class body; move it into a method"
            }
            (
                Rule::missing_member,
                "if" | "for" | "while" | "do" | "switch" | "try" | "return" | "throw" | "new",
            ) => "a statement can't stand in a class body; move it into a method",
            (Rule::missing_name, "<") => {
                "these type arguments are incomplete; they look like `<String, Integer>`"
            }
            (Rule::missing_name, "," | ")")
                if self.is_in(Rule::parameters) || self.is_in(Rule::catch) =>
            {
                "a parameter is a type and a name, as in `int size`"
            }
            (Rule::missing_expression, "{") => {
                "outside a declaration, an array is written `new int[] {1, 2}`"
            }
            (Rule::missing_expression, "," | ")") if self.previous == "," => "delete the extra `,`",
            (Rule::missing_expression, "int" | "long" | "double" | "boolean" | "char") => {
                "a type is not a value; a call passes only values, and a cast is written `(int) x`"
            }
            (_, ".") if self.after.starts_with('.') => {
                "if `...` stands for code that was left out, delete it"
            }
            _ => return None,
        };
        Some(hint.to_owned())
    }

    /// Whether the statement so far is a type and a name, with no value.
    fn declares_method(&self) -> bool {
        let last = self.parent.find(Rule::local_variables).and_then(|it| it.children().last());
        last.is_some_and(|declarator| declarator.text() == self.previous)
    }

    /// Whether what was taken for a constructor's parameters are the arguments of a call.
    fn is_call(&self) -> bool {
        let owner = self.node.ancestors().nth(1);
        self.previous == "(" && owner.is_some_and(|it| it.rule() == Rule::constructor)
    }

    /// A word that only makes sense as part of something that isn't there.
    fn misplaced_keyword(&self) -> Option<Diagnostic> {
        if !matches!(
            self.node.rule(),
            Rule::missing_statement | Rule::missing_item | Rule::missing_case
        ) {
            return None;
        }
        let (message, hint) = match self.found {
            "else" => (
                "this `else` has no `if`",
                "look for a `;` after the condition, or several statements without braces",
            ),
            "catch" | "finally" => {
                ("this has no `try`", "it must come straight after the block of a `try`")
            }
            "case" | "default" if !self.is_in(Rule::switch) => {
                ("this label is not directly inside a `switch`", "check the braces above it")
            }
            "import" | "package" => (
                "this line is out of place",
                "`package` comes first in a file, and imports stand outside all classes",
            ),
            "}" if self.node.rule() == Rule::missing_item => {
                ("this `}` has nothing to close", "delete it, or add the `{` that is missing above")
            }
            _ => return None,
        };
        Some(self.blame_brace(Diagnostic::error(self.found_span, message).hint(hint)))
    }

    fn unclosed_at_end(&self) -> Option<Diagnostic> {
        if !self.found.is_empty() || !is_braced(self.parent) {
            return None;
        }
        let error = Diagnostic::error(self.previous_span, "the file ends before a `{` is closed")
            .label("expected `}` after this")
            .hint("add the missing `}`");
        Some(match self.crooked_braces() {
            Some(_) => self.blame_brace(error),
            None => error.related(opening_brace(self.parent), "this `{` is still open"),
        })
    }

    fn may_follow_lost_brace(&self) -> bool {
        self.is_in(Rule::member) || is_braced(self.parent) || self.declares_method()
    }

    /// Points at the pair of braces that the indentation shows to be wrong, if any.
    fn blame_brace(&self, error: Diagnostic) -> Diagnostic {
        match self.crooked_braces() {
            Some((open, close)) => error
                .related(open, "this `{` may not be the partner…")
                .related(close, "…of this `}`, which is indented differently"),
            None => error,
        }
    }

    /// The first pair of braces before the error whose `}` starts a line that is not indented like
    /// the start of what it closes.
    fn crooked_braces(&self) -> Option<(Span, Span)> {
        let source = &self.sources[self.found_span.file];
        let indent = |span: Span| {
            let line = source.line_range(source.line(span.start));
            let text = &source.text()[line.clone()];
            let length = text.len() - text.trim_start().len();
            (&text[..length], line.start + length == span.start as usize)
        };
        let root = self.node.ancestors().last()?;
        let owners = root.descendants().filter(|it| it.range().end <= self.before.len());
        let pairs = owners.flat_map(|owner| {
            owner.children().filter(|&it| is_braced(it)).map(move |it| (owner, it))
        });
        let crooked = pairs.filter(|&(owner, braced)| {
            let (closing, starts_line) = indent(braced.span().last());
            starts_line
                && closing != indent(owner.span()).0
                && closing != indent(opening_brace(braced)).0
        });
        let (_, first) = crooked.min_by_key(|(_, braced)| braced.range().end)?;
        Some((opening_brace(first), first.span().last()))
    }
}

fn is_braced(node: Node) -> bool {
    matches!(node.rule(), Rule::block | Rule::class_body | Rule::enum_body | Rule::switch)
}

fn opening_brace(braced: Node) -> Span {
    let at = braced.range().start + braced.text().find('{').unwrap_or(0);
    braced.translation().span(at..at + 1)
}
