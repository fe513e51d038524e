// The view of one product.

/** Whether only some rules may have been asked for, or some sales left out. */
const hasConditions = document.getElementById("conditions") !== null;

/** The number of a product's rules on one side or on both, whether the page holds them or not. */
function ruleCount(item, side) {
  const [all, leadingTo] = [factOf(item, "rules"), factOf(item, "rhs")];
  return { "": all, rhs: leadingTo, lhs: all - leadingTo }[side];
}

/** A row for each product that forms a rule of two with `item`, in the order of the rules. */
function companionsOf(item) {
  const figures = lists.companions.headings.slice(3).map(({ key }) => columnOf(lists.rules, key));
  const count = columnOf(lists.rules, "count");
  const rows = new Map();
  for (const rule of lists.rules.rows) {
    const [lhs, rhs] = rule;
    if (lhs.length + rhs.length > 2 || (lhs[0] !== item && rhs[0] !== item)) continue;
    const other = lhs[0] === item ? rhs[0] : lhs[0];
    const shares = [item, other].map((one) => rule[count] / factOf(one, "count"));
    if (!rows.has(other)) rows.set(other, [[other], ...shares, ...figures.map((at) => rule[at])]);
  }
  return [...rows.values()];
}

function figuresOf(item) {
  const sales = factOf(item, "sales");
  const figures = [
    ["code", factOf(item, "code")],
    [`${data.basket}s`, grouped(factOf(item, "count"))],
    ["in sales", typeof sales === "number" && FORMATS.whole(sales)],
    ["bundles", lists.bundles && grouped(factOf(item, "bundles"))],
    [hasConditions ? "rules in this report" : "rules in all", grouped(ruleCount(item, ""))],
  ];
  const tile = ([noun, figure]) =>
    element("div", {}, element("dt", {}, noun), element("dd", {}, figure));
  return figures.filter(([, figure]) => figure).map(tile);
}

function ruleLinks(item) {
  const sides = [["rhs", "What leads to it"], ["lhs", "What it leads to"]];
  const toRules = ([side, title]) =>
    link({ view: "rules", q: names.get(item), side }, `${title}: ${counted(ruleCount(item, side), "rule")}`);
  return sides.filter(([side]) => ruleCount(item, side) > 0).map(toRules);
}

/** The first of the product's rows in another list. */
function excerptOf(list, listing, found) {
  const places = rowsFound(list, found);
  const first = places.slice(0, list === lists.bundles ? 3 : 6);
  const all = link({ view: list.id, q: found.text }, `See all ${grouped(places.length)}`);
  const total = list === lists.bundles ? factOf(found.product, "bundles") : undefined;
  const isWhole = list.rows.length === list.total || total === places.length;
  const remark = isWhole
    ? !places.length && `None with this ${data.product}.`
    : total
      ? `It is in ${counted(total, list.noun)}, of which this page holds ${places.length || "none"}.`
      : "This page has no room for all pairs, so there may be more.";
  return [
    element("h3", {}, list.title, " ", places.length > first.length ? all : ""),
    remark ? element("p", {}, remark) : "",
    places.length ? listing.excerpt(first, found) : "",
  ];
}

function showProduct(found, listings, state) {
  const [section, item] = [document.getElementById("product"), found.product];
  const fill = (part, ...content) => section.querySelector(part).replaceChildren(...content);
  fill("h2", names.get(item));
  fill(".figures", ...figuresOf(item));
  fill(".rule-links", ...ruleLinks(item));

  const rows = (lists.companions.rows = companionsOf(item));
  const isWhole = rowsFound(lists.rules, found).length === ruleCount(item, "");
  const summary = rows.length
    ? `${isWhole ? "" : "The best "}${counted(rows.length, "companion")} of ${names.get(item)}.`
    : isWhole
      ? `No single ${data.product} forms a rule with it${hasConditions ? " in this report" : ""}.`
      : "This page has no room for its rules.";
  listings.companions.show([...rows.keys()], summary, found, state);

  const others = ["bundles", "apart", "differences"].filter((id) => listings[id]);
  fill(".excerpts", ...others.flatMap((id) => excerptOf(lists[id], listings[id], found)));
}
