// The page. Users' text enters it only as text nodes.
const ads = read("ad");
const byId = (id) => document.getElementById(id);
const overlap = (spans, others) => spans.some(([a, b]) => others.some(([c, d]) => a < d && c < b));
let ad, active, circles;

function element(name, properties, ...children) {
  const node = Object.assign(document.createElement(name), properties);
  node.append(...children);
  return node;
}

// A line's text, with each swapped word marked.
function marked({ text, swaps }) {
  const [chars, parts] = [[...text], []];
  let at = 0;
  for (const { from, span: [start, end] } of swaps) {
    parts.push(chars.slice(at, start).join(""), element("ins", { title: words.swapped(from) }, chars.slice(start, end).join("")));
    at = end;
  }
  return [...parts, chars.slice(at).join("")];
}

function lineRow(line) {
  const limits = settings.fields[line.field];
  const box = element("input", { type: "checkbox", checked: line.ticked });
  box.onchange = () => { line.ticked = box.checked; refresh(); };
  const positions = Array.from({ length: limits.positions + 1 }, (_, position) => new Option(position || words.free, position));
  const pin = element("select", { ariaLabel: `${words.pin}: ${line.text}`, hidden: !settings.layout }, ...positions);
  pin.value = line.pin;
  pin.onchange = () => { line.pin = Number(pin.value); refresh(); };
  const swapButton = element("button", { type: "button", ariaLabel: `${words.swap}: ${line.text}`, hidden: line.spare }, words.swap);
  swapButton.onclick = () => swap(line);
  const quote = ad.nodes.filter((node) => overlap(node.source, line.source)).map((node) => node.text).join(" ");
  line.row = element("li", {},
    element("label", { lang: "ja" }, box, element("span", {}, ...marked(line))),
    element("span", { className: "width" }, `${line.width}/${limits.width}`), pin, swapButton,
    ...line.errors.map((text) => element("small", { className: "error" }, text)),
    ...line.warnings.map((text) => element("small", { className: "warning" }, text)),
    element("small", { className: "quote", lang: "ja" }, quote));
  for (const event of ["focusin", "mouseenter"]) line.row.addEventListener(event, () => activate(line));
  return line.row;
}

// Replaces a line with the best runner-up that fits. The old line goes last, so pressing again moves on.
function swap(line) {
  const others = ticked(ad).filter((other) => other !== line);
  const fits = (spare) => !spare.errors.length && overdrawn([...others, spare]).length <= overdrawn(others).length;
  const next = ad.lines.find((spare) => spare.spare && !spare.ticked && spare.field === line.field && fits(spare));
  if (!next) return void (byId("ready").textContent = words.noSpare);
  ad.lines = [...ad.lines.filter((other) => other !== next).map((other) => (other === line ? next : other)), line];
  Object.assign(next, { spare: false, ticked: true, pin: line.pin });
  Object.assign(line, { spare: true, ticked: false, pin: 0 });
  showLines();
  refresh();
  next.row.querySelector("button").focus();
}

function showLines() {
  for (const field of FIELDS) {
    const [section, lines] = [byId(field), ad.lines.filter((line) => line.field === field)];
    const spares = lines.filter((line) => line.spare);
    section.querySelector(".chosen").replaceChildren(...lines.filter((line) => !line.spare).map(lineRow));
    section.querySelector(".spare").replaceChildren(...spares.map(lineRow));
    section.querySelector("summary").textContent = words.spare(spares.length);
    section.querySelector("details").hidden = !spares.length;
  }
}

// Each position shows a line pinned to it, or else the next free one. The active line is tried first.
function showPreview() {
  for (const [field, joint] of [["headline", " | "], ["description", " "]]) {
    const lines = ticked(ad, field).sort((a, b) => (b === active) - (a === active));
    const free = lines.filter((line) => !line.pin);
    const shown = Array.from({ length: settings.fields[field].positions }, (_, index) =>
      lines.find((line) => line.pin === index + 1) ?? free.shift());
    byId(`preview-${field}s`).textContent = shown.filter(Boolean).map((line) => line.text).join(joint);
  }
  const host = ad.destination.url.match(/^https?:\/\/([^/?#]+)/i)?.[1] ?? "example.com";
  byId("address").textContent = [host, ...ad.destination.paths].filter(Boolean).join(" › ");
}

// Spans count Unicode scalar values, as spreading a string does.
function showSource() {
  const [used, current] = [ticked(ad).flatMap((line) => line.source), active?.source ?? []];
  const edges = [...new Set([...used, ...current].flat())].sort((a, b) => a - b);
  const parts = document.createDocumentFragment();
  for (const paragraph of ad.paragraphs) {
    for (const piece of paragraph) {
      const [start, chars] = [piece[0], (piece.chars ??= [...piece[1]])];
      const cuts = [start, ...edges.filter((at) => start < at && at < start + chars.length), start + chars.length];
      cuts.slice(1).forEach((end, index) => {
        const [span, text] = [[[cuts[index], end]], chars.slice(cuts[index] - start, end - start).join("")];
        const className = overlap(span, current) ? "active" : overlap(span, used) ? "used" : "";
        parts.append(className ? element("mark", { className }, text) : text);
      });
    }
    parts.append("\n");
  }
  byId("source").replaceChildren(parts);
  ad.nodes.forEach((node, index) => {
    circles[index].classList.toggle("used", overlap(node.source, used));
    circles[index].classList.toggle("active", overlap(node.source, current));
  });
}

// Makes a line or a sentence the one whose source is shown.
function activate(item) {
  active?.row?.classList.remove("active");
  active = item;
  active?.row?.classList.add("active");
  showPreview();
  showSource();
  const sentence = active && ad.nodes.find((node) => overlap(node.source, active.source));
  byId("sentence").textContent = sentence?.text ?? "";
  const [box, mark] = [byId("source"), byId("source").querySelector(".active")];
  if (mark && (mark.offsetTop < box.scrollTop || mark.offsetTop + mark.offsetHeight > box.scrollTop + box.clientHeight)) {
    box.scrollTop = mark.offsetTop - box.clientHeight / 3;
  }
}

const listItems = (texts) => texts.map((text) => element("li", {}, text));
const readyAds = () => ads.filter((each) => !each.problems.length);

function judge(each) {
  each.problems = problems(each);
  each.option.text = (each.problems.length ? "⚠ " : "") + each.label;
}

function refresh() {
  judge(ad);
  byId("problems").replaceChildren(...listItems(ad.problems));
  for (const field of FIELDS) {
    byId(field).querySelector(".count").textContent = words.count(ticked(ad, field).length, settings.fields[field]);
  }
  byId("ready").textContent = words.ready(readyAds().length, ads.length);
  byId("download").ariaDisabled = String(!readyAds().length);
  activate(active);
}

function show(index) {
  [ad, active] = [ads[index], undefined];
  document.title = `${ad.label} – hikifuda`;
  byId("notes").replaceChildren(...listItems(ad.notes));
  for (const input of document.querySelectorAll("#destination input")) input.value = ad.destination[input.id];
  byId("network-box").hidden = !ad.nodes.length;
  circles = drawNetwork(byId("network"), ad);
  circles.forEach((circle, node) => (circle.onmouseenter = circle.onclick = () => activate(ad.nodes[node])));
  byId("source").scrollTop = 0;
  showLines();
  refresh();
}

function download() {
  const ready = readyAds();
  if (!ready.length) return byId("problems").scrollIntoView({ block: "center" });
  const href = URL.createObjectURL(new Blob([bulkFile(ready)], { type: "text/csv" }));
  element("a", { href, download: `hikifuda-${settings.platform}.csv` }).click();
  byId("ready").textContent = words.saved(ready.length, ads.length);
}

document.documentElement.lang = settings.language;
for (const node of document.querySelectorAll("[data-word]")) node.textContent = words[node.dataset.word];
for (const node of document.querySelectorAll("[data-label]")) node.ariaLabel = words[node.dataset.label];
byId("platform").textContent = settings.platform;
byId("download").hidden = byId("destination").hidden = !settings.layout;
byId("download").onclick = download;
byId("copy").onclick = async () => {
  await navigator.clipboard.writeText(FIELDS.map((field) => ticked(ad, field).map((line) => line.text).join("\n")).join("\n\n"));
  byId("ready").textContent = words.copied;
};
byId("ads").onchange = (event) => show(event.target.selectedIndex);
byId("destination").oninput = ({ target }) => { ad.destination[target.id] = target.value.trim(); refresh(); };
byId("network").onkeydown = (event) => {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  activate(ad.nodes.at((ad.nodes.indexOf(active) + step) % ad.nodes.length));
};
for (const each of ads) {
  for (const line of each.lines) line.spare = !line.ticked;
  each.option = byId("ads").appendChild(new Option());
  judge(each);
}
if (ads.length) show(0);
