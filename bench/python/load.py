"""Loads a demo or a folder with the official loader: `buffer` as the trainer does, `parse` bare."""

import sys

from google.protobuf.internal import api_implementation
from mlagents.trainers.demo_loader import demo_to_buffer, load_demonstration

assert api_implementation.Type() != "python", "The peer must run on its native protobuf."
depth, path = sys.argv[1:]
if depth == "buffer":
    demo_to_buffer(path, 1)
else:
    load_demonstration(path)
