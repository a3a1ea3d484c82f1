//! `jmem verify`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use clap::Args;

use super::options::{Budget, Decoding, Jvms};
use super::{Outcome, terminal};
use crate::files::Folder;
use crate::harness::discover;
use crate::lesson::{Loader, Status};
use crate::render::printable;
use crate::settings::Complaint;
use crate::verify::{self, Finding, JavaFile, Jdk, Judgement, Verified, Verifier};

#[derive(Args)]
#[command(
    after_help = "The spec runs as real code, with your rights: verify only specs that you trust.\n\
                        A contradiction, or a spec that fails in jmem, exits with 1; a run that can check nothing with 2."
)]
pub struct Verify {
    /// Specs, Java files, or folders of specs; by default all of specs/
    #[arg(value_name = "PATH", default_value = "specs", hide_default_value = true)]
    paths: Vec<PathBuf>,
    /// The JDK to run them on; by default that of JAVA_HOME, or else of PATH
    #[arg(long, value_name = "DIR")]
    java_home: Option<PathBuf>,
    /// Keep the plain Java, in a folder for each spec
    #[arg(long, value_name = "DIR")]
    emit: Option<PathBuf>,
    /// Stop each run of the real JVM after this long
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: u32,
    #[command(flatten)]
    jvms: Jvms,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    budget: Budget,
}

impl Verify {
    pub fn run(&self) -> Outcome {
        let specs = discover::files(&self.paths, &[".jmem"])?;
        if specs.is_empty() {
            return Err(Complaint::new("there is nothing to verify")
                .hint("name a spec, or a folder of specs")
                .into());
        }
        let inherited =
            std::env::var_os("JAVA_HOME").filter(|it| !it.is_empty()).map(PathBuf::from);
        let jdk = Jdk::find(self.java_home.clone().or(inherited).as_deref())?;
        let mut request = self.decoding.request(Vec::new());
        request.keys.jvm = self.jvms.listed();
        let verifier = Verifier {
            jdk: &jdk,
            loader: &Loader::new(request),
            options: self.budget.options(),
            time_limit: Duration::from_secs(self.time_limit.into()),
        };
        let (mut status, mut counts) = (Status::Fine, [0; 3]);
        for (spec, result) in specs.iter().zip(verifier.verify(&specs)?) {
            terminal::print(&format!("{}\n", printable(&spec.display().to_string())));
            match result {
                Ok(verified) => {
                    verified.findings.iter().for_each(|finding| show(finding, &mut counts));
                    if let Some(failure) = &verified.failure {
                        terminal::reject(failure);
                        status = status.max(Status::Failed);
                    }
                    self.emit(spec, &verified)?;
                }
                Err(rejection) => status = terminal::reject(&rejection),
            }
        }
        let [confirmed, contradicted, open] = counts;
        let release = jdk.release;
        terminal::print(&format!(
            "\nOn {release}: {confirmed} confirmed, {contradicted} contradicted, {open} not checkable\n"
        ));
        if status == Status::Fine && confirmed + contradicted == 0 {
            let hint = "each spec's reason is above; `--java-home` names another JDK";
            return Err(Complaint::new(format!("nothing could be checked on {release}"))
                .hint(hint)
                .into());
        }
        Ok(if contradicted > 0 { Status::Failed } else { status })
    }

    fn emit(&self, spec: &Path, verified: &Verified) -> Result<(), Complaint> {
        let Some(root) = self.emit.as_ref().filter(|_| !verified.java.is_empty()) else {
            return Ok(());
        };
        let is_plain =
            |part: &std::path::Component| matches!(part, std::path::Component::Normal(_));
        let folder =
            root.join(spec.with_extension("").components().filter(is_plain).collect::<PathBuf>());
        let lines = verified.commands.iter().map(|it| format!("// java -cp . {}\n", it.join(" ")));
        let command = lines.collect::<String>() + verify::MARK;
        let command = JavaFile { path: "command.txt".to_owned(), text: command };
        let helpers = verify::helpers();
        // Java without the mark may be the very source that is being verified.
        let mut out = Folder::new(&folder).marked(verify::MARK).of_lesson(spec);
        let mut files = verified.java.iter().chain(&helpers).chain([&command]);
        files.try_for_each(|file| out.add(&file.path, &file.text))?;
        out.finish(terminal::tell_kept)
    }
}

/// `counts` are of the confirmed, the contradicted and the rest.
fn show(finding: &Finding, counts: &mut [usize; 3]) {
    let (index, word, colour, why) = match &finding.judgement {
        Judgement::Confirmed => (0, "confirmed", AnsiColor::Green, None),
        Judgement::Contradicted(why) => (1, "contradicted", AnsiColor::Red, Some(why)),
        Judgement::NotCheckable(why) => (2, "not checkable", AnsiColor::Yellow, Some(why)),
    };
    counts[index] += 1;
    let style = Style::new().fg_color(Some(colour.into()));
    let line = finding.line.map_or(String::new(), |line| format!("line {line}: "));
    let jvm = finding.jvm.map_or(String::new(), |jvm| format!("{}: ", jvm.name()));
    let why = why.map_or(String::new(), |why| format!("{:17}{}\n", "", printable(why)));
    terminal::print(&format!(
        "  {style}{word:13}{style:#}  {jvm}{line}{:.200}\n{why}",
        printable(&finding.subject)
    ));
}
