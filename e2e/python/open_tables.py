"""Prints what NumPy makes of every .npz in a folder, and pandas of every .csv."""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from episodes import episode


def from_npz(path):
    data = dict(np.load(path, allow_pickle=False))
    lengths = data["episode_lengths"]

    def split(prefix, sizes):
        arrays = [np.split(data[key], np.cumsum(sizes)[:-1]) for key in data if key.startswith(prefix)]
        return list(zip(*arrays))

    scalars = [np.split(data[key], np.cumsum(lengths)[:-1]) for key in ("rewards", "terminations", "truncations")]
    return [episode(*one) for one in zip(split("observations", lengths + 1), split("actions", lengths), *scalars)]


def from_csv(path):
    sensors = json.loads(path.with_suffix(".retake.json").read_text())["spec"]["sensors"]
    ends = np.cumsum([np.prod(sensor["shape"]) for sensor in sensors])
    episodes = []
    for _, frames in pd.read_csv(path, float_precision="round_trip").groupby("episode"):
        steps = frames.dropna(subset=["reward"])
        observed = frames.filter(regex="^obs")
        parts = [observed.iloc[:, start:end].to_numpy() for start, end in zip([0, *ends], ends)]
        episodes.append(episode(parts, [steps.filter(regex="^action")], steps.reward, steps.terminated, steps.truncated))
    return episodes


READERS = {".npz": from_npz, ".csv": from_csv}
paths = [path for path in Path(sys.argv[1]).iterdir() if path.suffix in READERS]
print(json.dumps({path.stem: {"episodes": READERS[path.suffix](path)} for path in paths}))
