//! A screen to open windows on, look at, and send keys and clicks to.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use texelflow::io::{self, ReadOptions};
use texelflow::{Layout, Pixels, Size};

/// Only a failure waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// Asks again and again, until there is an answer.
#[track_caller]
pub fn wait_for<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = answer() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "waited in vain for {what}");
        sleep(Duration::from_millis(50));
    }
}

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    display: String,
    _server: Running,
    /// Holds the screen's memory, and the test's files.
    folder: TempDir,
}

impl Desktop {
    pub fn new(size: Size) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-screen", "0"]);
        xvfb.arg(format!("{size}x24")).arg("-fbdir").arg(folder.path());
        let server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.expect("Xvfb, which `.ci/install x11` installs"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next();
        Self {
            display: format!(":{}", number.expect("Xvfb starts").unwrap()),
            _server: server,
            folder,
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Has a command run on this screen, among the test's files.
    pub fn host<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .current_dir(&self.folder)
    }

    /// Runs `xdotool`.
    #[track_caller]
    pub fn send(&self, words: &str) {
        let status = self.host(&mut Command::new("xdotool")).args(words.split(' ')).status();
        assert!(status.expect("xdotool, which `.ci/install x11` installs").success(), "{words}");
    }

    /// Waits for a window whose title holds `word`, gives it the keyboard, and gives its id.
    pub fn focus(&self, word: &str) -> String {
        let id = wait_for("the window", || {
            let mut search = Command::new("xdotool");
            let found =
                self.host(&mut search).args(["search", "--onlyvisible", "--name", word]).output();
            Some(String::from_utf8(found.unwrap().stdout).unwrap().lines().next()?.to_owned())
        });
        self.send(&format!("windowfocus --sync {id}"));
        id
    }

    /// Xvfb keeps its screen as an X window dump: a header, a palette, and rows of BGRX.
    pub fn screenshot(&self) -> Shot {
        let dump = fs::read(self.path("Xvfb_screen0")).unwrap();
        let field =
            |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap()) as usize;
        let (header, width, height, colours) = (field(0), field(4), field(5), field(19));
        let pixels = dump[header + 12 * colours..].chunks(4).map(|it| [it[2], it[1], it[0]]);
        Shot { width, pixels: pixels.take(width * height).collect() }
    }

    /// Waits until the screen shows something, and gives what `find` made of it.
    #[track_caller]
    pub fn wait_to_see<T>(&self, what: &str, find: impl Fn(&Shot) -> Option<T>) -> T {
        wait_for(what, || find(&self.screenshot()))
    }
}

#[derive(Clone, PartialEq)]
pub struct Shot {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Shot {
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> [u8; 3]) -> Self {
        Self {
            width,
            pixels: (0..width * height).map(|at| pixel(at % width, at / width)).collect(),
        }
    }

    /// Reads an 8-bit RGB file.
    pub fn open(path: &Path) -> Self {
        let (pixels, _) = io::read(path, &ReadOptions::default()).unwrap();
        assert_eq!(pixels.desc().pixel_bytes(), 3);
        Self {
            width: pixels.desc().size().width as usize,
            pixels: pixels.bytes().as_chunks().0.to_vec(),
        }
    }

    pub fn save(&self, path: &Path) {
        let size = Size::new(self.width as u32, self.height() as u32);
        let pixels = Pixels::from_samples(self.pixels.as_flattened(), size, Layout::Rgb).unwrap();
        io::write(path, &pixels, &Default::default(), &Default::default()).unwrap();
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn at(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    pub fn part(&self, [left, top]: [usize; 2], width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| self.at(left + x, top + y))
    }

    /// The corner at which this holds exactly `part`.
    pub fn find(&self, part: &Self) -> Option<[usize; 2]> {
        let holds = |&at: &usize| {
            let mut rows = part.pixels.chunks(part.width).enumerate();
            rows.all(|(y, row)| {
                self.pixels.get(at + y * self.width..).is_some_and(|it| it.starts_with(row))
            })
        };
        let candidates = (0..self.pixels.len()).filter(|&at| self.pixels[at] == part.pixels[0]);
        candidates.into_iter().find(holds).map(|at| [at % self.width, at / self.width])
    }

    /// The corner of the first square of this colour, three pixels a side.
    pub fn find_colour(&self, colour: [u8; 3]) -> Option<[usize; 2]> {
        self.find(&Self::from_fn(3, 3, |_, _| colour))
    }
}
