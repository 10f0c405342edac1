"""Has Minari, NumPy and pandas each save the same play, and prints that play."""

import json
import os
import sys
from pathlib import Path

folder = Path(sys.argv[1])
os.environ["MINARI_DATASETS_PATH"] = str(folder)

import gymnasium as gym
import minari
import numpy as np
import pandas as pd
import pyarrow as pa
from episodes import episode
from minari.data_collector import EpisodeBuffer

random = np.random.default_rng(0)
play = [
    {
        "eye": random.integers(256, size=(steps + 1, 6, 7, 3), dtype=np.uint8),
        "body": random.normal(size=(steps + 1, 2)),
        "steer": random.uniform(-1, 1, size=(steps, 1)).astype(np.float32),
        "gear": random.integers(3, size=steps),
        "rewards": random.normal(size=steps),
        "terminations": (np.arange(steps) == steps - 1) & is_terminated,
        "truncations": (np.arange(steps) == steps - 1) & (not is_terminated),
    }
    for steps, is_terminated in [(20, True), (1, False), (9, True)]
]

for data_format in ("hdf5", "arrow"):
    buffers = [
        EpisodeBuffer(
            observations={"body": one["body"], "eye": one["eye"]},
            actions=(one["gear"], one["steer"]),
            infos={"mood": ["calm"] * len(one["body"])},
            **{key: one[key] for key in ("rewards", "terminations", "truncations")},
        )
        for one in play
    ]
    minari.create_dataset_from_buffers(
        f"{data_format}-v0",
        buffers,
        observation_space=gym.spaces.Dict(
            body=gym.spaces.Box(-np.inf, np.inf, (2,), np.float64), eye=gym.spaces.Box(0, 255, (6, 7, 3), np.uint8)
        ),
        action_space=gym.spaces.Tuple([gym.spaces.Discrete(3), gym.spaces.Box(-1, 1, (1,))]),
        data_format=data_format,
    )

# pyarrow cuts a long episode into batches. This does so to a short one.
part = folder / "arrow-v0/data/0/part-0.arrow"
whole = pa.ipc.open_file(part.read_bytes()).read_all()
with pa.ipc.new_file(part, whole.schema) as writer:
    writer.write_table(whole, max_chunksize=10)


def joined(key, rows=slice(None)):
    return np.concatenate([one[key][rows] for one in play])


BEFORE, AFTER = slice(None, -1), slice(1, None)
steps = {
    "action_steer": joined("steer"),
    "discrete_action": joined("gear"),
    "rewards": joined("rewards"),
    "terminals": joined("terminations"),
    "timeouts": joined("truncations"),
}
frames = {
    f"{name}_{key}": joined(key, rows) for name, rows in [("obs", BEFORE), ("next_obs", AFTER)] for key in ("eye", "body")
}
np.savez_compressed(folder / "steps.npz", **frames, **steps, infos=np.array([{}] * len(steps["rewards"])))

bodies = {key: values for key, values in frames.items() if "body" in key}
table = pd.DataFrame({key: values.tolist() for key, values in {**bodies, **steps}.items()})
table.to_csv(folder / "steps.csv")
table.to_json(folder / "steps.jsonl", orient="records", lines=True, double_precision=15)


def expected(observe):
    flags = ("rewards", "terminations", "truncations")
    return [episode(observe(one), [one["steer"], one["gear"]], *(one[key] for key in flags)) for one in play]


print(
    json.dumps(
        {
            "whole": expected(lambda one: [one["eye"].transpose(0, 3, 1, 2), one["body"]]),
            "withoutPictures": expected(lambda one: [one["body"]]),
        }
    )
)
