//! A folder served on this machine, and headless Chromium driven through its debugging pipe.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    path::Path,
    process::{ChildStdin, ChildStdout, Command, Stdio},
};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::desktop::{Process, wait_until};

/// Returns its address.
fn serve(folder: &Path) -> String {
    let (listener, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), folder.to_owned());
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let folder = folder.clone();
            std::thread::spawn(move || {
                let head: Vec<_> =
                    BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
                let name = head.first()?.split([' ', '?']).nth(1)?.rsplit('/').next()?;
                let kind = if name.ends_with(".js") { "text/javascript" } else { "text/html" };
                let (status, body) = std::fs::read(folder.join(name)).map_or((404, Vec::new()), |body| (200, body));
                write!(stream, "HTTP/1.0 {status} -\r\nContent-Type: {kind}\r\n\r\n").and(stream.write_all(&body)).ok()
            });
        }
    });
    address
}

pub(crate) struct Browser {
    address: String,
    pipe: (ChildStdin, BufReader<ChildStdout>),
    session: Value,
    _process: Process,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub(crate) fn start(folder: &Path) -> Self {
        let flags = "--headless --no-sandbox --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader \
            --disable-background-networking --disable-component-update --disable-dev-shm-usage --no-proxy-server";
        let (mut shell, profile) = (Command::new("sh"), tempfile::tempdir().unwrap());
        shell
            .arg("-c")
            .arg(format!("exec chromium {flags} --user-data-dir=\"$0\" 3<&0 4>&1 >/dev/null 2>&1"))
            .arg(profile.path());
        let mut child = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let pipe = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        let mut it = Self {
            address: serve(folder),
            pipe,
            session: "".into(),
            _process: Process(Some(child)),
            _profile: profile,
        };
        let target = it.call("Target.createTarget", json!({"url": "about:blank"}))["targetId"].take();
        it.session = it.call("Target.attachToTarget", json!({"targetId": target, "flatten": true}))["sessionId"].take();
        it.call(
            "Emulation.setDeviceMetricsOverride",
            json!({"width": 480, "height": 270, "deviceScaleFactor": 1, "mobile": false}),
        );
        it.call("Page.enable", json!({}));
        it
    }

    pub(crate) fn call(&mut self, method: &str, params: Value) -> Value {
        let mut answer = Value::Null;
        wait_until(|| {
            answer = self.exchange(method, &params);
            // Between two pages there is nobody to ask.
            answer["error"]["message"] != "Not attached to an active page"
        });
        assert!(answer["error"].is_null(), "{answer}");
        answer["result"].take()
    }

    fn exchange(&mut self, method: &str, params: &Value) -> Value {
        write!(self.pipe.0, "{}\0", json!({"id": 1, "sessionId": self.session, "method": method, "params": params}))
            .unwrap();
        let messages =
            self.pipe.1.by_ref().split(0).map(|bytes| serde_json::from_slice::<Value>(&bytes.unwrap()).unwrap());
        messages.into_iter().find(|message| message["id"] == 1).expect("Chromium must be installed")
    }

    pub(crate) fn open(&mut self, query: &str) {
        self.call("Page.navigate", json!({"url": format!("{}/index.html?{query}", self.address)}));
    }

    /// What a script gives.
    pub(crate) fn ask(&mut self, script: &str) -> Value {
        self.call("Runtime.evaluate", json!({"expression": script}))["result"]["value"].take()
    }

    pub(crate) fn key(&mut self, code: &str, down: bool) {
        self.call(
            "Input.dispatchKeyEvent",
            json!({"type": if down { "keyDown" } else { "keyUp" }, "code": code, "key": code}),
        );
    }

    pub(crate) fn tap(&mut self, codes: &str) {
        for code in codes.split(' ') {
            [true, false].into_iter().for_each(|down| self.key(code, down));
            std::thread::sleep(std::time::Duration::from_millis(700));
        }
    }

    pub(crate) fn picture(&mut self) -> image::RgbImage {
        let shot = self.call("Page.captureScreenshot", json!({}));
        image::load_from_memory(&BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap()).unwrap().into_rgb8()
    }
}
