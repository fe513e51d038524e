// Which products a search means, and which rows hold them.

const fold = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/\s+/g, " ").trim();
const wordsOf = (text) => text.split(/[^\p{L}\p{N}]+/u).filter(Boolean);

let index;
function indexed() {
  return (index ??= [...names].map(([item, name]) => {
    const folded = fold(name);
    return { item, name, folded, code: factOf(item, "code"), words: ` ${wordsOf(folded).join(" ")} ` };
  }));
}

/**
 * The products that fit a text, in classes from the best fit down. So "ham" means ham, and
 * shampoo only if nothing fits better.
 */
function fitting(text) {
  const [folded, words] = [fold(text), wordsOf(fold(text))];
  const hasWords = (end) => (product) =>
    words.length > 0 && words.every((word) => product.words.includes(` ${word}${end}`));
  const tests = [
    (product) => product.name === text.trim(),
    (product) => product.code === text.trim(),
    (product) => product.folded === folded,
    hasWords(" "),
    hasWords(""),
    (product) => product.folded.includes(folded),
  ];
  const classes = tests.map(() => []);
  for (const product of indexed()) {
    classes[tests.findIndex((test) => test(product))]?.push(product.item);
  }
  return { exact: classes.slice(0, 3).find((items) => items.length) ?? [], loose: classes.slice(3) };
}

/**
 * What a search means:
 * - `terms`, sets of products, of each of which a row must hold one;
 * - `product`, if the text is the name or the code of one;
 * - `offers`, the products that the reader may have had in mind, the likeliest first.
 */
function search(text) {
  if (!text.trim()) return { text: "", terms: [], offers: [] };
  const best = ({ exact, loose: [whole, begun, inside] }) =>
    new Set([exact, [...whole, ...begun], inside].find((items) => items.length));
  const fits = fitting(text);
  const parts = text.split(/[+,]/).filter((part) => part.trim()).slice(0, 8);
  const isSeveral = best(fits).size === 0 && parts.length > 1;
  return {
    text: text.trim(),
    terms: isSeveral ? parts.map((part) => best(fitting(part))) : [best(fits)],
    product: fits.exact.length === 1 ? fits.exact[0] : undefined,
    offers: [...fits.exact, ...fits.loose.flat()],
  };
}

/** The positions of a list's rows that a search finds, in one column if `side` names one. */
function rowsFound(list, { terms }, side) {
  const only = columnOf(list, list === lists.products ? "item" : list === lists.rules && side);
  const isSearched = (at) => (only < 0 ? list.headings[at].format === "items" : at === only);
  const columns = [...list.headings.keys()].filter(isSearched);
  const holds = (row, term) => columns.some((at) => row[at].some((item) => term.has(item)));
  return [...list.rows.keys()].filter((at) => terms.every((term) => holds(list.rows[at], term)));
}
