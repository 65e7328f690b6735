//! The `metagine` command. Success exits 0, a bad file 1, and bad usage 2.

mod inspect;
mod look;
mod new;
mod output;
mod package;

use std::process::ExitCode;

use clap::Parser;

/// Tools for making games with Metagine.
#[derive(Parser)]
#[command(name = "metagine", version)]
enum Command {
    New(new::New),
    Inspect(inspect::Inspect),
    Look(look::Show),
    Package(package::Package),
}

type Result<T = (), E = metagine::sim::Error> = std::result::Result<T, E>;

fn main() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::new().filter_or("METAGINE_LOG", "warn")).init();
    let done = match Command::parse() {
        Command::New(new) => new.run(),
        Command::Inspect(inspect) => inspect.run(),
        Command::Look(show) => show.run(),
        Command::Package(package) => package.run(),
    };
    done.inspect_err(output::complain).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
