//! Each test adds a script to the page, which uses it as a reader would and throws if it is wrong.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::process::Command;

use cooccur_report::Report;
use cooccur_transactions::Transactions;

use crate::{report, rules};

/// Runs `checks` on the page, in a frame `width` pixels wide.
fn in_chromium(page: &str, width: u32, checks: &str) {
    let folder = tempfile::tempdir().unwrap();
    let driver = include_str!("driver.js").replace("/* checks */", checks);
    fs::write(folder.path().join("page.html"), format!("{page}<script>{driver}</script>")).unwrap();
    let frame = format!(
        "<script>onmessage = (event) => (document.title = event.data)</script>\
         <iframe src=page.html width={width} height=800></iframe>"
    );
    fs::write(folder.path().join("frame.html"), frame).unwrap();

    let mut chromium = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args(["--disable-sync", "--virtual-time-budget=5000", "--dump-dom"]);
    chromium.arg(format!("--user-data-dir={}", folder.path().join("profile").display()));
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&fs::metadata(folder.path()).unwrap()) == 0 {
        // Chromium does not start as root otherwise.
        chromium.arg("--no-sandbox");
    }
    let output = chromium.arg(folder.path().join("frame.html")).output().expect("Chromium runs");
    let dom = String::from_utf8_lossy(&output.stdout);
    assert!(dom.contains("<title>passed</title>"), "{dom}");
}

/// Item `n` is with crème in `n` baskets, for each `n` from 1 to 40.
fn forty_rules() -> String {
    let orders = (1..=40).flat_map(|n| vec![["Crème".to_owned(), format!("item {n}")]; n]);
    let baskets = Transactions::from_labels(orders);
    report(&baskets, &rules(&baskets, (1..=40).map(|item| [item, 0]))).to_html()
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn the_table_is_searched_sorted_and_extended() {
    let checks = r#"
        same(column(0).length, 15);
        same($("status").textContent, "Showing 15 of 40");
        search("ITEM 39 creme");
        same(column(0), ["item 39"]);
        search("no such thing");
        same([column(0), $("status").textContent], [[], "No rule on this page matches"]);
        search("");
        sortBy(2);
        same(column(2).slice(0, 2), ["40", "39"]);
        sortBy(2);
        same(column(2).slice(8, 11), ["9", "10", "11"]);
        sortBy(0);
        same(column(0).slice(0, 3), ["item 1", "item 2", "item 3"]);
        $("more").click();
        same([column(0).length, $("more").hidden], [40, true]);
    "#;
    in_chromium(&forty_rules(), 1200, checks);
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn nothing_sticks_out_on_a_phone() {
    let checks = r#"
        const parts = [...document.querySelectorAll("td, th, svg, article")];
        const edge = document.documentElement.clientWidth;
        same(parts.filter((part) => part.getBoundingClientRect().right > edge).length, 0);
        same(document.documentElement.scrollWidth, edge);
    "#;
    in_chromium(&forty_rules(), 375, checks);
}

#[test]
#[ignore = "needs Chromium, on the path or in CHROMIUM"]
fn markup_in_labels_stays_text_and_nothing_is_requested() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/", listener.local_addr().unwrap());
    let image = format!("\"'></title><img src={url} onerror=document.body.dataset.ran=1>");
    let script = "</script></svg><script>document.body.dataset.ran=1</script>&amp;";
    let baskets = Transactions::from_labels([[image.as_str(), script]]);
    let (rules, sentences) = (rules(&baskets, [[0, 1], [1, 0]]), [image.clone()]);
    let hostile = Report {
        source: &image,
        reading: &sentences,
        method: &sentences,
        fit_verdict: script,
        ..report(&baskets, &rules)
    };
    // The page's policy would block a request that a flaw in the escaping made.
    let page = hostile.to_html();
    assert!(page.contains("Content-Security-Policy\" content=\"default-src 'none'"));
    let unguarded = page.replace("Content-Security-Policy", "no-policy");

    let labels = format!("{:?}", [&image, script]).replace('<', "\\x3c");
    let checks = format!(
        r##"
        same(column(0), {labels});
        same([...document.querySelectorAll(".node")].map((node) => node.textContent), {labels});
        same([document.images.length, document.scripts.length], [0, 2]);
        same(document.body.dataset.ran, undefined);
        same(document.querySelectorAll("[src], [href]:not([href^='#'])").length, 0);
        same(performance.getEntriesByType("resource"), []);
        "##
    );
    in_chromium(&unguarded, 1200, &checks);
    listener.set_nonblocking(true).unwrap();
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
