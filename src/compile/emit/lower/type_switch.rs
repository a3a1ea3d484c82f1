//! Switches with patterns or `case null`. An `invokedynamic` finds the first label that fits the
//! value; if the rest of that case's test fails, the search goes on from the next label.

use std::rc::Rc;

use super::pattern::{self, Component, Flat};
use super::switch::Plan;
use super::{Lowering, load, ops};
use crate::compile::constant::Constant;
use crate::compile::emit::fragment::{Case, Fragment, Label, Node, Predicate, Variable, join};
use crate::compile::symbols::ClassKind;
use crate::compile::typed::{self, CaseLabel, Expr, ExprKind, Pattern, StmtKind};
use crate::compile::types::Type;
use crate::compile::walk::{self, Part};
use crate::program::{self, Linkage};

/// The key of `case null`.
const NULL: i32 = -1;

#[derive(Default)]
struct Arm<'t> {
    labels: Vec<program::CaseLabel>,
    takes_null: bool,
    is_default: bool,
    test: ArmTest<'t>,
    body: Body<'t>,
}

#[derive(Default)]
enum ArmTest<'t> {
    #[default]
    None,
    Pattern(Flat<'t>),
    /// Several patterns, none of which binds anything.
    AnyOf(Vec<&'t Pattern>),
}

#[derive(Default)]
enum Body<'t> {
    /// Goes on with the search of the switch around this one.
    #[default]
    GiveUp,
    /// The cases that run, which are several if the first must not fall into a pattern's test.
    Source(&'t [typed::Case]),
    /// A switch on a component, which neighbouring record patterns share.
    Shared(Component<'t>, Vec<Arm<'t>>),
}

/// The value that a switch looks at.
struct Subject {
    label: Label,
    ty: Type,
    value: Variable,
    /// The label from which to search.
    restart: Variable,
}

impl Subject {
    fn search_from(&self, label: usize) -> Fragment {
        join![ops::int(label as i32), Node::Store(self.restart.clone()), Node::Continue(self.label)]
    }
}

impl Lowering<'_> {
    pub(super) fn type_switch(&mut self, switch: &typed::Switch) -> Plan {
        let arms: Vec<_> =
            (0..switch.cases.len()).map(|at| self.arm(&switch.cases[at..])).collect();
        let mut value = self.value(&switch.selector);
        if switch.selector.ty.is_reference() && !arms.iter().any(|arm| arm.takes_null) {
            value.push(self.null_check());
        }
        let selector = (switch.target.into(), value, switch.selector.ty.erasure());
        let mut plan = self.search(switch, selector, arms, &Fragment::default());
        if let Some(last) = plan.switch.cases.last_mut() {
            last.body.push(Node::Break(switch.target.into()));
        }
        plan
    }

    /// For the first of `cases`.
    fn arm<'t>(&mut self, cases: &'t [typed::Case]) -> Arm<'t> {
        let mut arm = Arm { body: Body::Source(run_from(cases)), ..Arm::default() };
        let mut patterns = Vec::new();
        for label in &cases[0].labels {
            arm.takes_null |= matches!(label, CaseLabel::Null);
            arm.is_default |= matches!(label, CaseLabel::Default);
            arm.labels.extend(searched_label(label));
            if let CaseLabel::Pattern(pattern) = label {
                arm.is_default |= cases[0].guard.is_none()
                    && matches!(pattern, Pattern::Binding { unconditional: true, .. });
                patterns.push(pattern);
            }
        }
        arm.test = match patterns[..] {
            [] => ArmTest::None,
            [pattern] => ArmTest::Pattern(self.flatten(pattern)),
            _ => ArmTest::AnyOf(patterns),
        };
        arm
    }

    fn search(
        &mut self,
        switch: &typed::Switch,
        (label, value, ty): (Label, Fragment, Type),
        arms: Vec<Arm>,
        give_up: &Fragment,
    ) -> Plan {
        let (value, keep_value) = self.set_aside(&ty, value);
        let (restart, start) = self.set_aside(&Type::INT, ops::int(0));
        let subject = Subject { label, ty, value, restart };
        let (mut labels, mut cases) = (Vec::new(), Vec::new());
        for mut arm in share_components(arms, self.javac.primitive_patterns) {
            let first = labels.len() as i32;
            labels.append(&mut arm.labels);
            let own = (first..labels.len() as i32).filter(|_| !arm.is_default);
            let keys = own.chain(arm.takes_null.then_some(NULL)).collect();
            let is_default = arm.is_default;
            let retry = subject.search_from(labels.len());
            let (bindings, body) =
                self.collect_bindings(|it| it.arm_code(switch, &subject, arm, retry, give_up));
            cases.push(Case { keys, is_default, body: pattern::declarations(bindings).then(body) });
        }
        let selector = self.find_label(&subject, labels);
        Plan::new(label, join![keep_value, start], selector, cases)
    }

    fn find_label(&self, subject: &Subject, labels: Vec<program::CaseLabel>) -> Fragment {
        let is_enum = subject.ty.class().is_some_and(|class| class.kind == ClassKind::Enum);
        let is_typed = is_enum || self.javac.primitive_patterns;
        let parameter =
            if is_typed { subject.ty.descriptor() } else { "Ljava/lang/Object;".into() };
        let name = if is_enum { "enumSwitch" } else { "typeSwitch" };
        let find = ops::dynamic(name, format!("({parameter}I)I"), Linkage::Switch(labels));
        let boxing = subject.ty.primitive().filter(|_| !is_typed).map(ops::boxing);
        join![load(&subject.value), boxing, load(&subject.restart), find]
    }

    fn arm_code(
        &mut self,
        switch: &typed::Switch,
        subject: &Subject,
        arm: Arm,
        retry: Fragment,
        give_up: &Fragment,
    ) -> Fragment {
        let Subject { value, ty, .. } = subject;
        let mut test = match arm.test {
            ArmTest::None => Predicate::constant(true),
            ArmTest::Pattern(Flat { head, components }) => {
                let bind = self.bind(value, ty, &head);
                self.and_components(bind, components)
            }
            ArmTest::AnyOf(patterns) => {
                patterns.iter().fold(Predicate::constant(false), |before, it| {
                    Predicate::Or(Box::new(before), Box::new(self.matches(value, ty, it)))
                })
            }
        };
        let mut at = None;
        if let Body::Source([case, ..]) = &arm.body {
            at = Some(Node::At(case.span));
            test = case.guard.iter().fold(test, |test, guard| test.and(self.predicate(guard)));
        }
        let body = match arm.body {
            Body::GiveUp => give_up.clone(),
            Body::Source(cases) => self.run_of_cases(switch, cases),
            Body::Shared(component, arms) => {
                let (label, value) = (self.new_label(), self.component_value(&component));
                let selector = (label, value, component.source.value.ty.erasure());
                self.search(switch, selector, arms, &retry).code()
            }
        };
        join![at, test.negated().guard(retry), body]
    }

    fn run_of_cases(&mut self, switch: &typed::Switch, cases: &[typed::Case]) -> Fragment {
        let Some((first, later)) = cases.split_first() else { return Fragment::default() };
        let code = self.frame.copied_cases.remove(&first.span);
        let code = code.unwrap_or_else(|| self.case_body(switch, first));
        if later.is_empty() {
            return code;
        }
        let copy = |case: &typed::Case| {
            let code = self.frame.copied_cases.remove(&case.span);
            let code = code.unwrap_or_else(|| self.case_body(switch, case));
            self.frame.copied_cases.insert(case.span, code.clone());
            code
        };
        let copies: Fragment = later.iter().map(copy).collect();
        code.then(copies.then(Node::Break(switch.target.into())).scoped())
    }
}

/// The first case and, if it may fall into a pattern's test, the cases that it would go on with.
fn run_from(cases: &[typed::Case]) -> &[typed::Case] {
    let has_test = |case: &typed::Case| match case.labels[..] {
        [CaseLabel::Pattern(Pattern::Binding { .. })] => case.guard.is_some(),
        _ => case.labels.iter().any(|label| matches!(label, CaseLabel::Pattern(_))),
    };
    let may_fall = |case: &typed::Case| {
        let last = case.body.last().map(|stmt| &stmt.kind);
        !case.arrow
            && !matches!(
                last,
                Some(StmtKind::Break(_) | StmtKind::Return(_) | StmtKind::Yield { .. })
            )
    };
    if !cases.get(1).is_some_and(has_test) {
        return &cases[..1];
    }
    let falls = cases.windows(2).take_while(|pair| may_fall(&pair[0]) && binds_nothing(&pair[1]));
    &cases[..=falls.count()]
}

fn binds_nothing(case: &typed::Case) -> bool {
    let mut guard = case.guard.iter().flat_map(|guard| walk::parts(Part::Expr(guard)));
    !case.has_bindings()
        && !guard
            .any(|part| matches!(part, Part::Expr(Expr { kind: ExprKind::Matches { .. }, .. })))
}

fn searched_label(label: &CaseLabel) -> Option<program::CaseLabel> {
    Some(match label {
        CaseLabel::Constant(Constant::Int(value)) => program::CaseLabel::Int(*value),
        CaseLabel::Constant(Constant::String(units)) => program::CaseLabel::String(units.clone()),
        CaseLabel::EnumConstant(field) => {
            let class = field.owner.internal_name.clone();
            program::CaseLabel::Enum { class, constant: field.name.clone() }
        }
        CaseLabel::Pattern(Pattern::Binding { local, .. }) => type_label(&local.ty),
        CaseLabel::Pattern(Pattern::Record { ty, .. }) => type_label(ty),
        _ => return None,
    })
}

fn type_label(ty: &Type) -> program::CaseLabel {
    let boxed = ty.primitive().map(|primitive| primitive.box_name().into());
    program::CaseLabel::Class(boxed.unwrap_or_else(|| ops::class_name(ty)))
}

/// The pattern, and its next component if that belongs to the very value that the arm tests.
fn next_component<'a, 't>(arm: &'a Arm<'t>) -> Option<(&'a Flat<'t>, &'a Component<'t>)> {
    let ArmTest::Pattern(flat) = &arm.test else { return None };
    let runs_alone = matches!(arm.body, Body::Source([_])) && !arm.takes_null;
    Some((flat, flat.components.front().filter(|_| runs_alone)?))
}

/// Joins neighbouring arms that go on to read the same component, so that it is read once.
fn share_components(arms: Vec<Arm<'_>>, primitives_are_total: bool) -> Vec<Arm<'_>> {
    let mut groups: Vec<Vec<Arm>> = Vec::new();
    for arm in arms {
        match groups.last_mut() {
            Some(group) if group.last().is_some_and(|last| can_share(last, &arm)) => {
                group.push(arm)
            }
            _ => groups.push(vec![arm]),
        }
    }
    groups.into_iter().map(|group| shared_arm(group, primitives_are_total)).collect()
}

fn can_share(before: &Arm, after: &Arm) -> bool {
    let Some(((first, one), (second, other))) = next_component(before).zip(next_component(after))
    else {
        return false;
    };
    let reads_own = |flat: &Flat, it: &Component| Rc::ptr_eq(&it.record, &flat.head.variable);
    let same_record =
        Rc::ptr_eq(&one.record, &other.record) || reads_own(first, one) && reads_own(second, other);
    first.head.ty == second.head.ty
        && same_record
        && one.source.accessor == other.source.accessor
        && ![one, other].iter().any(|it| it.head.is_total && it.head.ty.is_reference())
        // A named variable can't stand for the other arms' variables.
        && first.head.variable.name.is_none()
        && second.head.variable.name.is_none()
}

fn shared_arm(mut group: Vec<Arm<'_>>, primitives_are_total: bool) -> Arm<'_> {
    let count = group.len();
    let Some((Flat { head: common, .. }, first)) = next_component(&group[0]).filter(|_| count > 1)
    else {
        return group.swap_remove(0);
    };
    let (common, shared) = (common.clone(), first.clone());
    let mut arms: Vec<_> =
        group.into_iter().filter_map(|arm| inner_arm(arm, &common.variable)).collect();
    let mut fallback = Some(Arm { takes_null: true, is_default: true, ..Arm::default() });
    if let Some(last) = arms.last_mut()
        && let ArmTest::Pattern(Flat { head, components }) = &last.test
        && head.is_total
        && primitives_are_total
    {
        let has_guard = matches!(last.body, Body::Source([case]) if case.guard.is_some());
        last.takes_null = true;
        last.is_default = components.is_empty() && !has_guard;
        fallback = (!last.is_default).then(|| Arm { is_default: true, ..Arm::default() });
    }
    arms.extend(fallback);
    Arm {
        labels: vec![type_label(&common.ty)],
        test: ArmTest::Pattern(Flat { head: common, components: Default::default() }),
        body: Body::Shared(shared, arms),
        ..Arm::default()
    }
}

/// The arm as a case of the switch on its next component, with `record` as the value it tested.
fn inner_arm<'t>(arm: Arm<'t>, record: &Variable) -> Option<Arm<'t>> {
    let ArmTest::Pattern(Flat { head, mut components }) = arm.test else { return None };
    for component in components.iter_mut().filter(|it| Rc::ptr_eq(&it.record, &head.variable)) {
        component.record = record.clone();
    }
    let head = components.pop_front()?.head;
    let labels = vec![type_label(&head.ty)];
    Some(Arm { labels, test: ArmTest::Pattern(Flat { head, components }), ..arm })
}
