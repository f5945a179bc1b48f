// The labels that have been given, newest first.

import { call } from "./api.js";
import { change, dropFromUndo } from "./decisions.js";
import { $, fromTemplate, showTime } from "./dom.js";

const PAGE = 50;

const list = $("#history");
let oldest = null;

export async function loadHistory() {
  const { cards, more } = await page(`limit=${PAGE}`);
  list.replaceChildren(...cards);
  $("#history-empty").hidden = cards.length > 0;
  $("#older").hidden = !more;
}

async function page(query) {
  const [{ labels }, { clean }] = await Promise.all([
    call("GET", `labels?${query}`),
    call("GET", "settings"),
  ]);
  oldest = labels.at(-1)?.position ?? oldest;
  return { cards: labels.map((each) => cardFor(each, clean)), more: labels.length === PAGE };
}

function cardFor({ id, text, label, live, at, imported }, clean) {
  const card = fromTemplate("labelled");
  card.classList.toggle("replaced", !live);
  $(".pill", card).classList.add(label === clean ? "allow" : "remove");
  $(".pill", card).textContent = label;
  $(".why", card).textContent = !live ? "replaced" : imported ? "imported" : "";
  $(".id", card).textContent = id;
  $(".text", card).textContent = text;
  showTime($("time", card), at);
  $(".buttons", card).hidden = !live;

  const erase = (request, message) => {
    $(".buttons", card).hidden = true; // or a second click would undo an earlier label too
    change(async () => {
      await request();
      dropFromUndo(id);
      return message;
    });
  };
  $(".undo", card).addEventListener("click", () => {
    erase(() => call("POST", "undo", { ids: [id] }), `Took back “${label}”`);
  });
  $(".forget", card).addEventListener("click", () => {
    if (confirm("Erase this comment's text and all its labels for good?")) {
      erase(() => call("DELETE", `labels/${encodeURIComponent(id)}`), "Forgot the comment");
    }
  });
  return card;
}

export async function loadOlder() {
  $("#older").hidden = true;
  const { cards, more } = await page(`limit=${PAGE}&before=${oldest}`);
  list.append(...cards);
  $("#older").hidden = !more;
  cards[0]?.querySelector("button").focus();
}
