"""People's files become batches of comments, in bounded memory."""

from streamnb.readers.errors import ReadError
from streamnb.readers.formats import FORMATS
from streamnb.readers.inputs import Input, find_inputs
from streamnb.readers.options import Options
from streamnb.readers.overlap import feed
from streamnb.readers.reader import Batch, Reader

__all__ = ["FORMATS", "Batch", "Input", "Options", "ReadError", "Reader", "feed", "find_inputs"]
