// The reader's view lives in the address, so it survives a reload, Back and a shared link.

const START = { view: data.lists[0].id, q: "", side: "", sort: "", rows: "" };

function stateOf(hash) {
  const given = new URLSearchParams(hash.slice(1));
  const read = ([key, usual]) => [key, given.get(key) ?? usual];
  const state = Object.fromEntries(Object.entries(START).map(read));
  const views = [...document.querySelectorAll("nav a")].map((tab) => tab.dataset.view);
  // A link that was copied without scripts names only its section.
  const isNamed = (view) => view === given.get("view") || given.has(view);
  state.view = views.find(isNamed) ?? START.view;
  if (!["lhs", "rhs"].includes(state.side)) state.side = "";
  return state;
}

function hashOf(state) {
  const given = Object.keys(START).filter((key) => state[key]);
  return `#${new URLSearchParams(given.map((key) => [key, state[key]]))}`;
}

function remember(state, { replace }) {
  try {
    history[replace ? "replaceState" : "pushState"](null, "", hashOf(state));
  } catch {
    // A notebook's frame has no address of its own.
  }
}
