"""Ids in addresses. An id may hold anything, and its slashes may come escaped or not."""

from urllib.parse import unquote

from starlette.convertors import PathConvertor, register_url_convertor

ID = "{id:streamnb_id}"


def routable(raw_path: bytes) -> str:
    """The path, decoded but for its escaped slashes: "a%2Fundo" is an id, and undoes nothing."""
    segments = (unquote(each, errors="surrogateescape") for each in raw_path.split(b"/"))
    return "/".join(each.replace("%", "%25").replace("/", "%2F") for each in segments)


class IdConvertor(PathConvertor):
    # Starlette's own pattern stops at a line break, and so would take "a\n" for "a".
    regex = "(?s:.+)(?<!/undo)|undo"

    def convert(self, value: str) -> str:
        return unquote(value)


register_url_convertor("streamnb_id", IdConvertor())
