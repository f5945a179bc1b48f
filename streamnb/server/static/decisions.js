// Sends people's decisions, says what became of them, and takes them back in reverse order.

import { call, inTurn } from "./api.js";
import { $, counted } from "./dom.js";

// Within the server's limits on a batch and, at six bytes a character, on a body.
const BATCH_COMMENTS = 1000;
const BATCH_CHARACTERS = 500_000;

const undoable = [];

// `restore` is called with whichever of the comments end up without this label.
export function decide(comments, label, restore = () => {}) {
  return change(async () => {
    const done = [];
    let changed = 0;
    try {
      for (const batch of batches(comments)) {
        const labels = batch.map(({ id, text }) => ({ id, text, label }));
        changed += (await call("POST", "labels", { labels })).changed;
        done.push(...batch);
      }
    } finally {
      // If nothing changed, someone else had decided the same, and that is not ours to undo.
      if (changed) undoable.push({ comments: done, label, restore });
      if (done.length < comments.length) restore(comments.slice(done.length));
    }
    return `Labelled ${counted(done.length, "comment")} “${label}”`;
  });
}

export function undoLast() {
  return change(async () => {
    const last = undoable.at(-1);
    if (!last) return "Nothing to undo";
    for (const batch of batches(last.comments)) {
      await call("POST", "undo", { ids: batch.map(({ id }) => id) });
    }
    undoable.pop();
    last.restore(last.comments);
    return `Took back “${last.label}”`;
  });
}

// For a comment that was undone or forgotten by other means.
export function dropFromUndo(id) {
  for (const entry of undoable) entry.comments = entry.comments.filter((each) => each.id !== id);
  undoable.splice(0, Infinity, ...undoable.filter((entry) => entry.comments.length));
}

// Runs a job that changes the store, and shows the message that it returns or throws.
export async function change(job) {
  try {
    say(await inTurn(job));
  } catch (error) {
    say(`Not saved: ${error.message}`, true);
  }
  document.dispatchEvent(new Event("changed"));
}

function say(message, failed = false) {
  $("#toast").hidden = false;
  $("#toast").classList.toggle("failed", failed);
  $("#toast span").textContent = message;
  $("#undo").hidden = !undoable.length;
}

function* batches(comments) {
  let batch = [];
  let size = 0;
  for (const comment of comments) {
    size += comment.id.length + comment.text.length;
    if (batch.length === BATCH_COMMENTS || size > BATCH_CHARACTERS) {
      yield batch;
      [batch, size] = [[], comment.id.length + comment.text.length];
    }
    batch.push(comment);
  }
  yield batch;
}

$("#undo").addEventListener("click", undoLast);
