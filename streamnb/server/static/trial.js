// The box in which to try a text, and to teach it.

import { call } from "./api.js";
import { decide } from "./decisions.js";
import { $, element, setText } from "./dom.js";
import { showVerdict } from "./verdict.js";

const box = $("#trial");

export async function refreshTrial() {
  const text = box.value;
  const verdict = text.trim() ? await call("POST", "explain", { text }) : null;
  if (text !== box.value) return;
  $("#trial-result").hidden = !verdict;
  if (!verdict) return;
  showVerdict($("#trial-result"), text, verdict);
  setText($("#trial-note"), noteOn(verdict));
}

export function offerLabels(labels) {
  const options = labels.map((value) => element("option", { value }));
  $("#known-labels").replaceChildren(...options);
}

function noteOn({ by_person, ready, label }) {
  if (by_person) return `a person labelled it “${label}”`;
  return ready ? `likeliest “${label}”` : "still learning";
}

$("#teach").addEventListener("submit", (event) => {
  event.preventDefault();
  const id = `taught-${crypto.getRandomValues(new BigUint64Array(1))[0].toString(16)}`;
  decide([{ id, text: box.value }], $("#teach-label").value);
  event.target.reset();
});
