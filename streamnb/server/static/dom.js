// Building the page. Users' text only ever enters it as text nodes.

export const $ = (selector, within = document) => within.querySelector(selector);

export const fromTemplate = (id) => $(`#${id}`).content.firstElementChild.cloneNode(true);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Leaves equal text alone, so that a refresh drops no selection and alerts no screen reader.
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const percent = (share) => `${Math.round(share * 100)}%`;

export const counted = (count, noun, plural = `${noun}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

const UNITS = [["day", 86_400], ["hour", 3600], ["minute", 60]];
const relative = new Intl.RelativeTimeFormat("en", { style: "narrow" });

export function showTime(node, at) {
  const age = Date.now() / 1000 - at;
  const [unit, seconds] = UNITS.find(([, length]) => age >= length) ?? [];
  setText(node, unit ? relative.format(-Math.floor(age / seconds), unit) : "just now");
  node.title = new Date(at * 1000).toLocaleString();
}
