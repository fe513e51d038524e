//! A page in headless Chromium, driven over the pipe of its DevTools protocol.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

/// Only a browser that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(180);

pub(super) struct Browser {
    process: Child,
    messages: Receiver<Value>,
    /// Those that have come, and that nobody has waited for yet.
    events: Vec<Value>,
    session: Option<Value>,
    calls: u32,
    folder: TempDir,
}

impl Browser {
    /// A browser whose window is `width` pixels wide, and still empty.
    pub(super) fn new(width: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        // Chromium expects the pipe on descriptors 3 and 4.
        let mut command = Command::new("sh");
        command.args(["-c", r#"exec "$0" "$@" 3<&0 4>&1 >/dev/null"#]);
        command.arg(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        command.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
        command.args(["--disable-background-networking", "--disable-component-update"]);
        command.args(["--disable-sync", "--remote-debugging-pipe"]);
        command.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&fs::metadata(folder.path()).unwrap()) == 0 {
            // Chromium does not start as root otherwise.
            command.arg("--no-sandbox");
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().expect("a shell runs");
        let (output, (sender, messages)) = (process.stdout.take().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let texts = BufReader::new(output).split(0).map_while(Result::ok);
            texts
                .map(|text| serde_json::from_slice(&text).unwrap())
                .try_for_each(|it| sender.send(it))
        });

        let mut browser =
            Self { process, messages, events: vec![], session: None, calls: 0, folder };
        let downloads = browser.path("downloads");
        let saving =
            json!({"behavior": "allowAndName", "downloadPath": downloads, "eventsEnabled": true});
        browser.call("Browser.setDownloadBehavior", saving);
        let tab = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let tab = json!({"targetId": tab["targetId"], "flatten": true});
        browser.session = Some(browser.call("Target.attachToTarget", tab)["sessionId"].take());
        for domain in ["Page", "Runtime", "Network"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        let window =
            json!({"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false});
        browser.call("Emulation.setDeviceMetricsOverride", window);
        browser
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Opens a page from a file, with `hash` at the end of its address.
    pub(super) fn open(&mut self, page: &str, hash: &str) -> &mut Self {
        let file = self.path(&format!("page-{}.html", self.calls));
        fs::write(&file, page).unwrap();
        self.load("Page.navigate", json!({"url": format!("file://{}{hash}", file.display())}))
    }

    pub(super) fn reload(&mut self) -> &mut Self {
        self.load("Page.reload", json!({}))
    }

    fn load(&mut self, method: &str, parameters: Value) -> &mut Self {
        self.events.clear();
        self.call(method, parameters);
        self.event("Page.loadEventFired", |_| true);
        self
    }

    /// The value of some JavaScript, which may use the functions of `reader.js`.
    pub(super) fn eval(&mut self, script: &str) -> Value {
        let expression = format!("{{ {}\n{script} }}", include_str!("reader.js"));
        let request =
            json!({"expression": expression, "returnByValue": true, "awaitPromise": true});
        let mut answer = self.call("Runtime.evaluate", request);
        assert!(answer["exceptionDetails"].is_null(), "{script}: {answer}");
        answer["result"]["value"].take()
    }

    #[track_caller]
    pub(super) fn expect(&mut self, script: &str, wanted: impl Into<Value>) -> &mut Self {
        assert_eq!(self.eval(script), wanted.into(), "{script}");
        self
    }

    /// Types over what is in the search box, letter by letter.
    pub(super) fn search(&mut self, text: &str) -> &mut Self {
        self.eval("$('#search').focus(); $('#search').select()");
        for letter in text.chars() {
            self.call("Input.insertText", json!({"text": letter}));
        }
        self
    }

    pub(super) fn press_enter(&mut self) -> &mut Self {
        for kind in ["keyDown", "keyUp"] {
            let key =
                json!({"type": kind, "key": "Enter", "windowsVirtualKeyCode": 13, "text": "\r"});
            self.call("Input.dispatchKeyEvent", key);
        }
        self
    }

    /// Clicks with the mouse on the visible link or button whose text starts so.
    pub(super) fn click(&mut self, text: &str) -> &mut Self {
        let spot = self.eval(&format!("middleOf(control({}))", json!(text)));
        for kind in ["mousePressed", "mouseReleased"] {
            let click = json!({"type": kind, "x": spot[0], "y": spot[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", click);
        }
        self
    }

    /// The cells of the file that the button "Download" gives.
    pub(super) fn download(&mut self) -> Vec<Vec<String>> {
        self.click("Download");
        let done = self.event("Browser.downloadProgress", |it| it["state"] == "completed");
        let file = self.path("downloads").join(done["guid"].as_str().unwrap());
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(file).unwrap();
        reader.records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
    }

    /// The addresses that the page has asked for since it was opened, its own included.
    pub(super) fn requests(&self) -> Vec<&Value> {
        let sent = self.events.iter().filter(|it| it["method"] == "Network.requestWillBeSent");
        sent.map(|event| &event["params"]["request"]["url"]).collect()
    }

    pub(super) fn call(&mut self, method: &str, parameters: Value) -> Value {
        let id = self.send(method, parameters).expect("Chromium listens");
        let mut answer = self.message(|message| message["id"] == id);
        assert!(answer["error"].is_null(), "{method}: {answer}");
        answer["result"].take()
    }

    fn send(&mut self, method: &str, parameters: Value) -> std::io::Result<u32> {
        self.calls += 1;
        let mut request = json!({"id": self.calls, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            request["sessionId"] = session.clone();
        }
        let pipe = self.process.stdin.as_mut().expect("it is piped");
        pipe.write_all(format!("{request}\0").as_bytes()).map(|()| self.calls)
    }

    fn event(&mut self, method: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        self.message(|it| it["method"] == method && is_wanted(&it["params"]))["params"].take()
    }

    /// Waits for a message. Any error in the page's script fails the test.
    fn message(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(at) = self.events.iter().position(&is_wanted) {
                return self.events.remove(at);
            }
            let message = self.messages.recv_timeout(PATIENCE).expect("Chromium answers");
            assert_ne!(message["method"], "Runtime.exceptionThrown", "{message}");
            self.events.push(message);
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.session = None;
        // If either fails, Chromium has ended already.
        let _ = self.send("Browser.close", json!({}));
        let _ = self.process.wait();
    }
}
