import json

import pytest

from streamnb.cli.json_output import encode_lines

CODES = "\x1b]0;title\x07 \x9b2J \u202e \x7f"
MARKUP = "[/red] :smile:"


@pytest.mark.parametrize("text", [CODES, "\x7f", "é\u2028\x85", f"\ud83d {CODES}"])
def test_json_escapes_whatever_a_terminal_would_act_on(text):
    line = encode_lines([{"text": text}]).decode()
    assert line.removesuffix("\n").isprintable()
    assert json.loads(line) == {"text": text}


@pytest.mark.parametrize(
    "command",
    [["score", "--with-text", "."], ["export"], ["info"], ["explain", f"a{CODES}b"]],
)
def test_comments_and_file_names_cannot_control_a_terminal(cli, folder, on_terminal, command):
    rows = [{"text": f"a{CODES}b {n}", "label": ["ok", MARKUP][n % 2]} for n in range(4)]
    (folder / "\x1b]0;title\x07.jsonl").write_text("\n".join(map(json.dumps, rows)))
    cli("learn", ".", "--store", ".store.db")
    shown = on_terminal(*command, "--store", ".store.db")
    assert not {"\x07", "\x9b", "\u202e", "\x7f"} & set(shown)
    assert "\x1b]" not in shown
    assert MARKUP in shown or command[0] == "explain"


def test_an_error_cannot_control_a_terminal(cli):
    assert cli("evaluate", CODES, status=1).err.removesuffix("\n").isprintable()
