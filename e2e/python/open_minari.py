"""Prints what Minari makes of every dataset under a root folder."""

import json
import os
import sys

os.environ["MINARI_DATASETS_PATH"] = sys.argv[1]

import minari
from episodes import episode


def parts(values, order):
    return [values[key] for key in order] if isinstance(values, dict) else [values]


def row(values, index):
    return {key: part[index] for key, part in values.items()} if isinstance(values, dict) else values[index]


def judge(dataset_id, metadata):
    dataset = minari.load_dataset(dataset_id)
    # Gymnasium sorts the keys of a Dict; the file has them in the order of the sensors.
    sensors = list(json.loads(metadata["observation_space"]).get("subspaces", []))
    episodes = list(dataset)
    assert dataset.total_steps == sum(len(one) for one in episodes)
    for one in episodes:
        assert all(dataset.observation_space.contains(row(one.observations, t)) for t in range(len(one) + 1))
        assert all(dataset.action_space.contains(row(one.actions, t)) for t in range(len(one)))
    return {
        "shapes": [part.shape[1:] for part in parts(episodes[0].observations, sensors)],
        "infos": {key: values.tolist() for key, values in episodes[0].infos.items()},
        "episodes": [
            episode(
                parts(one.observations, sensors),
                parts(one.actions, ["continuous", "discrete"]),
                one.rewards,
                one.terminations,
                one.truncations,
            )
            for one in episodes
        ],
    }


listed = minari.list_local_datasets()
print(json.dumps({name.removesuffix("-v0"): judge(name, metadata) for name, metadata in listed.items()}))
