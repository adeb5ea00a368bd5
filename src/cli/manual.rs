//! `--help`, completions and the man page, all made from the flags.

use anyhow::Result;
use clap::CommandFactory;
use clap_mangen::Man;

use super::flags::{Cli, GROUPS};
use crate::settings::Scheme;
use crate::shell::io::terminal;

/// The flags, with a `--help` that has the subcommands in groups. clap would put them in one list.
pub fn command() -> clap::Command {
    let (command, mut groups) = (Cli::command(), String::new());
    for (heading, names) in GROUPS {
        groups += &format!("{}{heading}:{0:#}\n", command.get_styles().get_header());
        for subcommand in names.iter().filter_map(|name| command.find_subcommand(name)) {
            groups += &format!(
                "  {:<14} {}\n",
                subcommand.get_name(),
                subcommand.get_about().unwrap_or_default()
            );
        }
        groups.push('\n');
    }
    // The template's own list of subcommands is left out, as they are hidden in this copy.
    let plain = command.clone().mut_subcommands(|it| it.hide(true)).disable_help_subcommand(true);
    let usage = command.clone().render_usage();
    let template = format!("{{about}}.\n\n{}\n\n{groups}{{all-args}}{{after-help}}", usage.ansi());
    command.override_help(plain.help_template(template).render_help())
}

pub fn completions(shell: clap_complete::Shell) -> Result<()> {
    // The generator panics if a write fails, so it does not get stdout itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "life", &mut script);
    terminal::write(|out| out.write_all(&script))
}

/// One page, with each subcommand's own options on it: there are no other pages to refer to.
pub fn page() -> Result<()> {
    let command = Cli::command();
    let shared: Vec<_> = command.get_arguments().filter_map(|flag| flag.get_long()).collect();
    let man = Man::new(command.clone());
    terminal::write(|out| {
        man.render_title(out)?;
        man.render_name_section(out)?;
        verbatim(
            out,
            "SYNOPSIS",
            &command.clone().render_usage().to_string().replace("Usage:", "      "),
        )?;
        man.render_options_section(out)?;
        for subcommand in command.get_subcommands() {
            let brief = subcommand.clone().mut_args(|flag| {
                let is_shared = flag.get_help_heading().is_some()
                    && flag.get_long().is_some_and(|long| shared.contains(&long));
                flag.hide(is_shared)
            });
            let name = format!("life {}", subcommand.get_name());
            let help = brief.bin_name(&name).disable_help_flag(true).term_width(70).render_help();
            verbatim(out, &name.to_uppercase(), &help.to_string())?;
        }
        verbatim(out, "THE ARGS OF LIFECV", &super::lifecv::args_text())?;
        verbatim(out, "THE WINDOW", &crate::ui::help::text(Scheme::Standard))?;
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        verbatim(out, "EXAMPLES", examples.trim_start_matches("Examples:\n"))?;
        verbatim(
            out,
            "EXIT STATUS",
            "0 for success, 1 for bad input or a failed write, 2 for bad usage.",
        )
    })
}

fn verbatim(out: &mut dyn std::io::Write, heading: &str, text: &str) -> std::io::Result<()> {
    writeln!(out, ".SH \"{heading}\"\n.nf")?;
    for line in text.lines() {
        writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(out, ".fi")
}
