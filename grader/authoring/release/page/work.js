// Stores the student's files in the browser, reads files that they open, and offers their download.

const STARTERS = new Map(SETTINGS.starters);

// The key has no version in it, so that a page that is released again finds the student's work.
const keyOf = (file) => `dice-grader/${SETTINGS.name}/${file}`;

function keptText(file) {
  try {
    return localStorage.getItem(keyOf(file)) ?? STARTERS.get(file);
  } catch {
    return STARTERS.get(file);
  }
}

// Returns whether the browser has kept the text.
function keep(file, text) {
  try {
    localStorage.setItem(keyOf(file), text);
    return true;
  } catch {
    return false;
  }
}

// Returns the text of a chosen file, or null if it is not text.
async function textIn(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text;
  try {
    text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder("windows-1252").decode(bytes);
  }
  return text.includes("\0") ? null : text;
}

// Offers the work as one file, or as a zip if there are several. Returns the name.
function download(texts) {
  const files = Object.entries(texts);
  const [name, parts] = files.length > 1 ? [`${SETTINGS.name}.zip`, zipParts(files)] : [files[0][0], [files[0][1]]];
  const href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  return name;
}

function zipParts(files) {
  const number = (value, size) => Array.from({ length: size }, (_, at) => (value >>> (8 * at)) & 255);
  const zeros = (size) => Array(size).fill(0);
  const [entries, index] = [[], []];
  let offset = 0;
  for (const file of files) {
    const [name, data] = file.map((text) => new TextEncoder().encode(text));
    // Version 2.0, names in UTF-8, not compressed, and dated 1 January 1980.
    const about = [20, 0, 0, 8, 0, 0, 0, 0, 33, 0, ...number(crc32(data), 4)];
    about.push(...number(data.length, 4), ...number(data.length, 4), ...number(name.length, 2), 0, 0);
    entries.push(Uint8Array.of(80, 75, 3, 4, ...about, ...name), data);
    index.push(80, 75, 1, 2, 20, 0, ...about, ...zeros(10), ...number(offset, 4), ...name);
    offset += entries.at(-2).length + data.length;
  }
  const count = number(files.length, 2);
  const end = [80, 75, 5, 6, ...zeros(4), ...count, ...count, ...number(index.length, 4), ...number(offset, 4), 0, 0];
  return [...entries, Uint8Array.from([...index, ...end])];
}

function crc32(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum;
}
