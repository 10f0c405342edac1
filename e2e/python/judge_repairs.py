"""Holds repaired corpus files against their sources, with no code of Retake's.

Arguments: the corpus folder and the repair's output folder. For each output it prints what the
official loader says, and how its rows compare with the source's records.
"""

import csv
import json
import math
import os
import struct
import sys

import numpy as np
from mlagents.trainers.buffer import BufferKey
from mlagents.trainers.demo_loader import demo_to_buffer, load_demonstration
from mlagents.trainers.trajectory import ObsUtil


def varint(data, at):
    value = shift = 0
    while True:
        value |= (data[at] & 127) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 128:
            return value - (value >> 63 << 64), at


def fields(data):
    found, at = {}, 0
    while at < len(data):
        tag, at = varint(data, at)
        value, at = (4, at) if tag & 7 == 5 else varint(data, at)
        if tag & 7 != 0:
            value, at = data[at : at + value], at + value
        found.setdefault(tag >> 3, []).append(value)
    return found


def first(message, number):
    return message.get(number, [b""])[0]


def floats(data):
    return list(struct.unpack(f"<{len(data) // 4}f", data))


def ints(data):
    values, at = [], 0
    while at < len(data):
        value, at = varint(data, at)
        values.append(value)
    return values


def source_records(path, count, is_bare):
    """Yields (observations, action, reward), with observations as bytes in today's order."""
    data = open(path, "rb").read()
    length, at = varint(data, 33)
    at += length
    for _ in range(count):
        length, at = varint(data, at)
        record, at = fields(data[at : at + length]), at + length
        info = record if is_bare else fields(first(record, 1))
        stored = {1: record.get(4, [b""])} if is_bare else fields(first(record, 2))
        action = floats(first(stored, 1)) + floats(first(stored, 6)) + ints(first(stored, 7))
        sensors = [fields(sensor) for sensor in info.get(13, [])]
        values = [first(sensor, 3) or first(fields(first(sensor, 4)), 1) for sensor in sensors]
        if 1 in info:
            values = [first(sensor, 3) for sensor in sensors] + info[1]
        observations = [value for value in info.get(2, []) + values if value]
        yield observations, action, sum(floats(first(info, 7)))


def judge(entry, source, output):
    spec, buffer = demo_to_buffer(output, 1)
    _, pairs, _ = load_demonstration(output)
    records = list(source_records(source, int(entry["records"]), entry["era"].startswith("bare")))
    is_converted = entry["era"] == "pair" and entry["trailer"] == "no"
    actions = [action for _, action, _ in records][0 if is_converted else 1 :]
    truth = iter(zip(records, actions))

    sensors = ObsUtil.from_buffer(buffer, len(spec.observation_specs))
    kinds = [buffer[key] for key in (BufferKey.CONTINUOUS_ACTION, BufferKey.DISCRETE_ACTION)]
    steps = strays = 0
    for row, pair in enumerate(pairs[:-1]):
        if pair.agent_info.done:
            continue
        observations = [
            stored.compressed_data or np.asarray(sensor[row], "<f4").tobytes()
            for stored, sensor in zip(pair.agent_info.observations, sensors)
        ]
        action = [value for kind in kinds if len(kind) for value in kind[row]]
        # An episode's first record can also be the done record of the one before, with its reward.
        reward = pair.agent_info.reward
        opens = row == 0 or pairs[row - 1].agent_info.done
        steps += 1
        strays += not any(
            (seen, answer) == (observations, action) and (reward == earned or (opens and reward == 0))
            for (seen, _, earned), answer in truth
        )
    return {
        "steps": steps,
        "strays": strays,
        "rewardSum": sum(pair.agent_info.reward for pair in pairs),
        "sourceRewardSum": sum(reward for *_, reward in records if math.isfinite(reward)),
    }


corpus, repaired = sys.argv[1:]
verdicts = {}
for entry in csv.DictReader(open(os.path.join(corpus, "manifest.tsv")), delimiter="\t"):
    output = os.path.join(repaired, entry["file"])
    if os.path.exists(output):
        try:
            verdicts[entry["file"]] = judge(entry, os.path.join(corpus, "files", entry["file"]), output)
        except Exception as error:
            verdicts[entry["file"]] = {"error": f"{type(error).__name__}: {error}"}
print(json.dumps(verdicts))
