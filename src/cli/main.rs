//! The `texelflow` command. It is a crate of its own, so it sees only the public API.

mod arguments;
mod check;
mod failure;
mod help_files;
mod info;
mod measure;
mod messages;
mod ops;
mod parse;
mod plan;
mod run;
mod shapes;
mod sort;
#[cfg(feature = "viewer")]
#[path = "../viewer/mod.rs"]
mod viewer;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use texelflow::Options;

/// It keeps large blocks for reuse. With the system's, a third of the time that it takes to decode
/// a photo goes on faulting in fresh pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Image filters and parallel algorithms as OpenGL compute shaders.
#[derive(Parser)]
#[command(name = "texelflow", version)]
struct Cli {
    /// The device to use, by its number in `texelflow info` [default: a GPU, else software]
    #[arg(long, global = true, value_name = "N")]
    device: Option<usize>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Filter images through a pipeline
    Run(run::Run),
    /// Tune a pipeline in a window, and reload its files as they are saved
    #[cfg(feature = "viewer")]
    View(viewer::View),
    /// Show a pipeline's dispatches, barriers and memory
    Plan(plan::Plan),
    /// List the ops, or describe one
    Ops(ops::Ops),
    /// Print the statistics, the histogram or the connected regions of images
    Measure(measure::Measure),
    /// Find circles, triangles, rectangles and octagons, or any outline, and print JSON
    Shapes(shapes::Shapes),
    /// Sort a file of numbers, of any size
    Sort(sort::Sort),
    /// Show the devices, their limits and their fast paths
    Info,
    /// Test every op and algorithm on this driver, and print a report
    Check(check::Check),
    /// Print a script that completes commands and flags in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, for `man -l -`
    Manual,
}

fn main() -> ExitCode {
    messages::install();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(mistake) => return failure::Failure::of_arguments(&mistake).report(),
    };
    let options =
        cli.device.into_iter().fold(Options::default().keep_current(true), Options::device);
    let outcome = match cli.command {
        Command::Run(run) => run.execute(&options),
        #[cfg(feature = "viewer")]
        Command::View(view) => view.execute(&options),
        Command::Plan(plan) => plan.execute(&options),
        Command::Ops(ops) => ops.execute(),
        Command::Measure(measure) => measure.execute(&options),
        Command::Shapes(shapes) => shapes.execute(&options),
        Command::Sort(sort) => sort.execute(&options),
        Command::Info => info::execute(&options),
        Command::Check(check) => check.execute(&options),
        Command::Completions { shell } => help_files::completions(Cli::command(), shell),
        Command::Manual => help_files::manual(Cli::command()),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
