//! `texelflow completions` and `texelflow manual`, which are generated from the arguments.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::Outcome;

pub fn completions(mut command: Command, shell: Shell) -> Outcome {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page, with a section for each command.
pub fn manual(command: Command) -> Outcome {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (page, mut text) = (Man::new(command.clone()), Vec::new());
    page.render_title(&mut text)?;
    page.render_name_section(&mut text)?;
    page.render_synopsis_section(&mut text)?;
    page.render_options_section(&mut text)?;
    for each in command.get_subcommands() {
        let (part, mut sections) = (Man::new(each.clone()), Vec::new());
        part.render_synopsis_section(&mut sections)?;
        part.render_description_section(&mut sections)?;
        part.render_options_section(&mut sections)?;
        let subsections = String::from_utf8_lossy(&sections).replace(".SH ", ".SS ");
        write!(text, ".SH \"TEXELFLOW {}\"\n{subsections}", each.get_name().to_uppercase())?;
    }
    Ok(io::stdout().write_all(&text)?)
}
