//! `life check`: marks a class's answers to a task.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::analysis::Analyst;
use crate::analysis::goal::{Task, Verdict};
use crate::base::control::Control;
use crate::base::text::{counted, excerpt, printable};
use crate::base::threads::in_parallel;
use crate::engine::{Halt, Resources};
use crate::settings::Settings;
use crate::shell::io::{progress, source, terminal};

#[derive(Clone, Copy)]
pub enum Form {
    Text,
    Json,
    Csv,
}

#[derive(serde::Serialize)]
struct Mark {
    file: String,
    author: Option<String>,
    passed: bool,
    reason: String,
}

pub fn run(settings: &Settings, task: &Path, answers: &[PathBuf], form: Form) -> Result<()> {
    let set = source::open_named(task, settings)?;
    let task =
        Task::read(&set.notes, &set.world).with_context(|| excerpt(&task.to_string_lossy()))?;
    let (teacher, answers) = (set.notes.author.as_deref(), files_among(answers)?);
    let marks = progress::watch("answers", 0..answers.len() as u64, |control| {
        let numbered = answers.iter().enumerate();
        let mut marks = in_parallel(settings.resources.threads, numbered, |(index, file)| {
            control.report(index as u64);
            (index, mark(&task, file, teacher, settings, &control.without_progress()))
        });
        marks.sort_by_key(|(index, _)| *index);
        marks.into_iter().map(|(_, mark)| mark).collect::<Result<Vec<_>, _>>()
    })?;
    match form {
        Form::Json => terminal::print_json(&marks),
        Form::Csv => terminal::write(|out| write_csv(&marks, out)),
        Form::Text => terminal::print(&table(&marks)),
    }
}

/// A folder stands for the files in it that are not hidden, in the order of their names.
fn files_among(names: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for name in names {
        if !name.is_dir() {
            files.push(name.clone());
            continue;
        }
        let entries = name.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let mut entries = entries.with_context(|| excerpt(&name.to_string_lossy()))?;
        entries.retain(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
        entries.sort_by_key(|it| it.file_name());
        files.extend(entries.iter().map(|it| it.path()));
    }
    Ok(files)
}

/// An answer that still has the `teacher`'s name has no author of its own.
fn mark(
    task: &Task,
    path: &Path,
    teacher: Option<&str>,
    settings: &Settings,
    control: &Control,
) -> Result<Mark, Halt> {
    control.check()?;
    let file = path.to_string_lossy().into_owned();
    let answer = match source::open_answer(path, task.start().rule, settings) {
        Ok(answer) => answer,
        Err(cause) => {
            return Ok(Mark {
                file,
                author: None,
                passed: false,
                reason: printable(&format!("{cause:#}")),
            });
        }
    };
    let mut analyst = Analyst::new(Resources { threads: 1, ..settings.resources }, control);
    let (passed, reason) = match task.judge_file(&mut analyst, &answer.world) {
        Ok(Verdict::Met) => (true, "the goal is met".into()),
        Ok(Verdict::Fails(why)) => (false, why),
        Err(Halt::Cancelled) => return Err(Halt::Cancelled),
        Err(halt) => (false, halt.to_string()),
    };
    Ok(Mark {
        file,
        author: answer.notes.author.filter(|name| Some(name.as_str()) != teacher),
        passed,
        reason,
    })
}

/// A spreadsheet would run a field that begins like a formula, unless an apostrophe comes first.
fn as_text(field: &str) -> String {
    let quote = if field.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{quote}{}", printable(field))
}

fn write_csv(marks: &[Mark], out: &mut dyn std::io::Write) -> std::io::Result<()> {
    let mut sheet = csv::Writer::from_writer(out);
    sheet.write_record(["file", "author", "passed", "reason"])?;
    for Mark { file, author, passed, reason } in marks {
        sheet.write_record(
            [file, author.as_deref().unwrap_or_default(), &passed.to_string(), reason].map(as_text),
        )?;
    }
    sheet.flush()
}

fn table(marks: &[Mark]) -> String {
    let width = marks.iter().map(|it| excerpt(&it.file).chars().count()).max().unwrap_or(0);
    let rows = marks.iter().map(|Mark { file, author, passed, reason }| {
        let (file, author) = (excerpt(file), excerpt(author.as_deref().unwrap_or("-")));
        format!(
            "{}  {author:<20}  {file:<width$}  {reason}\n",
            if *passed { "pass" } else { "FAIL" }
        )
    });
    let passed = marks.iter().filter(|mark| mark.passed).count();
    format!(
        "{}{passed} of {} passed.",
        String::from_iter(rows),
        counted(marks.len() as u64, "answer")
    )
}
