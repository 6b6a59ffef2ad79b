// Whether an ad can be uploaded, and the file that uploads it.
const read = (name) => [...document.querySelectorAll(`script.${name}`)].map((node) => JSON.parse(node.textContent));
const [settings] = read("settings");
const words = WORDS[settings.language];
const FIELDS = ["headline", "description"];

const ticked = (ad, field) => ad.lines.filter((line) => line.ticked && (!field || line.field === field));

// The limits that these lines exceed together.
function overdrawn(lines) {
  const totals = new Map();
  for (const share of lines.flatMap((line) => line.shares)) {
    const key = `${share.rule} ${share.key}`;
    totals.set(key, { ...share, used: share.used + (totals.get(key)?.used ?? 0) });
  }
  return [...totals.values()].filter((total) => total.used > total.limit);
}

function problems(ad) {
  const found = [...ad.faults, ...ticked(ad).flatMap((line) => line.errors.map((error) => `${line.text}: ${error}`))];
  for (const field of FIELDS) {
    const [count, limits] = [ticked(ad, field).length, settings.fields[field]];
    if (count < limits.min || count > limits.max) found.push(words.range(words[field], count, limits));
  }
  found.push(...overdrawn(ticked(ad)).map((total) => words[total.rule](total)));
  if (settings.layout) {
    const { url } = ad.destination;
    const empty = ["campaign", "ad_group", "url"].filter((key) => !ad.destination[key]);
    found.push(...empty.map((key) => words.missing(words[key])));
    const isAddress = /^https?:\/\/[^/?#.]+\.[^/?#.]/i.test(url) && !/[\s\p{Cc}]/u.test(url);
    if (url && !(isAddress && new Blob([url]).size <= 2048)) found.push(words.badUrl);
  }
  return found;
}

function bulkFile(ads) {
  const { columns, preamble, pins } = settings.layout;
  const guard = (text = "") => (settings.formulaSigns.includes(text.match(/[^'\s]/)?.[0]) ? `'${text}` : text);
  const cell = (ad, { kind, of }) => {
    switch (kind) {
      case "fixed": return of;
      case "name": return guard(ad.label);
      case "path": return guard(ad.destination.paths[of]);
      case "text": return guard(ticked(ad, of[0])[of[1]]?.text);
      case "pin": return pins[ticked(ad, of[0])[of[1]]?.pin] ?? "";
      case "list": return JSON.stringify(ticked(ad, of[0]).map(({ text, pin }) => ({ text, pinnedField: pin ? of[1] + pin : undefined })));
      default: return guard(ad.destination[kind]);
    }
  };
  const rows = [
    columns.map(([heading]) => heading),
    ...(preamble ? [preamble] : []),
    ...ads.map((ad) => columns.map(([, column]) => cell(ad, column))),
  ];
  const quote = (text) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return "\ufeff" + rows.map((row) => row.map(quote).join(",") + "\r\n").join("");
}
