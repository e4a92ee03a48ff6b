//! Carries a batch through a reset of the GPU, which ends every context on it.

use std::fmt::Display;
use std::sync::RwLock;

use crate::engine::{Gpu, Options};
use crate::error::{ErrorKind, Result};

/// A second try has the GPU to itself, so a file that fails twice is the one to blame.
static GPU: RwLock<()> = RwLock::new(());

/// The outcome of `work` on the file of this `name`, after a second try if the context was lost.
/// `gpu` is then a new one. The outer error says that none could be opened.
#[doc(hidden)]
pub fn through_resets<T>(
    gpu: &mut Gpu,
    options: &Options,
    name: &impl Display,
    work: impl Fn(&Gpu) -> Result<T>,
) -> Result<Result<T>> {
    let shared = GPU.read();
    let loss = match work(gpu) {
        Err(error) if error.kind() == ErrorKind::Context => error,
        outcome => return Ok(outcome),
    };
    drop(shared);
    let _alone = GPU.write();
    log::warn!("{name}: {loss}; trying again in a new context");
    *gpu = options.headless()?;
    let outcome = work(gpu);
    if outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Context) {
        *gpu = options.headless()?;
    }
    Ok(outcome)
}
