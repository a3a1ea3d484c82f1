//! Switches on ints, enums and strings, each as a switch on an int.

use indexmap::IndexMap;

use super::pattern::match_exception;
use super::{Lowering, load, ops, support};
use crate::compile::constant::Constant;
use crate::compile::emit::fragment::{
    Case, Fragment, Label, Node, Predicate, Switch, Variable, join,
};
use crate::compile::symbols::Class;
use crate::compile::typed::{self, CaseLabel, Expr, SwitchKind};
use crate::compile::types::Type;
use crate::diagnostic::Span;
use crate::program::{self, Element, Invoke, JavaString, Op};

/// A switch on an int, and the code before it that computes that.
pub struct Plan {
    pub setup: Fragment,
    pub switch: Switch,
}

impl Plan {
    pub fn new(label: Label, setup: Fragment, selector: Fragment, cases: Vec<Case>) -> Plan {
        Plan { setup, switch: Switch { label, selector, cases, saves_operands: None, end: None } }
    }

    pub fn code(self) -> Fragment {
        let switch = Node::Switch(Box::new(self.switch));
        if self.setup.0.is_empty() { switch.into() } else { self.setup.then(switch).scoped() }
    }
}

fn needs_type_switch(switch: &typed::Switch) -> bool {
    let mut labels = switch.cases.iter().flat_map(|case| &case.labels);
    switch.kind == SwitchKind::Pattern || labels.any(|label| matches!(label, CaseLabel::Null))
}

impl Lowering<'_> {
    /// A statement or, with the type of its `result`, an expression.
    pub(super) fn switch(
        &mut self,
        switch: &typed::Switch,
        span: Span,
        result: Option<&Type>,
    ) -> Fragment {
        self.plan(switch, span, result).code()
    }

    pub(super) fn switch_predicate(&mut self, switch: &typed::Switch, expr: &Expr) -> Predicate {
        self.frame.deciding.push(switch.target);
        let plan = self.plan(switch, expr.span, Some(&expr.ty));
        self.frame.deciding.pop();
        Predicate::Switch(Box::new(plan.switch)).after(plan.setup)
    }

    fn plan(&mut self, switch: &typed::Switch, span: Span, result: Option<&Type>) -> Plan {
        let handlers_before = self.frame.handlers;
        let by_type = needs_type_switch(switch);
        let mut plan = match &switch.kind {
            _ if by_type => self.type_switch(switch),
            SwitchKind::String => self.string_switch(switch),
            SwitchKind::Enum(class) => self.enum_switch(switch, class, span),
            _ => self.int_switch(switch),
        };
        if switch.must_be_exhaustive && !plan.switch.cases.iter().any(|case| case.is_default) {
            let throw = if by_type || self.javac.match_exception {
                match_exception(join![Op::Null, Op::Null])
            } else {
                ops::instantiate("java/lang/IncompatibleClassChangeError", "()V", join![])
                    .then(Op::Throw)
            };
            let body = join![Node::At(span), throw];
            plan.switch.cases.insert(0, Case { keys: Vec::new(), is_default: true, body });
        }
        if let Some(result) = result {
            plan.switch.end = Some(switch.end);
            plan.switch.saves_operands =
                ops::kind(result).filter(|_| self.frame.handlers > handlers_before);
        }
        plan
    }

    pub(super) fn case_body(&mut self, switch: &typed::Switch, case: &typed::Case) -> Fragment {
        let leave = case.arrow.then(|| Node::Break(switch.target.into()));
        self.statements(&case.body).then(leave)
    }

    fn cases(
        &mut self,
        switch: &typed::Switch,
        mut key: impl FnMut(&mut Self, &CaseLabel) -> Option<i32>,
    ) -> Vec<Case> {
        let mut cases = Vec::new();
        for case in &switch.cases {
            let keys = case.labels.iter().filter_map(|label| key(self, label)).collect();
            cases.push(Case { keys, is_default: case.is_default(), body: Fragment::default() });
        }
        for (case, source) in cases.iter_mut().zip(&switch.cases) {
            case.body = self.case_body(switch, source);
        }
        cases
    }

    fn int_switch(&mut self, switch: &typed::Switch) -> Plan {
        let selector = self.value(&switch.selector);
        let cases = self.cases(switch, |_, label| match label {
            CaseLabel::Constant(Constant::Int(key)) => Some(*key),
            _ => None,
        });
        Plan::new(switch.target.into(), join![], selector, cases)
    }

    /// Another class may reorder its enum, so its ordinals go through a table made at run time.
    fn enum_switch(&mut self, switch: &typed::Switch, class: &Class, span: Span) -> Plan {
        let is_own = class.top_level() == self.frame.class.top_level();
        let by_ordinal = !self.is_listed() || (is_own && self.javac.switches_on_own_ordinals);
        let ordinal = self.value(&switch.selector).then(support::ordinal(class));
        let selector = match by_ordinal {
            true => ordinal,
            false => join![self.switch_map(class, span), ordinal, Op::ArrayLoad(Element::Int)],
        };
        let constants: IndexMap<_, _> = class.enum_constants().into_iter().zip(0..).collect();
        let cases = self.cases(switch, |it, label| match label {
            CaseLabel::EnumConstant(constant) if by_ordinal => constants.get(constant).copied(),
            CaseLabel::EnumConstant(constant) => Some(it.switch_number(constant)),
            _ => None,
        });
        Plan::new(switch.target.into(), join![], selector, cases)
    }

    /// A first switch on the hash code finds the label's place, and a second runs its case.
    fn string_switch(&mut self, switch: &typed::Switch) -> Plan {
        let label = switch.target.into();
        if switch.cases.is_empty() {
            return Plan::new(label, join![], self.non_null(&switch.selector), Vec::new());
        }
        let value = self.value(&switch.selector);
        let (text, keep_text) = self.set_aside(&switch.selector.ty, value);
        let (place, keep_place) = self.set_aside(&Type::INT, ops::int(-1));
        let mut by_hash: IndexMap<i32, Vec<(JavaString, i32)>> = IndexMap::new();
        let mut count = 0;
        let cases = self.cases(switch, |_, label| {
            count += 1;
            let CaseLabel::Constant(Constant::String(units)) = label else { return None };
            let hash =
                units.iter().fold(0i32, |hash, &it| hash.wrapping_mul(31).wrapping_add(it.into()));
            by_hash.entry(hash).or_default().push((units.clone(), count - 1));
            Some(count - 1)
        });
        let search = self.new_label();
        let bucket = |(hash, labels)| {
            let body = compare_in_turn(&text, labels, &place).then(Node::Break(search));
            Case { keys: vec![hash], is_default: false, body }
        };
        let hash = join![load(&text), ops::call(Invoke::Virtual, ops::STRING, "hashCode", "()I")];
        let search = Plan::new(search, join![], hash, by_hash.into_iter().map(bucket).collect());
        Plan::new(label, join![keep_text, keep_place, search.code()], load(&place).into(), cases)
    }
}

/// Compares `text` with labels of one hash code, last first, and stores the place of its equal.
fn compare_in_turn(text: &Variable, labels: Vec<(JavaString, i32)>, place: &Variable) -> Fragment {
    labels.into_iter().fold(Fragment::default(), |otherwise, (label, index)| {
        let equals = ops::call(Invoke::Virtual, ops::STRING, "equals", "(Ljava/lang/Object;)Z");
        let test = join![load(text), Op::Push(program::Constant::String(label)), equals];
        Predicate::holds(test).choose(join![ops::int(index), Node::Store(place.clone())], otherwise)
    })
}
