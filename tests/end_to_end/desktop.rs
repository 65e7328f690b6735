//! A private X server, and keys sent to a window on it.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Output, Stdio},
    time::Duration,
};

use crate::programs::printed;

/// A program that ends with the test at the latest.
pub(crate) struct Process(pub(crate) Option<Child>);

impl Process {
    pub(crate) fn signal(&self, name: &str) {
        self.0
            .iter()
            .for_each(|child| _ = Command::new("kill").args(["-s", name, &child.id().to_string()]).status().unwrap());
    }

    /// Waits for it to end by itself.
    pub(crate) fn output(mut self) -> Output {
        wait_until(|| self.0.as_mut().unwrap().try_wait().unwrap().is_some());
        self.0.take().unwrap().wait_with_output().unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked nicely, the X server removes its socket.
        self.signal("TERM");
        if let Some(mut child) = self.0.take() {
            child.wait().unwrap();
        }
    }
}

#[track_caller]
pub(crate) fn wait_until(mut done: impl FnMut() -> bool) {
    for _ in 0..1200 {
        if done() {
            return;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    panic!("it did not happen within a minute");
}

pub(crate) struct Desktop {
    display: String,
    _server: Process,
    /// The server keeps its pixels in a file here.
    folder: tempfile::TempDir,
}

impl Desktop {
    pub(crate) fn start() -> Self {
        let (mut xvfb, folder) = (Command::new("Xvfb"), tempfile::tempdir().unwrap());
        xvfb.arg("-fbdir").arg(folder.path());
        xvfb.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]);
        let mut server = xvfb.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb must be installed");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        Self { _server: Process(Some(server)), folder, display: format!(":{}", number.unwrap().unwrap()) }
    }

    /// Whether any pixel of the screen has this colour.
    pub(crate) fn shows(&self, [r, g, b]: [u8; 3]) -> bool {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        dump.rchunks_exact(4).take(1280 * 720).any(|pixel| pixel[..3] == [b, g, r])
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, color: [u8; 3]) {
        wait_until(|| self.shows(color));
    }

    /// Taps keys, far enough apart that each has a tick of its own.
    pub(crate) fn keys(&self, keys: &str) {
        keys.split(' ').for_each(|key| _ = self.xdotool(&format!("key {key} sleep 0.4")));
    }

    /// Starts a program, and gives its window the keyboard.
    pub(crate) fn open(&self, program: &mut Command) -> Process {
        let process = Process(Some(program.env("DISPLAY", &self.display).spawn().unwrap()));
        wait_until(|| self.try_xdotool("search --onlyvisible --name . windowfocus --sync").status.success());
        process
    }

    #[track_caller]
    pub(crate) fn xdotool(&self, args: &str) -> String {
        printed(self.try_xdotool(args))
    }

    fn try_xdotool(&self, args: &str) -> Output {
        let mut xdotool = Command::new("xdotool");
        xdotool.env("DISPLAY", &self.display).args(args.split(' ')).output().expect("xdotool must be installed")
    }
}
