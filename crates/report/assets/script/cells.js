// Values as the reader sees them. `cell.rs` has the same formats.

const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;
const counted = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
const significant = (number, digits) => String(Number(number.toPrecision(digits)));
const twoDigits = (number) => (number >= 10 ? grouped(number) : significant(number, 2));
const signed = (show) => (number) => (number < 0 ? "−" : "") + show(Math.abs(number));

const FORMATS = {
  whole: signed(grouped),
  share: (share) => `${twoDigits(share < 1 ? Math.min(100 * share, 99) : 100)}%`,
  times: (ratio) => `${twoDigits(ratio)}×`,
  number: signed((size) => (size < 1000 ? significant(size, 3) : grouped(size))),
};

const textOf = (value, { format }) =>
  format === "items" ? value.map((item) => names.get(item)).join(" + ") : value;

/** The view of all that is known of one item. */
const viewOf = (item) => ({ view: lists.products ? "products" : START.view, q: names.get(item) });

const link = (state, ...children) => element("a", { href: hashOf(state) }, ...children);

/** Makes an anchor lead to its item, and marks it if the search means that item. */
function linked(anchor, item, { terms }) {
  anchor.href = hashOf(viewOf(item));
  anchor.classList.toggle("sought", terms.some((term) => term.has(item)));
  return anchor;
}

function cellOf(value, heading, found) {
  const cell = element("td");
  cell.dataset.title = heading.title;
  if (heading.format === "items") {
    const anchor = (item) => linked(element("a", { dir: "auto" }, names.get(item)), item, found);
    cell.append(...value.flatMap((item) => [" + ", anchor(item)]).slice(1));
  } else if (heading.format === "text") {
    cell.className = "text";
    cell.append(element("bdi", {}, value));
  } else {
    cell.className = `number ${heading.format}`;
    cell.append(value === null ? "–" : FORMATS[heading.format](value));
    if (heading.format === "share") cell.style.setProperty("--bar", value ?? 0);
  }
  return cell;
}

function tableRow(list, row, found) {
  const cell = (heading, at) => (heading.shown ? [cellOf(row[at], heading, found)] : []);
  return element("tr", {}, ...list.headings.flatMap(cell));
}

/** A copy of a card, whose items are links. */
function cardCopy(card, found) {
  const copy = document.importNode(card, true);
  for (const anchor of copy.querySelectorAll("[data-item]")) {
    linked(anchor, Number(anchor.dataset.item), found);
  }
  copy.querySelector("details:has(.sought)")?.setAttribute("open", "");
  return copy;
}
