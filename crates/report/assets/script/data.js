// What the page holds. Labels only ever become text nodes, never markup.

const data = JSON.parse(document.getElementById("data").textContent);
const names = new Map(data.names);
const lists = Object.fromEntries(data.lists.map((list) => [list.id, list]));

/** The position of a list's column, or -1. */
const columnOf = (list, key) => list.headings.findIndex((heading) => heading.key === key);

/** A product's row in the list of products, by its item. */
const products = new Map(lists.products?.rows.map((row) => [row[0][0], row]));
const factOf = (item, key) => products.get(item)?.[columnOf(lists.products, key)];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
