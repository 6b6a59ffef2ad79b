//! Headless Chromium, driven over its DevTools pipe: no socket, and no driver to install.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use base64::Engine;
use serde_json::{Value, json};

pub struct Chromium {
    process: Child,
    replies: BufReader<ChildStdout>,
    session: Value,
    last_id: u64,
    /// Events that nothing has waited for yet.
    pub events: Vec<Value>,
}

/// The browser reads commands from descriptor 3 and answers on 4. Only root needs `--no-sandbox`,
/// and `timeout`, where there is one, turns a hang into a failure.
const LAUNCH: &str = r#"
[ "$(id -u)" = 0 ] && set -- "$@" --no-sandbox
exec $(command -v timeout >/dev/null && echo timeout 300) "${CHROMIUM:-chromium}" \
  --headless --remote-debugging-pipe --disable-gpu --no-first-run --disable-quic --disable-sync \
  --disable-background-networking --disable-component-update "$@" 3<&0 4>&1 >/dev/null"#;

impl Chromium {
    /// Opens `page`. The profile and any download go in its folder.
    pub fn open(page: &Path) -> Self {
        let folder = page.parent().unwrap();
        let profile = format!("--user-data-dir={}", folder.join("profile").display());
        let mut command = Command::new("sh");
        command.args(["-c", LAUNCH, "sh", &profile]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.stderr(Stdio::null()).spawn().unwrap();
        let replies = BufReader::new(process.stdout.take().unwrap());
        let mut browser =
            Self { process, replies, session: Value::Null, last_id: 0, events: vec![] };
        let downloads = json!({"behavior": "allow", "downloadPath": folder, "eventsEnabled": true});
        browser.call("Browser.setDownloadBehavior", downloads);
        let target = browser.call("Target.createTarget", json!({"url": "about:blank"}));
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        for domain in ["Page", "Network", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Emulation.setFocusEmulationEnabled", json!({"enabled": true}));
        browser.resize(1280, 860);
        browser.events.clear();
        browser.call("Page.navigate", json!({"url": format!("file://{}", page.display())}));
        browser.wait_for(|event| event["method"] == "Page.loadEventFired");
        browser
    }

    fn receive(&mut self) -> Value {
        let mut message = Vec::new();
        self.replies.read_until(0, &mut message).unwrap();
        assert!(message.pop().is_some(), "Chromium ended: put `chromium` on PATH, or set CHROMIUM");
        serde_json::from_slice(&message).unwrap()
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        let mut message = json!({"id": self.last_id, "method": method, "params": params});
        if !self.session.is_null() {
            message["sessionId"] = self.session.clone();
        }
        _ = write!(self.process.stdin.as_ref().unwrap(), "{message}\0");
        let id = self.last_id;
        let mut reply = self.wait_for(|reply| reply["id"] == id);
        assert!(reply["error"].is_null(), "{method}: {reply}");
        reply["result"].take()
    }

    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            if let Some(place) = self.events.iter().position(&is_wanted) {
                return self.events.remove(place);
            }
            let message = self.receive();
            self.events.push(message);
        }
    }

    /// The value of a script, in which `q` and `all` select elements.
    pub fn eval(&mut self, script: &str) -> Value {
        let helpers = "const q = s => document.querySelector(s), all = s => [...document.querySelectorAll(s)]";
        let params =
            json!({"expression": format!("{{ {helpers}; {script} }}"), "returnByValue": true});
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{script}: {reply}");
        reply["result"]["value"].take()
    }

    pub fn text(&mut self, selector: &str) -> String {
        let text = self.eval(&format!("all({selector:?}).map(node => node.textContent).join('|')"));
        text.as_str().unwrap().to_owned()
    }

    /// Clicks with the mouse, so the element must be visible and uncovered.
    pub fn click(&mut self, selector: &str) {
        let point = self.eval(&format!(
            "const node = q({selector:?}); node.scrollIntoView({{block: 'nearest'}});
             const box = node.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2]"
        ));
        for kind in ["mousePressed", "mouseReleased"] {
            let event = json!({"type": kind, "x": point[0], "y": point[1], "button": "left", "clickCount": 1});
            self.call("Input.dispatchMouseEvent", event);
        }
    }

    pub fn press(&mut self, key: &str) {
        let (code, text) = match key {
            "Tab" => (9, ""),
            "Enter" => (13, "\r"),
            " " => (32, " "),
            "ArrowDown" => (40, ""),
            _ => panic!("no code for the key {key}"),
        };
        for kind in ["keyDown", "keyUp"] {
            let event =
                json!({"type": kind, "key": key, "windowsVirtualKeyCode": code, "text": text});
            self.call("Input.dispatchKeyEvent", event);
        }
    }

    /// Presses Tab until the focus is on `selector`.
    pub fn tab_to(&mut self, selector: &str) {
        for _ in 0..200 {
            if self.eval(&format!("document.activeElement.matches({selector:?})")) == true {
                return;
            }
            self.press("Tab");
        }
        panic!("the keyboard never reaches {selector}");
    }

    pub fn type_text(&mut self, text: &str) {
        self.call("Input.insertText", json!({"text": text}));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        self.call("Emulation.setDeviceMetricsOverride", size);
    }

    pub fn screenshot(&mut self) -> Vec<u8> {
        let shot = self.call("Page.captureScreenshot", json!({}));
        base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap()).unwrap()
    }
}

impl Drop for Chromium {
    fn drop(&mut self) {
        // The browser exits when its pipe closes.
        drop(self.process.stdin.take());
        _ = std::io::copy(&mut self.replies, &mut std::io::sink());
        _ = self.process.wait();
    }
}
