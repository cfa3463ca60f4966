// Names, replies and papers reach the page only through `element`, as text and never as markup.

const byId = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value !== false) made.setAttribute(name, value);
  }
  for (const child of children.flat(2)) {
    if (child || child === 0) made.append(child);
  }
  return made;
}

/** The content of a block that `blocks.py` packed, or null when the page has no such block. */
async function unpack(id) {
  const block = id && byId(id);
  if (!block) return null;
  const bytes = Uint8Array.from(atob(block.textContent), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

/** Undoes `quotes.py`: a function from a value, or a tree of them, to the same with its text. */
function unquoter(entries, source) {
  const letters = Array.from(source); // Python counts code points
  const text = (entry) => (Array.isArray(entry) ? letters.slice(entry[0], entry[0] + entry[1]).join("") : entry);
  return function unquote(data) {
    if (typeof data === "number") return text(entries[data]);
    if (!isTree(data)) return data;
    if (Array.isArray(data)) return data.map(unquote);
    return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, unquote(value)]));
  };
}

const isTree = (data) => data !== null && typeof data === "object";
const whole = (number) => (number === null ? "" : number.toLocaleString("en"));
const score = (number) => (number === null ? "" : number.toFixed(2));
const words = (name) => name.replaceAll("_", " ");
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const small = (text) => text && element("small", {}, text);

const TONES = {
  success: "good", repaired: "good", truncated: "warn", too_long: "warn", refused: "warn",
  unparseable: "bad", error: "bad",
  correct: "good", wrong_value: "bad", wrong_place: "warn", missed: "bad", extra: "warn",
};
const tag = (name) => element("span", { class: `tag ${TONES[name] ?? ""}` }, words(name));

/** A table that draws `step` items at a time. A column is [title, class, item to content]. */
function pagedTable(columns, items, step) {
  const body = element("tbody", {});
  const count = element("span", { class: "muted", role: "status" });
  const more = element("button", { type: "button", onclick: showMore }, "Show more");
  function showMore() {
    for (const item of items.slice(body.rows.length, body.rows.length + step)) {
      const cells = columns.map(([, kind, content]) => element("td", { class: kind }, content(item)));
      body.append(element("tr", {}, cells));
    }
    count.textContent = `${whole(body.rows.length)} of ${whole(items.length)} shown`;
    more.hidden = body.rows.length === items.length;
    step *= 2;
  }
  showMore();
  const titles = columns.map(([title, kind]) => element("th", { scope: "col", class: kind }, title));
  const table = element("table", {}, element("thead", {}, element("tr", {}, titles)), body);
  return element("div", {},
    element("div", { class: "scroll", tabindex: 0 }, table),
    element("p", { class: "more" }, count, more));
}

// Vega describes each mark for screen readers; a title shows the same under the pointer.
document.addEventListener("pointerover", ({ target }) => {
  if (!target.matches?.(".plot path[aria-label]:empty")) return;
  const title = document.createElementNS(target.namespaceURI, "title");
  title.textContent = target.getAttribute("aria-label");
  target.append(title);
});
