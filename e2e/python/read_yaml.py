"""Reads each text of a list with PyYAML, and prints what it gives, or null where it refuses."""

import json
import sys

import yaml


def typed(value):
    if isinstance(value, dict):
        return {"map": [[str(key), typed(item)] for key, item in value.items()]}
    if isinstance(value, list):
        return {"list": [typed(item) for item in value]}
    if isinstance(value, float):
        return {"float": str(value) if value - value != 0 else value}
    if value is None or isinstance(value, (bool, int, str)):
        return {"null" if value is None else type(value).__name__: value}
    return {"date": None}


def read(text):
    try:
        return typed(yaml.safe_load(text))
    except Exception:
        return None


with open(sys.argv[1], encoding="utf-8") as file:
    print(json.dumps([read(text) for text in json.load(file)]))
