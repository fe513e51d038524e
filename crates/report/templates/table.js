// Searching and sorting. Only the rows in view are in the document, which keeps it quick.
(() => {
  const [table, search, status, more] = ["rules", "search", "status", "more"].map((id) =>
    document.getElementById(id),
  );
  const headers = [...table.tHead.rows[0].cells];
  const page = Number(table.dataset.page);
  const collator = new Intl.Collator(undefined, { numeric: true });
  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  const rules = [...table.tBodies[0].rows].map((row) => {
    const keys = [...row.cells].map((cell) =>
      "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent,
    );
    return { row, keys, text: fold(`${keys[0]} ${keys[1]}`) };
  });
  let ordered = rules;
  let limit = page;

  function show() {
    const words = fold(search.value).split(/\s+/);
    const matches = ordered.filter((rule) => words.every((word) => rule.text.includes(word)));
    const rows = matches.slice(0, limit).map((rule) => rule.row);
    for (const row of rows) row.hidden = false;
    table.tBodies[0].replaceChildren(...rows);
    const [shown, all] = [rows.length, matches.length].map((n) => n.toLocaleString("en"));
    status.textContent = matches.length ? `Showing ${shown} of ${all}` : "No rule on this page matches";
    more.hidden = rows.length === matches.length;
  }

  function sortBy(column) {
    const isText = typeof rules[0].keys[column] === "string";
    const before = headers[column].ariaSort;
    const ascending = before ? before === "descending" : isText;
    for (const header of headers) header.ariaSort = null;
    headers[column].ariaSort = ascending ? "ascending" : "descending";
    const sign = ascending ? 1 : -1;
    // An undefined measure comes last in both directions.
    const compare = isText
      ? (a, b) => sign * collator.compare(a, b)
      : (a, b) => Number.isNaN(a) - Number.isNaN(b) || sign * (a - b);
    ordered = [...rules].sort((a, b) => compare(a.keys[column], b.keys[column]));
    show();
  }

  headers.forEach((header, column) => header.addEventListener("click", () => sortBy(column)));
  search.addEventListener("input", () => {
    limit = page;
    show();
  });
  more.addEventListener("click", () => {
    limit *= 4;
    show();
  });
  show();
})();
