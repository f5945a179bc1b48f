"""A chat, replayed live. Each comment gets a verdict at once, and its label only later.

    python demos/live_chat.py [FILE] [--rate 15] [--delay 10]

Without a file it replays sample.jsonl, whose comments a language model wrote and labelled.
"""

import argparse
import tempfile
import time
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from rich.console import Group
from rich.live import Live
from rich.table import Table
from rich.text import Text

from streamnb.cli.terminal import console, printable
from streamnb.moderation import Moderator
from streamnb.readers import Reader, ReadError, find_inputs

STYLES = {"allow": "green", "hold": "yellow", "remove": "red"}
LINES_BESIDE_CHAT = 8


@dataclass
class Comment:
    id: int
    text: str
    label: str
    action: str
    score: float
    label_arrived: bool = False


class Chat:
    def __init__(self, moderator: Moderator, delay: int, shown: int) -> None:
        self.moderator = moderator
        self.delay = delay
        self.waiting: deque[Comment] = deque()
        self.recent: deque[Comment] = deque(maxlen=shown)
        self.outcomes: Counter[tuple[bool, str]] = Counter()  # by (was clean, action)

    def replay(self, comments: Iterable[tuple[str, str]]) -> Iterator[None]:
        """Pauses after each comment, and after each of the labels that come in at the end."""
        for id, (text, label) in enumerate(comments):
            verdict = self.moderator.check(text, store=False)
            comment = Comment(id, text, label, verdict.action, verdict.score)
            self.recent.append(comment)
            self.waiting.append(comment)
            if len(self.waiting) > self.delay:
                self._label_oldest()
            yield
        while self.waiting:
            self._label_oldest()
            yield

    def _label_oldest(self) -> None:
        comment = self.waiting.popleft()
        self.moderator.label(comment.id, comment.text, comment.label)
        comment.label_arrived = True
        self.outcomes[comment.label == self.moderator.settings.clean, comment.action] += 1

    def screen(self) -> Group:
        chat = Table(box=None, expand=console().is_terminal)
        for name, width in (("action", 6), ("score", 5), ("label", 8)):
            chat.add_column(name, width=width, no_wrap=True)
        chat.add_column("comment", ratio=1, no_wrap=True)
        for each in self.recent:
            label = each.label if each.label_arrived else Text("...", "dim")
            action = Text(each.action, STYLES[each.action])
            chat.add_row(action, f"{each.score:.2f}", label, printable(each.text))
        totals = Table("labelled", *STYLES, box=None)
        for name, clean in (("clean", True), ("not clean", False)):
            totals.add_row(name, *(f"{self.outcomes[clean, action]:,}" for action in STYLES))
        state = "ready" if self.moderator.status().ready else "not ready, so it allows everything"
        labels = f"{self.outcomes.total():,} labels learned, {len(self.waiting)} on their way"
        return Group(chat, "", totals, "", f" {labels}. The model is {state}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Replay a labelled chat, with late labels.")
    parser.add_argument("file", nargs="?", default=Path(__file__).with_name("sample.jsonl"))
    parser.add_argument("--rate", type=float, default=15, help="comments a second; 0 for no wait")
    parser.add_argument("--delay", type=int, default=10, help="comments before a label arrives")
    options = parser.parse_args()
    batches = Reader(find_inputs([options.file]))
    comments = (pair for batch in batches for pair in zip(batch.texts, batch.labels, strict=True))
    out = console()
    with tempfile.TemporaryDirectory() as folder, Moderator.open(f"{folder}/demo.db") as moderator:
        chat = Chat(moderator, options.delay, max(out.height - LINES_BESIDE_CHAT, 1))
        with Live(console=out, auto_refresh=False) as live:
            for _ in chat.replay(comments):
                live.update(chat.screen(), refresh=True)
                time.sleep(1 / options.rate if options.rate > 0 else 0)


if __name__ == "__main__":
    try:
        main()
    except ReadError as error:
        raise SystemExit(printable(f"Error: {error}")) from None
    except KeyboardInterrupt:
        raise SystemExit(130) from None
