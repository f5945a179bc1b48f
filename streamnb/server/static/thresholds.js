// The two thresholds, each with what it would have done to the recent labels.

import { call } from "./api.js";
import { change } from "./decisions.js";
import { $, counted, percent, setText } from "./dom.js";

const sliders = [$("#hold"), $("#remove")];
const [hold, remove] = sliders;
const unsaved = new Set();

export function refreshThresholds(status) {
  for (const slider of sliders) if (!unsaved.has(slider)) slider.value = status[slider.id];
  return Promise.all(sliders.map(describe));
}

async function describe(slider) {
  const { value, parentElement: row } = slider;
  setText($("output", row), Number(value).toFixed(2));
  const { flagged, precision, recall } = await call("GET", `outcome?threshold=${value}`);
  if (value !== slider.value) return;
  const caught = recall === null ? "" : `, recall ${percent(recall)}`;
  const outcome = `Precision ${percent(precision)} on ${counted(flagged, "recent label")}${caught}`;
  setText($(".hint", row), flagged ? outcome : "No recent label scored this high");
}

export function dragged({ target }) {
  const other = target === hold ? remove : hold;
  const moved = hold.valueAsNumber > remove.valueAsNumber ? [target, other] : [target];
  for (const slider of moved) {
    slider.value = target.value;
    unsaved.add(slider);
  }
  $("#save-thresholds").disabled = false;
  return Promise.all(moved.map(describe));
}

function save(settings, message) {
  change(async () => {
    await call("PATCH", "settings", settings);
    unsaved.clear();
    $("#save-thresholds").disabled = true;
    return message;
  });
}

$("#thresholds").addEventListener("submit", (event) => {
  event.preventDefault();
  const values = [...unsaved].map((slider) => [slider.id, slider.valueAsNumber]);
  save(Object.fromEntries(values), "Saved the thresholds");
});

$("#default-thresholds").addEventListener("click", () => {
  save({ hold: null, remove: null }, "Restored the default thresholds");
});
