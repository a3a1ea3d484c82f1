//! JVM flags, and each release's answer to them.

use indexmap::IndexMap;
use jmem::settings::flags::{self, FLAGS, Fault, Syntax, Treatment};
use jmem::settings::log::{Decorator, Level, Sink};
use jmem::settings::release::flags::Life;
use jmem::settings::{Release, Settings};

use super::{errors, settings};
use crate::support::{finish, jdk_tool, repository};

fn apply(release: Release, line: &str) -> Result<Settings, Fault> {
    let mut settings = Settings::new(release);
    let words: Vec<String> = line.split(' ').map(String::from).collect();
    flags::apply(&words, &mut settings).map_err(|error| error.fault)?;
    Ok(settings)
}

#[test]
fn the_last_flag_wins() {
    let flags =
        settings("flags: -Xmx1G -Xmn10m -XX:MaxHeapSize=20480k -XX:NewSize=4m -ea -da").flags;
    assert_eq!(flags.max_heap, Some(20 << 20));
    assert_eq!((flags.new_size, flags.max_new_size), (Some(4 << 20), Some(10 << 20)));
    assert_eq!(flags.assertions, Some(false));
}

#[test]
fn a_removed_flag_is_obeyed_then_ignored_then_rejected() {
    let limit = |release, line| apply(release, line).map(|it| it.flags.max_perm_size).ok();
    assert_eq!(limit(Release::Jdk7, "-XX:MaxPermSize=8m"), Some(Some(8 << 20)));
    assert_eq!(limit(Release::Jdk8, "-XX:MaxPermSize=8m"), Some(None));
    assert_eq!(limit(Release::Jdk17, "-XX:MaxPermSize=8m"), None);
    let forgiving = "-XX:MaxPermSize=8m -XX:+IgnoreUnrecognizedVMOptions";
    assert_eq!(limit(Release::Jdk17, forgiving), Some(None));
}

#[test]
fn a_conflict_is_blamed_on_one_of_its_flags() {
    let words = ["-XX:+UseSerialGC", "-XX:+UseConcMarkSweepGC", "-XX:+PrintGC"].map(String::from);
    let error = flags::apply(&words, &mut Settings::new(Release::Jdk8)).unwrap_err();
    assert_eq!(error.index, 1);
}

#[test]
fn old_log_flags_become_xlog() {
    let line = "-XX:+PrintGCDetails -Xloggc:gc.log";
    let old = apply(Release::Jdk8, line).unwrap().log;
    assert!(
        old.legacy.gc && old.legacy.details && old.legacy.time_stamps && old.unified.is_empty()
    );
    let new = apply(Release::Jdk17, line).unwrap().log;
    assert_eq!(new.legacy, Default::default());
    assert_eq!(new.unified[0].sink, Sink::File("gc.log".into()));
    assert!(new.unified[0].enables(&["gc", "heap"], Level::Info));
}

#[test]
fn xlog_selects_by_tags_and_level() {
    let line = r"-Xlog:gc*,gc+age=trace,gc+cpu=off -Xlog:gc:file=C:\gc.log:tags,uptime:filecount=0";
    let logs = apply(Release::Jdk25, line).unwrap().log.unified;
    assert!(logs[0].enables(&["gc", "age"], Level::Trace));
    assert!(!logs[0].enables(&["gc", "heap"], Level::Debug));
    assert!(!logs[0].enables(&["gc", "cpu"], Level::Info));
    assert!(
        logs[1].enables(&["gc"], Level::Info) && !logs[1].enables(&["gc", "heap"], Level::Info)
    );
    assert_eq!(logs[1].sink, Sink::File(r"C:\gc.log".into()));
    assert_eq!(logs[1].decorators, [Decorator::Uptime, Decorator::Tags]);
}

#[test]
fn a_wrong_flag_is_pointed_at() {
    let drawn = errors(&[
        "flags: -Xms20m –Xmx20m",
        "flags: -XX：+PrintGC",
        "jdk: 7\nflags: -Xmx20m -XX:+UseG1GC",
        "flags: -XX:InitialTenuringThreshold=9 -XX:MaxTenuringThreshold=3 -XX:+UseParallelGC",
        "flags: -XX:G1NewSizePercent=10",
        "flags: -XX:+UseZGC",
        "flags: -XX:ObjectAlignmentInBytes=16",
        "flags: -Xlog:safepoint",
        "flags: -Xmx20MB",
        "flags: -xmx20m",
        "flags: -XX:SurviverRatio=8",
        "flags: -XX:PrintGCDetails",
        "flags: -XX:MaxPermSize=10m",
        "flags: -Xss100k",
    ]);
    insta::assert_snapshot!(drawn);
}

/// The flags as the manual lists them. Those with the same story share a row.
fn manual_tables() -> String {
    let mut sections =
        ["Modelled", "Accepted, and without effect", "Refused"].map(|it| (it, IndexMap::new()));
    for flag in FLAGS {
        let (section, spelling) = match flag.treatment {
            Treatment::Modelled(_) => (0, flag.spelling().replace('+', "±")),
            Treatment::Harmless => (1, flag.spelling().replace('+', "±")),
            Treatment::Fixed(on) => (2, format!("-XX:{}{}", if on { '-' } else { '+' }, flag.name)),
            Treatment::Refused => (2, flag.spelling()),
        };
        let life =
            if flag.life == Life::ALWAYS { String::new() } else { format!(" ({})", flag.life) };
        let row: &mut Vec<String> = sections[section].1.entry(flag.summary).or_default();
        row.push(format!("`{spelling}`{life}"));
    }
    let table = |(title, rows): (&str, IndexMap<&str, Vec<String>>)| {
        let rows =
            rows.iter().map(|(summary, flags)| format!("| {} | {summary} |\n", flags.join(", ")));
        format!("### {title}\n\n| Flag | Note |\n| --- | --- |\n{}", rows.collect::<String>())
    };
    sections.map(table).join("\n")
}

#[test]
fn the_manual_lists_every_flag() {
    let manual = std::fs::read_to_string(repository().join("docs/commands.md")).unwrap();
    let tables = manual_tables();
    assert!(manual.replace('\r', "").contains(&tables), "docs/commands.md should have:\n{tables}");
}

/// What the launcher would print on its two streams, or `None` if jmem itself refuses.
fn launch(release: Release, line: &str) -> Option<(i32, String, String)> {
    match apply(release, line) {
        Ok(settings) => {
            let lines = |on_stderr| {
                let warnings = settings.warnings.iter().filter(|it| it.on_stderr == on_stderr);
                warnings.map(|it| format!("{}\n", it.text)).collect()
            };
            Some((0, lines(false), lines(true)))
        }
        Err(Fault::Rejected { failure, .. }) => Some((1, failure.stdout(), failure.stderr())),
        Err(Fault::Refused(_)) => None,
    }
}

const BAD_FLAGS: &str = "-Xfoo -XX:Foo=1 -XX:+NewRatio -XX:DisableExplicitGC -XX:NewRatio=x -Xmx10q \
    -Xms10q -Xmn10q -Xmx0 -Xss1q -Xss100k -XX:MaxDirectMemorySize=1q -XX:NewRatio=0 \
    -XX:SurvivorRatio=0 -XX:MaxTenuringThreshold=16 -XX:MaxTenuringThreshold=17 \
    -XX:MinHeapFreeRatio=80 -XX:MaxHeapFreeRatio=101 -XX:MaxPermSize=30m -XX:+UseConcMarkSweepGC \
    -XX:+UseParallelGC -XX:G1NewSizePercent=10 -XX:InitiatingHeapOccupancyPercent=101 \
    -XX:G1HeapRegionSize=64m -XX:GCTimeLimit=101 -XX:TLABWasteTargetPercent=0 \
    -XX:TLABRefillWasteFraction=0";

fn measured_releases() -> impl Iterator<Item = Release> {
    Release::ALL.into_iter().filter(|&release| release != Release::Jdk6)
}

#[test]
#[ignore = "needs the JDKs"]
fn bad_flags_get_the_real_launchers_words() {
    for (release, flag) in
        measured_releases().flat_map(|it| BAD_FLAGS.split(' ').map(move |flag| (it, flag)))
    {
        let line = format!("-Xint -XX:+UseSerialGC {flag}");
        let real = finish(jdk_tool(release.number(), "java").args(line.split(' ')).arg("-version"));
        let (status, stdout, stderr) = launch(release, &line).unwrap();
        let agrees =
            (real.status, &real.stdout) == (status, &stdout) && real.stderr.contains(&stderr);
        assert!(agrees, "{flag} on {release}: {real:?}, not {status} {stdout:?} {stderr:?}");
    }
}

#[test]
#[ignore = "needs the JDKs"]
fn each_release_has_the_flags_that_the_table_says() {
    for release in measured_releases() {
        let unlocked = ["-XX:+UnlockExperimentalVMOptions", "-XX:+UnlockDiagnosticVMOptions"];
        let mut java = jdk_tool(release.number(), "java");
        let listing = finish(java.args(unlocked).args(["-XX:+PrintFlagsFinal", "-version"])).stdout;
        let usable =
            FLAGS.iter().filter(|it| it.is_xx() && !matches!(it.treatment, Treatment::Fixed(_)));
        for flag in usable {
            let value = if flag.syntax == Syntax::Switch { "" } else { "1" };
            // One that is known only to be warned of isn't listed.
            let warned = launch(release, &(flag.spelling() + value))
                .is_some_and(|(status, out, err)| status == 0 && !(out + &err).is_empty());
            let listed = listing.contains(&format!(" {} ", flag.name));
            assert_eq!(flag.life.includes(release), listed || warned, "{} on {release}", flag.name);
        }
    }
}
