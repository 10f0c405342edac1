"""Loads demos with the official ML-Agents loader and prints, as JSON, the rows it would train on."""

import json
import sys

import numpy as np
from mlagents.trainers.buffer import BufferKey
from mlagents.trainers.demo_loader import demo_to_buffer
from mlagents.trainers.trajectory import ObsUtil


def load(path):
    try:
        spec, buffer = demo_to_buffer(path, 1)
    except Exception as error:
        return {"error": f"{type(error).__name__}: {error}"}
    sensors = ObsUtil.from_buffer(buffer, len(spec.observation_specs))
    actions = [buffer[key] for key in (BufferKey.CONTINUOUS_ACTION, BufferKey.DISCRETE_ACTION)]
    return {
        "shapes": [list(sensor.shape) for sensor in spec.observation_specs],
        "continuous": spec.action_spec.continuous_size,
        "branches": list(spec.action_spec.discrete_branches),
        "rows": [
            {
                "observations": [np.ravel(sensor[row]).tolist() for sensor in sensors],
                "action": [float(value) for kind in actions if len(kind) for value in kind[row]],
                "reward": float(buffer[BufferKey.ENVIRONMENT_REWARDS][row]),
                "done": bool(buffer[BufferKey.DONE][row]),
            }
            for row in range(buffer.num_experiences)
        ],
    }


print(json.dumps([load(path) for path in sys.argv[1:]]))
