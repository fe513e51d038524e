// What a reader sees of the page.
const $ = (selector) => document.querySelector(selector);
const seen = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
const texts = (selector) => seen(selector).map((it) => it.textContent.trim());
const status = () => texts(".status").join();
const rows = (list) => seen(`[data-list=${list}] tbody tr`).map((row) => [...row.cells].map((cell) => cell.textContent));
const column = (list, at) => rows(list).map((row) => row[at]);
const control = (text) => seen("a, button").find((it) => it.textContent.startsWith(text));
const size = (it) => it.getBoundingClientRect();
const middleOf = (it) => {
  it.scrollIntoView({ block: "center", inline: "center" });
  const { x, y, width, height } = it.getClientRects()[0];
  return [x + width / 2, y + height / 2];
};
const back = () => new Promise((done) => (addEventListener("popstate", () => done(), { once: true }), history.back()));
/** The visible elements that hold text themselves. */
const written = () => seen("body *").filter((it) => [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim()));
/** The ratio of the luminances of a text and of the nearest background behind it. */
const contrast = (it) => {
  const luminance = (colour) => {
    const [r, g, b] = colour.match(/[\d.]+/g).map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  let behind = it;
  while (getComputedStyle(behind).backgroundColor.startsWith("rgba")) behind = behind.parentElement;
  const ratio = luminance(getComputedStyle(it).color) / luminance(getComputedStyle(behind).backgroundColor);
  return Math.max(ratio, 1 / ratio);
};
