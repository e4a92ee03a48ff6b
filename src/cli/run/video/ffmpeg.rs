//! The `ffmpeg` and `ffprobe` programs, as children that never outlive us.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::thread::{self, JoinHandle};

use texelflow::{Error, Result};

/// The command for `program`. It prints only errors, each marked with its level.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    command.args(["-hide_banner", "-v", "repeat+level+error"]).stdin(Stdio::null());
    command.env("AV_LOG_FORCE_NOCOLOR", "1");
    command
}

/// If we are killed, a decoder ends at its next frame, but an encoder would finish all that it holds.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn end_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Signal, set_parent_process_death_signal};
    // SAFETY: it is one system call, which neither allocates nor locks.
    unsafe { command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?)) };
}

/// A path as ffmpeg must be given it, or it might take it for an option or an address.
pub fn url(path: &Path) -> OsString {
    OsString::from_iter(["file:".as_ref(), path.as_os_str()])
}

/// Runs a short command to its end. `file` is what messages are about.
pub fn output(command: &mut Command, file: &Path) -> Result<Output> {
    command.output().map_err(|cause| cannot_start(command, &cause, file))
}

fn cannot_start(command: &Command, cause: &io::Error, file: &Path) -> Error {
    let program = command.get_program().display();
    let advice = "install ffmpeg 5.1 or later, as with `apt install ffmpeg`";
    match cause.kind() {
        io::ErrorKind::NotFound => {
            Error::file(file, format_args!("video needs the `{program}` program; {advice}"))
        }
        _ => Error::file(file, format_args!("cannot start `{program}`: {cause}")),
    }
}

/// One of ffmpeg's errors.
pub struct Complaint {
    pub text: String,
    /// Whether it is from the program itself, and not from a codec or a format.
    pub is_general: bool,
}

impl Complaint {
    /// From a line such as `[h264 @ 0x55d0] [error] no frame!`.
    pub fn of(line: &str) -> Option<Self> {
        let (speaker, text) =
            line.split_once("[error] ").or_else(|| line.split_once("[fatal] "))?;
        Some(Self { text: text.trim().to_owned(), is_general: speaker.is_empty() })
    }
}

/// A running child. To drop it is to kill it.
pub struct Process {
    pub child: Child,
    listener: Option<JoinHandle<Vec<Complaint>>>,
}

/// How a child ended.
pub struct Ending {
    pub status: std::process::ExitStatus,
    /// The first few.
    pub complaints: Vec<Complaint>,
}

impl Process {
    /// `hear` gets each line of its standard error, and says whether it is an error.
    pub fn start(
        command: &mut Command,
        file: &Path,
        hear: impl FnMut(&str) -> Option<Complaint> + Send + 'static,
    ) -> Result<Self> {
        let started = command.stderr(Stdio::piped()).spawn();
        let mut child = started.map_err(|cause| cannot_start(command, &cause, file))?;
        let messages = BufReader::new(child.stderr.take().expect("it is piped"));
        Ok(Self { child, listener: Some(thread::spawn(|| listen(messages, hear))) })
    }

    pub fn wait(&mut self, file: &Path) -> Result<Ending> {
        let status = self.child.wait().map_err(|cause| Error::file(file, cause))?;
        let complaints = self.listener.take().and_then(|it| it.join().ok()).unwrap_or_default();
        Ok(Ending { status, complaints })
    }
}

fn listen(
    messages: impl BufRead,
    mut hear: impl FnMut(&str) -> Option<Complaint>,
) -> Vec<Complaint> {
    const MOST_OF_A_KIND: usize = 2;
    let mut kept: Vec<Complaint> = Vec::new();
    for line in messages.split(b'\n').map_while(io::Result::ok) {
        let has_room = |new: &Complaint| {
            kept.iter().filter(|old| old.is_general == new.is_general).count() < MOST_OF_A_KIND
        };
        let complaint = hear(&String::from_utf8_lossy(&line)).filter(has_room);
        kept.extend(complaint);
    }
    kept
}

impl Ending {
    /// What ffmpeg said first, or else how it ended.
    pub fn cause(&self) -> String {
        let first = self.complaints.first().map(|complaint| complaint.text.clone());
        first.unwrap_or_else(|| format!("ffmpeg ended with {}", self.status))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
