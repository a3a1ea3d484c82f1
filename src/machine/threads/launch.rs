//! What the `java` launcher does. It runs no Java before the main class's initialiser.

use super::{Role, Task};
use crate::machine::calls::Purpose;
use crate::machine::natives::Known;
use crate::machine::value::Value;
use crate::machine::{Machine, Stop};
use crate::memory::Ref;
use crate::report::{Ending, Stream};

static STRINGS: Known = Known::new("[Ljava/lang/String;");

impl Machine {
    pub(super) fn start_main(&mut self) -> Result<(), Box<Ending>> {
        let size = self.default_stack_size();
        self.add_thread("main", Role::Main, Task::Launch, size);
        self.threads.all[0].stack.resume(&mut self.threads.spare_window);
        for warning in self.memory.warnings().to_vec() {
            let (stream, text) = warning.output();
            self.note_output(stream, &text);
        }
        if self.memory.reserve_native(size).is_err() {
            let text =
                "Error occurred during initialization of VM\nFailed to create the main thread\n";
            self.note_output(Stream::Out, text);
            self.exit_status = 1;
            return Err(Box::new(Ending::DidNotStart));
        }
        self.note_start();
        Ok(())
    }

    pub(super) fn launch(&mut self) -> Result<(), Stop> {
        // Each initialiser brings the thread back here.
        self.threads.current_mut().task = Task::Launch;
        let entry = self.program.entry.clone();
        let class =
            entry.as_ref().map(|entry| self.find_program_class(&entry.class)).transpose()?;
        let (Some(entry), Some(Some(class))) = (entry, class) else {
            let hint = "add `public static void main(String[] args)`, or top-level statements";
            return Err(self.refuse_with_hint("there is nothing to run", hint));
        };
        let main = self.inherited_method(class, "main", &entry.descriptor);
        let method = main.ok_or_else(|| self.lacks(class, "main", &entry.descriptor))?;
        if self.classes.main.replace(method).is_none() {
            self.take_on_ballast()?;
        }
        self.initialise(class)?;

        let mut arguments = vec![Value::from(self.uncounted(Machine::main_arguments)?)];
        if !entry.is_static {
            let this = self.new_object(class)?.into();
            let constructor = self.required_method(class, "<init>", "()V")?;
            self.push_frame(constructor, &[this], Purpose::Body)?;
            arguments.insert(0, this);
        }
        self.threads.current_mut().task = Task::Run { method, arguments };
        Ok(())
    }

    fn main_arguments(&mut self) -> Result<Ref, Stop> {
        let (class, texts) = (self.known(&STRINGS), self.options.arguments.clone());
        let array = self.new_array_of(class, texts.len() as i32)?;
        for (index, text) in (0..).zip(&texts) {
            let string = self.new_text(text)?;
            self.memory.store_ref(array, index, string);
        }
        Ok(self.hold_for_good(array))
    }
}
