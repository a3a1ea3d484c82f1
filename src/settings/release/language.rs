//! How the code that javac generates differs between releases.
//!
//! JDK 6 is taken to be like JDK 7. A construct that a release's javac lacks gets the shape that
//! the row nearest to it gives.

use super::Release;

/// The habits of one release's compiler, as `javap` shows them.
#[derive(Debug, Clone, Copy)]
pub struct Javac {
    /// The release whose library spells the numbers in a constant string.
    pub runs_on: Release,
    /// A call counts as a number or a truth value in `?:` only if its method is declared to return one,
    /// so `map.get(key)` is not unboxed there.
    pub conditionals_go_by_declarations: bool,
    /// String `+` is an `invokedynamic`, where it was a chain of `StringBuilder` calls.
    pub dynamic_concat: bool,
    /// In `x + "a" + "b"` the two literals become one.
    pub merges_literals: bool,
    /// Nested classes use each other's private members without `access$000` methods.
    pub nestmates: bool,
    /// `+=` through an accessor is one call, not a read and a write.
    pub compound_accessors: bool,
    /// Null checks call `Objects.requireNonNull`, where they called `getClass`.
    pub require_non_null: bool,
    /// An inner class that never uses its outer instance has no `this$0`.
    pub drops_unused_outer: bool,
    /// An inner class's constructor checks its outer instance for null.
    pub checks_outer: bool,
    /// A whole constructor, with its lambdas, reads captured values from its parameters.
    pub captures_from_parameters: bool,
    /// A class inside a local class keeps its own copies of the locals that it uses.
    pub captures_directly: bool,
    /// `a.x += x++` is compiled as `a.x = a.x + x++`.
    pub spells_out_nested_updates: bool,
    /// A written cast to an array type is checked even if nothing changes, and twice otherwise.
    pub repeats_array_casts: bool,
    /// An anonymous class in a static context is final.
    pub final_anonymous_classes: bool,
    /// The constructor of an anonymous class that implements an interface hides its captures.
    pub anonymous_signatures: bool,
    /// Lambdas are numbered for each method name, outer ones first.
    pub numbers_lambdas_by_method: bool,
    /// A lambda in a lambda is named after their method, not `lambda$null$0`.
    pub names_nested_lambdas: bool,
    /// Try-with-resources has the shape without a variable for the first exception.
    pub short_resources: bool,
    /// An empty `try` block is left out, as are handlers that guard only their own first op.
    pub tidies_handlers: bool,
    /// A `finally` block gets a handler even if there is no code to guard.
    pub guards_empty_code: bool,
    /// A constant local variable takes a slot, though nothing is stored there.
    pub constants_take_slots: bool,
    /// `box++` also keeps the new value in a slot.
    pub keeps_incremented_box: bool,
    /// `this.box++` copies `this` to a slot first.
    pub copies_this: bool,
    /// An enum builds `$VALUES` in a method `$values`.
    pub values_method: bool,
    /// A switch on an enum of the same top-level class uses ordinals, with no `$SwitchMap$`.
    pub switches_on_own_ordinals: bool,
    /// An exhaustive enum switch fails with `MatchException`.
    pub match_exception: bool,
    /// Patterns handle primitives as such, and `typeSwitch` takes the selector's own type.
    pub primitive_patterns: bool,
    /// A method of `Object` called on an interface is named through that interface.
    pub object_methods_on_interfaces: bool,
    /// A generic result passed as an argument is cast to the instantiated parameter type.
    pub casts_to_instantiated_parameters: bool,
    /// A class literal is loaded by `ldc_w`, whatever its index.
    pub wide_class_literals: bool,
    /// A pool entry is followed at once by the names that it refers to.
    pub interleaved_pool: bool,
    /// The line table has an entry for each call.
    pub lines_for_calls: bool,
}

impl Release {
    pub fn javac(self) -> Javac {
        Javac {
            runs_on: self,
            conditionals_go_by_declarations: self == Release::Jdk8,
            dynamic_concat: self.since(11),
            merges_literals: self.since(8),
            nestmates: self.since(11),
            compound_accessors: self != Release::Jdk8,
            require_non_null: self.since(11),
            drops_unused_outer: self.since(21),
            checks_outer: self.since(25),
            captures_from_parameters: self.since(25),
            captures_directly: self.since(25),
            spells_out_nested_updates: self.since(11),
            repeats_array_casts: !self.since(11),
            final_anonymous_classes: !self.since(11),
            anonymous_signatures: self.since(17),
            numbers_lambdas_by_method: self.since(25),
            names_nested_lambdas: self.since(11),
            short_resources: self.since(11),
            tidies_handlers: self.since(8),
            guards_empty_code: !self.since(17),
            constants_take_slots: !self.since(17),
            keeps_incremented_box: !self.since(17),
            copies_this: !self.since(11),
            values_method: self.since(17),
            switches_on_own_ordinals: self.since(21),
            match_exception: self.since(21),
            primitive_patterns: self.since(25),
            object_methods_on_interfaces: self.since(21),
            casts_to_instantiated_parameters: self.since(11),
            wide_class_literals: !self.since(8),
            interleaved_pool: self.since(17),
            lines_for_calls: self.since(8),
        }
    }
}
