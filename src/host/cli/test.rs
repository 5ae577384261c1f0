//! `zeddy test`: scripts that try a program as a person would.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::machine_line::MachineLine;
use super::tool_files::ToolFiles;
use super::{Result, Status, print, say};
use crate::debug::{self, Coverage, Purpose, Script, ScriptLine, TestResult, Verdict};
use crate::host::files;
use crate::host::settings::Settings;
use crate::machine::Spec;
use crate::operator::Rom;

const EXTENSION: &str = "zxtest";

#[derive(clap::Args)]
pub struct Args {
    /// Scripts, and folders to search for .zxtest files
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE.xml")]
    junit: Option<PathBuf>,

    /// Also write how often each BASIC or source line ran, as lcov
    #[arg(long, value_name = "FILE.info")]
    coverage: Option<PathBuf>,

    /// Write the file of each `expect picture`, and do not compare it
    #[arg(long)]
    update: bool,

    /// A ROM to use in place of the built-in one, on the machines that it fits (repeatable)
    #[arg(long = "rom", value_name = "FILE")]
    roms: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result {
    let roms = args.roms.iter().map(Rom::open);
    let roms = roms.collect::<std::result::Result<Vec<_>, _>>()?;
    let paths: Vec<_> = super::wildcards::expand(&args.paths)
        .iter()
        .flat_map(|path| scripts_in(path))
        .collect();
    files::check_outputs([
        (args.junit.as_deref(), files::Kind::Junit),
        (args.coverage.as_deref(), files::Kind::Lcov),
    ])?;
    let coverage = args.coverage.as_ref().map(|_| Mutex::default());
    let verdicts: Vec<_> = (paths.into_par_iter())
        .flat_map(|(path, text)| {
            let name = path.display().to_string();
            match text.and_then(|text| Script::parse(&name, &text)) {
                Ok(script) => run_script(&script, &path, &roms, args.update, coverage.as_ref()),
                Err(cause) => vec![broken(&name, "script", cause)],
            }
        })
        .collect();
    let (mut results, mut errors) = (String::new(), Vec::new());
    for Verdict {
        script,
        machine,
        result,
        ..
    } in &verdicts
    {
        match result {
            TestResult::Passed => results += &format!("ok      {script} ({machine})\n"),
            TestResult::Failed { message, scene } => {
                results += &format!("FAILED  {script} ({machine})\n{message}\n{scene}");
            }
            TestResult::Broken(cause) => errors.push(cause),
        }
    }
    if let Some(path) = &args.junit {
        files::write_output(path, files::Kind::Junit, &debug::junit(&verdicts)?)?;
    }
    if let Some((path, coverage)) = args.coverage.as_ref().zip(coverage) {
        let coverage = coverage.into_inner()?;
        if coverage.is_empty() {
            say("there is no coverage: no program has a listing or a line file");
        }
        files::write_output(path, files::Kind::Lcov, coverage.lcov().as_bytes())?;
    }
    print(&results)?;
    errors.dedup();
    errors.iter().for_each(say);
    let [passed, failed, broken] = Verdict::totals(&verdicts);
    let (end, status) = match (failed, broken) {
        (0, 0) => (String::new(), Status::Fine),
        (_, 0) => (String::new(), Status::Failed),
        _ => (format!(", {broken} broken"), Status::BadInput),
    };
    print(&format!("{passed} passed, {failed} failed{end}\n"))?;
    Ok(status)
}

/// The script at `path`, or those under it, each with its text or the reason why there is none.
fn scripts_in(path: &Path) -> Vec<(PathBuf, debug::Result<String>)> {
    let read = |path: &Path| {
        let text = files::read_text(path, "a script");
        (path.to_owned(), text.map_err(|error| error.to_string()))
    };
    if !path.is_dir() {
        return vec![read(path)];
    }
    let is_script = |path: &Path| {
        !path.is_dir()
            && path
                .extension()
                .is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION))
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let mut scripts: Vec<_> = entries
        .filter_map(|entry| match entry {
            Ok(entry) => is_script(entry.path()).then(|| read(entry.path())),
            Err(error) => Some((path.to_owned(), Err(error.to_string()))),
        })
        .collect();
    if scripts.is_empty() {
        let cause = format!("there is no .{EXTENSION} file in {}", path.display());
        scripts.push((path.to_owned(), Err(cause)));
    }
    scripts
}

/// A verdict for each of its machines.
fn run_script(
    script: &Script,
    path: &Path,
    roms: &[Rom],
    update: bool,
    coverage: Option<&Mutex<Coverage>>,
) -> Vec<Verdict> {
    let folder = ToolFiles::beside(path);
    let run_on = |line: Option<&ScriptLine>, purpose| {
        let words = line.map_or("", ScriptLine::arguments);
        let attempt = || -> Result<Verdict> {
            let machine = MachineLine::parse(words, script.program.as_deref(), &folder.0)?;
            // The user's settings play no part, so that a script does the same everywhere.
            let mut launch = machine.options.launch(&Settings::default(), 0)?;
            launch.config.own_roms = roms.to_vec();
            let mut operator =
                (launch.operator()).map_err(|error| crate::host::advice::for_error(&error))?;
            let symbols =
                folder.symbols(&operator, launch.file.as_deref(), &script.symbol_files)?;
            let coverage = coverage.filter(|_| purpose != Purpose::Update).map(|all| {
                operator.take_cues();
                (all, operator.clone())
            });
            let result = script.run(&mut operator, &symbols, &folder, purpose);
            if let Some((all, start)) = coverage {
                let own = Coverage::of_run(start, &mut operator, &symbols);
                let real = |path: PathBuf| dunce::canonicalize(&path).unwrap_or(path);
                all.lock()
                    .map_err(|error| error.to_string())?
                    .add(own, real);
            }
            let Spec { model, ram, .. } = operator.machine().spec();
            let mut name = [vec![format!("{model} {ram}")], machine.other_words].concat();
            let rom = roms.iter().find(|rom| rom.name() == operator.rom().name());
            name.extend(rom.map(|rom| format!("--rom {}", rom.name())));
            Ok(Verdict {
                script: script.name.clone(),
                machine: name.join(" "),
                tstates: operator.clock(),
                result,
            })
        };
        attempt().unwrap_or_else(|cause| match line {
            Some(line) => broken(&script.name, words, script.at(line, &cause.to_string())),
            None => broken(&script.name, "script", format!("{}: {cause}", script.name)),
        })
    };
    // The first machine makes the pictures, and then all must agree with them.
    let updated = update.then(|| run_on(script.machines.first(), Purpose::Update));
    match updated {
        Some(
            verdict @ Verdict {
                result: TestResult::Broken(_),
                ..
            },
        ) => vec![verdict],
        _ if script.machines.is_empty() => vec![run_on(None, Purpose::Test)],
        _ => (script.machines.par_iter())
            .enumerate()
            // Only the first machine writes the script's snapshots and screenshots.
            .map(|(index, line)| match index {
                0 => run_on(Some(line), Purpose::Test),
                _ => run_on(Some(line), Purpose::Check),
            })
            .collect(),
    }
}

fn broken(script: &str, machine: &str, cause: String) -> Verdict {
    Verdict {
        script: script.into(),
        machine: machine.into(),
        tstates: 0,
        result: TestResult::Broken(cause),
    }
}
