//! From the arguments to the subcommand or the window, and from the outcome to an exit status.

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use super::flags::{Cli, Finding, Input, Interactive, Reach, Subcommand};
use super::resolve;
use super::usage::Usage;
use super::{advice, lifecv, manual};
use crate::analysis::objects::cycle::Cycle;
use crate::analysis::solve::{self, Answer, CannotAsk, Effort, Options};
use crate::base::text::printable;
use crate::base::threads::cores;
use crate::engine::Halt;
use crate::model::world::World;
use crate::settings::{GRAIN_IS_FLAT, Settings};
use crate::shell;
use crate::shell::commands::check::Form;
use crate::shell::io::{collections, progress, terminal};
use crate::view::picture::{FilmOptions, PictureKind};

const BAD_INPUT: u8 = 1;
const BAD_USAGE: u8 = 2;

pub fn main() -> ExitCode {
    shell::io::signals::fail_writes_past_the_size_limit();
    match dispatch(parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            let advice = advice::for_error(&error).map(|advice| format!(": {advice}"));
            terminal::tell(&format!("{error:#}{}", advice.unwrap_or_default()));
            ExitCode::from(match advice::halt_in(&error) {
                Some(Halt::Cancelled) => shell::io::signals::INTERRUPTED,
                _ if error.is::<Usage>() => BAD_USAGE,
                _ => BAD_INPUT,
            })
        }
    }
}

/// clap quotes a bad argument as it stands. So its message, or the help, is made again from printable ones.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let arguments = std::env::args_os().map(|it| printable(&it.to_string_lossy()));
        manual::command().try_get_matches_from(arguments).err().unwrap_or(error).exit()
    })
}

fn dispatch(cli: Cli) -> Result<()> {
    // The window indexes in the background. A subcommand needs the names before it starts.
    let collections =
        resolve::existing(cli.subcommand.as_ref().map_or(&[], Subcommand::collections))?;
    if !collections.is_empty() {
        progress::watch("patterns indexed", progress::NO_END, |control| {
            collections::index(&collections, cores(), control)
        })
        .map_err(Halt::from)?;
    }
    match cli.subcommand {
        None => interactive(&cli.interactive),
        Some(Subcommand::Patterns { json, .. }) => shell::commands::patterns::list(json),
        Some(Subcommand::Completions { shell }) => manual::completions(shell),
        Some(Subcommand::Check { task, answers, json, csv, engine }) => {
            let form = if json {
                Form::Json
            } else if csv {
                Form::Csv
            } else {
                Form::Text
            };
            shell::commands::check::run(&resolve::engine_only(&engine)?, &task, &answers, form)
        }
        Some(Subcommand::Parent { reach: Reach { margin, fewest }, finding, input }) => {
            let (source, generations) = (world_of(&input)?, input.board.generations.unwrap_or(1));
            find(finding, "of any size", |effort| {
                solve::parent(&source, generations, Options { margin, fewest }, effort)
            })
        }
        Some(Subcommand::Complete { period, reach: Reach { margin, fewest }, finding, input }) => {
            let source = world_of(&input)?;
            find(finding, "of any size", |effort| {
                solve::complete(&source, period, Options { margin, fewest }, effort)
            })
        }
        Some(Subcommand::Search { period, shift, size, symmetry, rule, finding, .. }) => {
            find(finding, &format!("in a box of {size}"), |effort| {
                solve::search(
                    rule,
                    Cycle { period, shift },
                    size,
                    symmetry.unwrap_or_default(),
                    effort,
                )
            })
        }
        Some(Subcommand::Catalysts { with, json, input }) => {
            shell::commands::building::catalysts(&resolve::with_cells(&input)?, &with, json)
        }
        Some(Subcommand::Synthesis { gliders, json, input }) => {
            shell::commands::building::synthesis(
                &resolve::with_cells(&input)?,
                gliders.into(),
                json,
            )
        }
        Some(Subcommand::Manpage) => manual::page(),
        Some(Subcommand::DesktopEntry) => shell::window::desktop_entry::install(),
        Some(Subcommand::Identify { input, long, json }) => {
            shell::commands::identify::run(&resolve::with_cells(&input)?, long, json)
        }
        Some(Subcommand::Census { input, soups: None, json, .. }) => {
            shell::commands::census::of_source(&resolve::with_cells(&input)?, json)
        }
        Some(Subcommand::Census { mut input, soups: Some(count), root, json }) => {
            let root = root.map(|root| (root, input.board.symmetry.take().unwrap_or_default()));
            shell::commands::census::of_soups(&resolve::soups(input)?, count, root, json)
        }
        Some(Subcommand::Collide { ship, target, makes, json, board, engine }) => {
            let [ship, target] = [ship, target].map(|source| {
                resolve::headless(&Input {
                    source: Some(source),
                    board: board.clone(),
                    engine: engine.clone(),
                })
            });
            shell::commands::collide::run(&ship?, &target?, makes.as_deref(), json)
        }
        Some(Subcommand::Render {
            input,
            display,
            output,
            frames,
            every,
            speed,
            region,
            labels,
        }) => {
            let film = FilmOptions {
                kind: PictureKind::Gif,
                frames,
                every,
                frames_a_second: speed,
                follows: display.follow,
            };
            let settings = told_of_grain(resolve::picture(&input, &display)?);
            shell::commands::render::run(&settings, &output, film, region, labels)
        }
        Some(Subcommand::Run { input, output, until_stable, json }) => {
            if json && output.as_ref().is_some_and(|output| output.as_os_str() == "-") {
                return Err(Usage("--json and -o - both want stdout: choose one".into()).into());
            }
            let settings = resolve::headless(&input)?;
            shell::commands::run::run(&settings, output.as_deref(), until_stable, json)
        }
    }
}

fn world_of(input: &Input) -> Result<World> {
    Ok(shell::io::source::load(&resolve::with_cells(input)?)?.0.into_world())
}

fn find(
    finding: Finding,
    scope: &str,
    ask: impl FnOnce(&mut Effort) -> Result<Answer, CannotAsk>,
) -> Result<()> {
    shell::commands::solve::run(ask, finding.output.as_deref(), finding.json, scope)
}

fn interactive(flags: &Interactive) -> Result<()> {
    if flags.lifecv.generate {
        let (settings, lifecv::Generator { size, shares }) = resolve::generator(flags)?;
        return terminal::write(|out| {
            // As a comment, so that the output is still an INIT file.
            if settings.prints_seed {
                writeln!(out, "# seed={}", settings.seed.number)?;
            }
            crate::format::generate_init(size, &shares, settings.seed, out)
        });
    }
    let mut settings = told_of_grain(resolve::interactive(flags)?);
    if settings.prints_seed {
        terminal::print(&format!("seed={}", settings.seed.number))?;
    }
    if flags.lifecv.text {
        shell::commands::text::run(&settings)
    } else {
        settings.collections.extend(collections::usual());
        shell::window::run(settings)
    }
}

fn told_of_grain(settings: Settings) -> Settings {
    if settings.ignores_grain() {
        terminal::tell(GRAIN_IS_FLAT);
    }
    settings
}

/// The settings for a window's command line, given without the program's name.
#[cfg(any(test, feature = "bench"))]
pub fn settings_for(line: &str) -> Result<Settings> {
    let cli = Cli::try_parse_from(std::iter::once("life").chain(line.split_whitespace()))?;
    Ok(resolve::interactive(&cli.interactive)?)
}

#[cfg(test)]
#[test]
fn every_subcommand_is_offered_as_a_hint_and_listed_in_the_help() {
    for subcommand in <Cli as clap::CommandFactory>::command().get_subcommands() {
        let mistyped = format!("{}x", subcommand.get_name());
        assert_eq!(shell::io::source::nearest_name(mistyped.as_ref()), Some(subcommand.get_name()));
        assert!(
            super::flags::GROUPS.iter().any(|(_, names)| names.contains(&subcommand.get_name()))
        );
    }
}
