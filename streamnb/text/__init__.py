"""A string becomes features, with their spans."""

from streamnb.text.tokenizer import VERSION, Tokenizer

__all__ = ["VERSION", "Tokenizer"]
