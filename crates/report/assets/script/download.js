// Rows as a file for a spreadsheet.

/** Where a spreadsheet would see a formula. Some split a line at semicolons, quoted or not. */
const FORMULA = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
/** What it would turn into a number, a date, a time or a truth value. */
const NO_TEXT = new RegExp(`^(true|false|#.*|(?=.*\\d)(\\P{L}|[et]|[ap]m|${MONTH})+)$`, "iu");

/** An apostrophe keeps a label text. */
function asText(label) {
  const guarded = label.replace(FORMULA, "$1'");
  const needsGuard = label.startsWith("'") || (NO_TEXT.test(label) && !guarded.startsWith("'"));
  return `"${needsGuard ? "'" : ""}${guarded.replaceAll('"', '""')}"`;
}

function download(list, rows) {
  const field = (value, at) => {
    const text = textOf(value, list.headings[at]);
    return typeof text === "string" ? asText(text) : (text ?? "");
  };
  const titles = list.headings.map((heading) => asText(heading.title));
  const lines = [titles, ...rows.map((row) => row.map(field))].map((line) => `${line.join()}\r\n`);
  // The byte-order mark tells Excel that this is UTF-8.
  const href = URL.createObjectURL(new Blob(["\ufeff", lines.join("")], { type: "text/csv" }));
  element("a", { href, download: `${list.id}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
