// What one opened cell shows. `cells.py` packs the data.

const VERDICTS = ["wrong_value", "wrong_place", "missed", "extra", "unjudged", "correct"];

async function cellView(cell, metrics) {
  const detail = await unpack(`c${cell.number}`);
  if (!detail) return [overview(cell, metrics, []), absent(cell)];
  const [gold, paper, paperQuotes] = await Promise.all([detail.gold, detail.paper, detail.paperQuotes].map(unpack));
  const exchanges = await Promise.all(detail.exchanges.map((each) => exchangeView(each, detail.exchanges.length)));
  const fromPaper = unquoter(paperQuotes, paper);
  const fromReplies = unquoter(detail.replyQuotes, detail.exchanges.map((each) => each.reply).join(""));
  const source = (page, passage) => [
    page !== null && small(`page ${page}`),
    passage !== "" && element("q", {}, fromPaper(passage)),
  ];
  const facts = detail.facts && factRows(detail.facts, fromPaper, fromReplies);
  const grounding = detail.checks?.grounding.map(([path, value, ...place]) => [path, fromReplies(value), ...place]);
  return [
    overview(cell, metrics, detail.notes),
    facts?.length && part("Verdicts", true, verdictsView(facts, source)),
    part(gold ? "Gold beside extraction" : "Extraction", true, besideView(gold, fromReplies(detail.extraction), facts ?? [])),
    ...Object.entries(detail.details).map(([name, value]) => detailView(name, value)),
    detail.checks && problemsView(detail.checks.problems, !facts),
    grounding?.length && groundingView(grounding, source, !facts),
    ...exchanges,
  ];
}

function part(title, open, ...content) {
  return element("details", { open: open && "" }, element("summary", {}, element("h3", {}, title)), content);
}

/** A path, free to break after each dot. */
const pathNote = (path) => path && small(path.split(/(?<=\.)/).map((step) => [step, element("wbr", {})]));
const textBox = (label, ...content) => element("pre", { tabindex: 0, "aria-label": label }, ...content);

function overview(cell, metrics, notes) {
  const [tokensIn, tokensOut] = cell.tokens;
  const usage = [
    tag(cell.status),
    tokensIn !== null && `${whole(tokensIn)} tokens in`,
    tokensOut !== null && `${whole(tokensOut)} tokens out`,
    cell.ms !== null && `${(cell.ms / 1000).toFixed(1)} s`,
    cell.cost,
  ];
  const scores = metrics.map((name, at) =>
    cell.scores[at] !== null && [`${name} `, element("strong", {}, score(cell.scores[at]))]);
  const remarks = [...new Set([
    cell.message,
    cell.parts > 1 && `The paper was split into ${cell.parts} parts, and their extractions merged.`,
    cell.dropped.length && `Options that the model rejected were left out: ${cell.dropped.join(", ")}.`,
    ...notes,
  ])].filter(Boolean);
  const list = (kind, items) => element("ul", { class: kind }, items.filter(Boolean).map((item) => element("li", {}, item)));
  return element("div", {},
    list("facts", usage),
    list("facts", scores),
    remarks.length > 0 && element("div", { class: "notes" }, list("", remarks)));
}

function absent(cell) {
  if (cell.status === "error") return element("p", {}, "This cell has no outcome yet. The next run tries it again.");
  const [extraction, workings] = cell.files.map((path) => element("code", {}, path));
  return element("p", {},
    "The details of this cell are not in this page. In the results folder, its extraction is ",
    extraction, ", and its prompts, replies and verdicts are in ", workings, ".");
}

function factRows({ plain, ofPaper, ofReplies }, fromPaper, fromReplies) {
  const unquoted = (columns, unquote) => Object.entries(columns).map(([name, steps]) => {
    let last = 0;
    return [name, steps.map((step) => (typeof step === "number" ? unquote(last += step) : step))];
  });
  const entries = [...Object.entries(plain), ...unquoted(ofPaper, fromPaper), ...unquoted(ofReplies, fromReplies)];
  return plain.verdict.map((_, at) => Object.fromEntries(entries.map(([name, values]) => [name, values[at]])));
}

function verdictsView(facts, source) {
  const columns = [
    ["Verdict", "", (fact) => [tag(fact.verdict), small(fact.overruled && "overruled"), small(fact.reason)]],
    ["Slot", "", (fact) => [fact.slot, small(fact.class_name), small(fact.measurement && "measurement")]],
    ["Gold", "prose", (fact) => [fact.gold, pathNote(fact.gold_path)]],
    ["Extraction", "prose", (fact) => [fact.extracted, pathNote(fact.extracted_path)]],
    ["In the paper", "prose", (fact) => source(fact.page, fact.passage)],
  ];
  const rank = (fact) => VERDICTS.indexOf(fact.verdict) - (fact.measurement ? VERDICTS.length : 0);
  const sorted = [...facts].sort((a, b) => rank(a) - rank(b));
  const choices = [
    ["all", sorted],
    ["measurements", sorted.filter((fact) => fact.measurement)],
    ...VERDICTS.map((verdict) => [verdict, sorted.filter((fact) => fact.verdict === verdict)]),
  ].filter(([, chosen]) => chosen.length);
  const holder = element("div", { id: "verdicts" });
  const buttons = choices.map(([name, chosen], at) =>
    element("button", { type: "button", onclick: () => choose(at) }, `${capital(words(name))} ${whole(chosen.length)}`));
  function choose(chosen) {
    buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === chosen));
    holder.replaceChildren(pagedTable(columns, choices[chosen][1], 100));
  }
  choose(0);
  return [element("div", { class: "controls", role: "group", "aria-label": "Verdicts to show" }, buttons), holder];
}

function besideView(gold, extraction, facts) {
  const side = (title, data, path) => {
    const verdicts = new Map(facts.map((fact) => [fact[path], fact.verdict]));
    verdicts.delete("");
    const lines = isEmpty(data) ? ["(nothing)"] : outline(data, verdicts, "", "", []);
    return element("div", {}, gold && element("h4", {}, title), textBox(title, lines));
  };
  return element("div", { class: "beside" },
    gold && side("Gold", gold, "gold_path"),
    side("Extraction", extraction, "extracted_path"));
}

const isEmpty = (data) => data === null || (isTree(data) && Object.keys(data).length === 0);

/** Adds `data` to `out` laid out like YAML, with each fact's verdict at the end of its line. */
function outline(data, verdicts, path, indent, out, first = indent) {
  if (!isTree(data)) return [...out, data];
  const inList = Array.isArray(data);
  Object.entries(data).forEach(([key, value], at) => {
    const here = inList ? `${path}[${key}]` : path ? `${path}.${key}` : key;
    const start = (at ? indent : first) + (inList ? "- " : `${key}: `);
    const nested = isTree(value) && !isEmpty(value);
    const verdict = verdicts.get(here);
    if (nested && inList && !verdict) {
      outline(value, verdicts, here, `${indent}  `, out, start);
      return;
    }
    const text = nested ? "" : `${isTree(value) || value === null ? JSON.stringify(value) : value} `;
    out.push(start + text, verdict && tag(verdict), "\n");
    if (nested) outline(value, verdicts, here, `${indent}  `, out);
  });
  return out;
}

/** Whatever else a kind of reference reports: a list of flat objects is a table. */
function detailView(name, value) {
  const title = capital(words(name));
  if (isEmpty(value)) return null;
  if (!isTree(value)) return element("p", {}, element("strong", {}, `${title}: `), value);
  const flat = (row) => isTree(row) && !Array.isArray(row) && !Object.values(row).some(isTree);
  if (!Array.isArray(value) || !value.every(flat)) {
    return part(title, false, textBox(title, outline(value, new Map(), "", "", [])));
  }
  const rows = value.map((row) => new Map(Object.entries(row)));
  const keys = [...new Set(value.flatMap(Object.keys))];
  const columns = keys.map((key) => [capital(words(key)), "", (row) => row.get(key)]);
  return part(`${title} (${whole(rows.length)})`, false, pagedTable(columns, rows, 100));
}

function problemsView(problems, open) {
  if (!problems.length) return element("p", { class: "muted" }, "The checks found no problem.");
  const columns = [
    ["Kind", "", ([kind]) => words(kind)],
    ["Where", "prose", ([, path]) => path],
    ["Problem", "prose", ([, , message]) => message],
  ];
  return part(`Problems found by the checks (${whole(problems.length)})`, open, pagedTable(columns, problems, 100));
}

function groundingView(grounding, source, open) {
  const notFound = () => element("span", { class: "tag bad" }, "not found");
  const columns = [
    ["Value", "prose", ([path, value]) => [value, pathNote(path)]],
    ["In the paper", "prose", ([, , page, passage]) => (page === null ? notFound() : source(page, passage))],
  ];
  const found = grounding.filter(([, , page]) => page !== null);
  const rows = [...grounding.filter(([, , page]) => page === null), ...found];
  const title = `Numbers and names found in the paper (${whole(found.length)} of ${whole(rows.length)})`;
  return part(title, open, pagedTable(columns, rows, 100));
}

async function exchangeView(exchange, exchanges) {
  const [system, schema, ...pieces] = await Promise.all(
    [exchange.system, exchange.schema, ...exchange.prompt].map(unpack));
  const text = (title, kind, content, open) => content !== null && element("details", { class: kind, open: open && "" },
    element("summary", {}, title, element("span", { class: "muted" }, `${whole(content.length)} characters`)),
    textBox(title, content));
  return part(exchanges > 1 ? `Step ${exchange.step}, by ${exchange.model}` : "Prompt and reply", true,
    text("System text", "system", system, false),
    text("Prompt", "prompt", pieces.join(""), false),
    text("Response schema", "schema", schema && JSON.stringify(schema, null, 2), false),
    text("Raw reply", "reply", exchange.reply, true));
}
