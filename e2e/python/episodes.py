"""The one form in which the judges of datasets report an episode."""

import numpy as np


def in_unit_range(values):
    """Bytes as the official ML-Agents loader scales them; anything else as it is."""
    values = np.asarray(values)
    return values.astype(np.float32) / 255.0 if values.dtype.kind in "iu" else values


def rows(parts):
    flat = [np.asarray(part, np.float32).reshape(len(part), -1) for part in parts]
    return np.concatenate(flat, axis=1).tolist()


def episode(observations, actions, rewards, terminated, truncated):
    """`observations` and `actions` are lists of arrays, which are joined row by row."""
    return {
        "observations": rows([in_unit_range(part) for part in observations]),
        "actions": rows(actions),
        "rewards": np.asarray(rewards, np.float32).tolist(),
        "terminatedAt": np.flatnonzero(terminated).tolist(),
        "truncatedAt": np.flatnonzero(truncated).tolist(),
    }
