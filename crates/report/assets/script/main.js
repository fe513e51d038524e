// Shows the view that the address names, and changes it as the reader asks.

const MOST_OFFERS = 6;
const box = document.getElementById("search");
const listings = Object.fromEntries(
  [...document.querySelectorAll(".listing")].map((root) => [root.dataset.list, new Listing(root, go)]),
);
let state = stateOf(location.hash);
let found = search("");
/** One word that is typed is one step back, and not one for each letter. */
let isTyping = false;

function go(changes, { replace = false } = {}) {
  state = { ...state, ...changes };
  remember(state, { replace });
  isTyping = false;
  show();
}

/** Which rows of a list a search found, in words. */
function summaryOf(list, count) {
  if (!found.text) {
    return `${counted(count, list.noun)}${count < list.total ? ` on this page, of ${grouped(list.total)}` : ""}.`;
  }
  const here = list.rows.length < list.total ? " on this page" : "";
  if (found.terms.some((term) => term.size === 0)) {
    const isWhole = !lists.products || lists.products.rows.length === lists.products.total;
    return `No ${data.product}${isWhole ? "" : " on this page"} matches “${found.text}”.`;
  }
  if (list === lists.products) return `${counted(count, list.noun)}${here} for “${found.text}”.`;

  const side = list === lists.rules ? state.side : "";
  const [first] = found.terms[0];
  const isOne = found.terms.length === 1 && found.terms[0].size === 1;
  const what = found.terms.map((term) =>
    term.size === 1 ? names.get([...term][0]) : `any of ${counted(term.size, data.product)}`,
  );
  const relation = { "": "with", rhs: "leading to", lhs: "leading from" }[side];
  const subject = `${relation} ${what.join(" and ")}${isOne ? "" : ` (“${found.text}”)`}`;
  if (!isOne || list !== lists.rules) return `${counted(count, list.noun)} ${subject}${here}.`;
  const all = ruleCount(first, side);
  return `${counted(all, "rule")} ${subject}${count < all ? `, of which this page holds ${grouped(count)}` : ""}.`;
}

function showTabs() {
  for (const tab of document.querySelectorAll("nav a")) {
    const list = lists[tab.dataset.view];
    tab.href = hashOf({ view: tab.dataset.view, q: state.q });
    tab.ariaCurrent = tab.dataset.view === state.view ? "page" : null;
    if (!list) continue;
    const isTallied = list === lists.rules && found.product !== undefined;
    const count = isTallied ? ruleCount(found.product, "") : found.text ? rowsFound(list, found).length : list.total;
    tab.lastChild.textContent = grouped(count);
  }
}

function showOffers(isProductShown) {
  const offers = lists.products ? found.offers.slice(Number(isProductShown)) : [];
  const links = offers.slice(0, MOST_OFFERS).map((item) => link(viewOf(item), names.get(item)));
  const lead = element("span", {}, isProductShown ? "Similar names:" : "Open:");
  document.getElementById("matches").replaceChildren(...(links.length ? [lead, ...links] : []));
}

function show() {
  if (box.value !== state.q) box.value = state.q;
  if (found.text !== state.q.trim()) found = search(state.q);
  const isProductShown = state.view === "products" && found.product !== undefined;
  for (const section of document.querySelectorAll(".view")) {
    section.classList.toggle("current", section.id === (isProductShown ? "product" : state.view));
  }
  document.documentElement.style.removeProperty("--running");
  showTabs();
  showOffers(isProductShown);
  if (isProductShown) return showProduct(found, listings, state);
  const list = lists[state.view];
  const places = list && rowsFound(list, found, state.side);
  listings[state.view]?.show(places, summaryOf(list, places.length), found, state);
}

/** Goes to another view, and takes the reader's eye and the keyboard along. */
function follow(target, { fromTab = false } = {}) {
  go({ ...START, ...target });
  if (fromTab) return;
  const heading = Object.assign(document.querySelector(".current h2"), { tabIndex: -1 });
  heading.focus({ preventScroll: true });
  const toolbar = document.querySelector(".toolbar");
  if (toolbar.getBoundingClientRect().top < 0) toolbar.scrollIntoView();
}

box.oninput = () => {
  const view = state.view === "about" ? START.view : state.view;
  go({ view, q: box.value, rows: "" }, { replace: isTyping });
  isTyping = true;
};
box.onkeydown = ({ key, isComposing }) => {
  if (key !== "Enter" || isComposing || state.view === "rules") return;
  if (found.offers.length) follow(viewOf(found.offers[0]));
};
document.addEventListener("click", (event) => {
  const anchor = event.target.closest("a[href^='#']");
  if (!anchor || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(stateOf(anchor.getAttribute("href")), { fromTab: "view" in anchor.dataset });
});
addEventListener("popstate", () => {
  [state, isTyping] = [stateOf(location.hash), false];
  show();
});
show();
