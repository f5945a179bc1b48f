"""Disguised comments, scored by models that learned only plain ones.

Models learn the first 80% of a stream. In the rest, every word of three letters or more is
disguised, except in links, mentions and HTML entities. A stream counts for a disguise if that
changes most of its comments: no Latin disguise touches Chinese.
"""

import random
import re
import string
from collections import defaultdict
from collections.abc import Callable
from statistics import fmean

from benchmarks.peers import FastText, Learner, Ours, RiverSplit, TunedVW
from benchmarks.streams import Stream, argument_parser, load
from benchmarks.stress import flagged_percent
from benchmarks.tables import print_table

Disguise = Callable[[str, random.Random], str]

WORD = re.compile(r"https?://\S+|[@&]\w+|([^\W\d_]{3,})")
VOWELS = "aeiouAEIOU"
INVISIBLE = "\u200b\u200c\u200d\u2060\u2062\u00ad\ufeff\u034f\u3164\U000e0020"
STYLES = [
    str.maketrans(string.ascii_letters, 2 * letters)
    for letters in (
        *("".join(chr(ord(a) + i) for i in range(26)) for a in "𝐚𝓪ａⓐ🅰"),
        "ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘꞯʀꜱᴛᴜᴠᴡxʏᴢ",
    )
]


def invisible(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word))
    return word[:at] + rng.choice(INVISIBLE) + word[at:]


def swapping(letters: str, others: str) -> Disguise:
    """Replaces each of these letters half of the time."""
    swaps = dict(zip(letters, others, strict=True))
    return lambda word, rng: "".join(swaps.get(c, c) if rng.random() < 0.5 else c for c in word)


def changing_a_vowel(change: Callable[[str, random.Random], str]) -> Disguise:
    """Changes one vowel after the word's first letter."""

    def disguise(word: str, rng: random.Random) -> str:
        places = [i for i, letter in enumerate(word) if i and letter in VOWELS]
        if not places:
            return word
        at = rng.choice(places)
        return word[:at] + change(word[at], rng) + word[at + 1 :]

    return disguise


def stacked(word: str, rng: random.Random) -> str:
    marks = [chr(code) for code in range(0x300, 0x370)]
    return "".join(letter + "".join(rng.choices(marks, k=rng.randint(1, 4))) for letter in word)


DISGUISES: dict[str, Disguise] = {
    "invisible characters": invisible,
    "styled letters": lambda word, rng: word.translate(rng.choice(STYLES)),
    "look-alikes": swapping("aceiopsxyABCEHKMOPTX", "асеіорѕхуАВСЕНКМОРТХ"),
    "digits for letters": swapping("aeiostAEIOST", "431057431057"),
    "symbols for letters": swapping("aisAIS", "@!$@!$"),
    "a masked vowel": changing_a_vowel(lambda vowel, rng: "*"),
    "a stretched vowel": changing_a_vowel(lambda vowel, rng: vowel * rng.randint(3, 6)),
    "spaced letters": lambda word, rng: " ".join(word),
    "dotted letters": lambda word, rng: ".".join(word),
    "stacked marks": stacked,
}


def disguised(texts: list[str], disguise: Disguise, share: float) -> list[str]:
    rng = random.Random(0)

    def replace(match: re.Match[str]) -> str:
        return disguise(match[1], rng) if match[1] and rng.random() < share else match[0]

    return [WORD.sub(replace, text) for text in texts]


def measure(
    kind: type[Learner], stream: Stream, size: int, share: float
) -> dict[str, tuple[float, float]]:
    """For each disguise that applies, the % of recall kept and the points of false alarms added."""
    head, tail = stream.split()
    learner = kind(stream.classes).fit(head)
    bad, clean = tail.flagged().texts[:size], tail.clean().texts[:size]
    recall, false_alarms = flagged_percent(learner, bad), flagged_percent(learner, clean)
    figures = {}
    for name, disguise in DISGUISES.items():
        if recall and fmean(map(str.__ne__, bad, disguised(bad, disguise, 1))) > 0.5:
            figures[name] = (
                100 * flagged_percent(learner, disguised(bad, disguise, share)) / recall,
                flagged_percent(learner, disguised(clean, disguise, share)) - false_alarms,
            )
    return figures


def cell(figures: list[tuple[float, float]]) -> str:
    if not figures:
        return ""
    kept, added = map(fmean, zip(*figures, strict=True))
    return f"{kept:.0f} ({added:+.1f})"


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--size", type=int, default=2000, help="held-out comments of each kind")
    parser.add_argument("--share", type=float, default=1.0, help="of the words, to disguise")
    parser.add_argument("--no-peers", action="store_true")
    arguments = parser.parse_args()
    streams = load(arguments.paths)
    kinds = [Ours] if arguments.no_peers else [Ours, TunedVW, FastText, RiverSplit]

    by_learner, by_stream = defaultdict(list), defaultdict(list)
    for kind in kinds:
        for stream in streams:
            for name, figures in measure(kind, stream, arguments.size, arguments.share).items():
                by_learner[name, kind].append(figures)
                by_stream[name, kind, stream.name].append(figures)
    legend = "% of recall kept (points of false alarms added)"
    print_table(
        f"Mean of the streams: {legend}; targets 95 (under +1)",
        ["disguise", *(kind.name for kind in kinds)],
        ([name, *(cell(by_learner[name, kind]) for kind in kinds)] for name in DISGUISES),
    )
    print_table(
        f"{Ours.name} on each stream: {legend}",
        ["disguise", *(stream.name for stream in streams)],
        ([name, *(cell(by_stream[name, Ours, s.name]) for s in streams)] for name in DISGUISES),
    )


if __name__ == "__main__":
    main()
