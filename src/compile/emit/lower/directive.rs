//! Directives: pseudo-ops with hidden probe methods for those that look, calls for those that act.

use super::{Lowering, ops};
use crate::compile::emit::fragment::{Catch, Cleanup, CleanupKind, Fragment, Node, Try, join};
use crate::compile::symbols::Class;
use crate::compile::typed::{Block, Directive, Expr};
use crate::diagnostic::Span;
use crate::program::{self, Access, Invoke, Op, Probe};

fn act(name: &str, descriptor: &str) -> Op {
    ops::call(Invoke::Static, "jmem/Directives", name, descriptor)
}

impl Lowering<'_> {
    pub(super) fn directive(&mut self, directive: &Directive, span: Span) -> Fragment {
        match directive {
            Directive::Snapshot { label, picture } => {
                let (label, picture) = (label.as_deref().map(str::to_owned), (**picture).clone());
                Node::Look(Box::new(program::Directive::Snapshot { label, picture }), Vec::new())
                    .into()
            }
            Directive::Expect { probe, text, sides } => self.look(probe, span, |probe| {
                program::Directive::Expect { probe, text: text.clone(), sides: sides.clone() }
            }),
            Directive::Track { name, index, probe } => self.look(probe, span, |probe| {
                program::Directive::Track { probe, name: name.clone(), index: *index }
            }),
            Directive::Ask { question, probe, text, sides } => {
                self.look(probe, span, |probe| program::Directive::Ask {
                    probe,
                    question: question.to_string(),
                    text: text.clone(),
                    sides: sides.clone(),
                })
            }
            Directive::ExpectThrows { class, message, body } => {
                self.expect_throws(class, message.as_deref().unwrap_or(""), body, span)
            }
            Directive::Thread { name, body } => self.thread(name, body, span),
            Directive::Pause => act("pause", "()V").into(),
            Directive::Resume { name } => {
                join![ops::text(name), act("resume", "(Ljava/lang/String;)V")]
            }
            Directive::Gc { full } => act(if *full { "fullGc" } else { "minorGc" }, "()V").into(),
        }
    }

    fn look(
        &mut self,
        expr: &Expr,
        span: Span,
        directive: impl FnOnce(Probe) -> program::Directive,
    ) -> Fragment {
        let closure = self.closure([], true, |it| it.matching(|it| it.effect(expr)));
        let arguments = closure.captured.clone();
        let name = format!("probe${}", self.next_number("probe$"));
        let draft = closure.into_method(name, true, "V", span).with_access(Access::HIDDEN);
        let program::Method { name, descriptor, .. } = &draft.method;
        let probe =
            Probe { name: name.clone(), descriptor: descriptor.clone(), arguments: Vec::new() };
        self.own_members().helpers.push(draft);
        Node::Look(Box::new(directive(probe)), arguments).into()
    }

    fn expect_throws(
        &mut self,
        class: &Class,
        message: &str,
        body: &Block,
        span: Span,
    ) -> Fragment {
        let report = |name, thrown| {
            let descriptor = format!("({thrown}Ljava/lang/String;Ljava/lang/String;)V");
            let expected = join![ops::text(&class.internal_name), ops::text(message)];
            join![Node::At(span), expected, act(name, &descriptor)]
        };
        let thrown = report("thrown", "Ljava/lang/Throwable;");
        let catch = Catch { classes: vec![None], rethrows: false, body: thrown };
        let cleanup =
            Cleanup { kind: CleanupKind::OnSuccess, code: report("nothingThrown", ""), span };
        self.frame.handlers += 1;
        let (span, body) = (body.span, self.guarded_block(body));
        Node::Try(Box::new(Try { body, span, catches: vec![catch], cleanup: Some(cleanup) })).into()
    }

    fn thread(&mut self, name: &str, body: &Block, span: Span) -> Fragment {
        let closure = self.closure([], false, |it| it.method_body(body));
        let arguments = closure.arguments.clone();
        let is_declared = !self.frame.class.methods_named(name).is_empty();
        let name = match self.next_number(&format!("thread {name}")) + u32::from(is_declared) {
            0 => name.to_owned(),
            number => format!("{name}${number}"),
        };
        let mut draft = closure.into_method(name, true, "V", span);
        draft.end = Some(body.end);
        let program::Method { name, descriptor, .. } = &draft.method;
        let method = ops::method(&self.frame.class, name.clone(), descriptor.clone());
        self.own_members().helpers.push(draft);
        join![act("thread", "()V"), arguments, Op::Invoke(Invoke::Static, method)]
    }
}
