// One list on the screen: its order, its length and its controls. Only the rows in view are in the
// document, which keeps it quick.

const collator = new Intl.Collator(undefined, { numeric: true });

class Listing {
  /** `go` changes the view. */
  constructor(root, go) {
    this.root = root;
    this.list = lists[root.dataset.list];
    this.body = root.querySelector(".rows");
    const folded = root.querySelector("template")?.content;
    this.cards = folded && [...this.body.children, ...folded.children];
    this.step = this.cards ? 12 : this.list === lists.companions ? 8 : 25;

    for (const button of root.querySelectorAll("[data-sort]")) {
      button.disabled = false;
      button.onclick = () => go({ sort: this.nextOrder(button.dataset.sort), rows: "" });
    }
    for (const button of root.querySelectorAll("[data-side]")) {
      button.onclick = () => go({ side: button.dataset.side, rows: "" });
    }
    root.querySelector(".download").onclick = () =>
      download(this.list, this.places.map((place) => this.list.rows[place]));
    root.querySelector(".more").onclick = () => {
      const seen = this.body.children.length;
      go({ rows: String(seen + Math.max(seen, 2 * this.step)) }, { replace: true });
      Object.assign(this.body.children[seen], { tabIndex: -1 }).focus();
    };
  }

  /** Numbers first descend and texts first ascend. A leading "-" means descending. */
  nextOrder(key) {
    const heading = this.list.headings[columnOf(this.list, key)];
    if (!heading) return "";
    const [first, second] = heading.format in FORMATS ? [`-${key}`, key] : [key, `-${key}`];
    return this.order === first ? second : first;
  }

  sorted(places, column, sign) {
    const heading = this.list.headings[column];
    const compare = heading.format in FORMATS ? (a, b) => a - b : collator.compare;
    const keyed = places.map((place) => [textOf(this.list.rows[place][column], heading), place]);
    // An undefined measure comes last in both directions.
    keyed.sort(([a], [b]) => (a === null) - (b === null) || sign * compare(a, b));
    return keyed.map(([, place]) => place);
  }

  draw(place, found) {
    if (this.cards) return cardCopy(this.cards[place], found);
    return tableRow(this.list, this.list.rows[place], found);
  }

  /** Shows the rows at `places`. `summary` says in words which rows those are. */
  show(places, summary, found, state) {
    const descends = state.sort.startsWith("-");
    const column = columnOf(this.list, state.sort.slice(Number(descends)));
    const heading = this.list.headings[column];
    this.order = heading ? state.sort : "";
    this.places = heading ? this.sorted(places, column, descends ? -1 : 1) : places;
    const inView = this.places.slice(0, Math.max(this.step, Number(state.rows) || 0));
    this.body.replaceChildren();
    for (const place of inView) this.body.append(this.draw(place, found));

    const status = [
      summary,
      heading && `Sorted by “${heading.title}”, ${descends ? "descending" : "ascending"}.`,
      inView.length < places.length && `Showing the first ${grouped(inView.length)}.`,
    ];
    this.announce(status.filter(Boolean).join(" "));
    this.root.classList.toggle("none", places.length === 0);
    this.root.querySelector(".more").hidden = inView.length === places.length;
    this.markOrder(heading?.key ?? "", descends);
    for (const button of this.root.querySelectorAll("[data-side]")) {
      button.ariaPressed = button.dataset.side === state.side;
      button.parentNode.hidden = !found.text;
    }
  }

  /** Paper repeats the text in a table's head, or above cards in the margin. */
  announce(text) {
    for (const line of this.root.querySelectorAll(".status, .running td")) line.textContent = text;
    if (this.cards) document.documentElement.style.setProperty("--running", `"${CSS.escape(text)}"`);
  }

  markOrder(key, descends) {
    for (const button of this.root.querySelectorAll("[data-sort]")) {
      const isChosen = button.dataset.sort === key;
      const order = isChosen && key ? (descends ? "descending" : "ascending") : null;
      button.dataset.order = order ?? "";
      if (this.cards) button.ariaPressed = isChosen;
      else button.parentNode.ariaSort = order;
    }
  }

  /** A table or some cards with just these rows, and no controls. */
  excerpt(places, found) {
    const rows = places.map((place) => this.draw(place, found));
    if (this.cards) return element("div", { className: "cards" }, ...rows);
    const title = (th) => element("th", { className: th.className }, ...th.firstChild.cloneNode(true).childNodes);
    const head = element("thead", {}, element("tr", {}, ...[...this.root.querySelectorAll("th")].map(title)));
    return element("div", { className: "sheet" }, element("table", {}, head, element("tbody", {}, ...rows)));
  }
}
