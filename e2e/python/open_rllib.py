"""Prints what Ray makes of every dataset in a folder, and runs RLlib's BC on the one named.

Ray listens on every interface, so run this in a network of its own.
"""

import json
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import ray
import torch
from episodes import episode
from ray.rllib.algorithms.bc import BCConfig


def steps_in(path):
    return ray.data.read_parquet(str(path)).take_all()


def judge(path):
    steps = sorted(steps_in(path), key=lambda step: (int(step["eps_id"]), step["t"]))
    episodes, returns = [], {}
    for episode_id in dict.fromkeys(step["eps_id"] for step in steps):
        own = {key: np.array([step[key] for step in steps if step["eps_id"] == episode_id]) for key in steps[0]}
        assert np.array_equal(own["obs"][1:], own["new_obs"][:-1])
        observations = np.concatenate([own["obs"], own["new_obs"][-1:]])
        episodes.append(episode([observations], [own["actions"]], own["rewards"], own["terminateds"], own["truncateds"]))
        key = f"{own['module_id'][0]}/{own['agent_id'][0]}"
        returns[key] = returns.get(key, 0) + float(own["rewards"].sum())
    return {"episodes": episodes, "returns": returns}


def run_bc(path):
    steps = steps_in(path)
    observations = np.array([step["obs"] for step in steps], np.float32)
    actions = np.array([step["actions"] for step in steps], np.float32)
    algorithm = (
        BCConfig()
        .environment(
            observation_space=gym.spaces.Box(-np.inf, np.inf, observations.shape[1:]),
            action_space=gym.spaces.Box(-1, 1, actions.shape[1:]),
        )
        .offline_data(
            input_=[str(path)],
            dataset_num_iters_per_learner=100,
            map_batches_kwargs={"concurrency": 1},
        )
        .training(train_batch_size_per_learner=128, lr=1e-3)
        .debugging(seed=0)
        .build_algo()
    )

    def error():
        module = algorithm.learner_group._learner.module["default_policy"]
        outputs = module.forward_inference({"obs": torch.from_numpy(observations)})
        means = outputs["action_dist_inputs"][:, : actions.shape[1]].detach().numpy()
        return float(np.mean((means - actions) ** 2))

    before = error()
    # Ray's batches come in no fixed order, so the rounds that it takes vary.
    for _ in range(60):
        algorithm.train()
        if error() < before / 4:
            break
    return {"errorBefore": before, "errorAfter": error()}


folder, learned = Path(sys.argv[1]), sys.argv[2]
ray.init(num_cpus=4, include_dashboard=False, object_store_memory=2**28, _node_ip_address="127.0.0.1", log_to_driver=False)
datasets = {path.parent.name: judge(path.parent) for path in folder.glob("*/*.parquet") if path.parent.name != learned}
result = {"datasets": datasets, **run_bc(folder / learned)}
ray.shutdown()
print(json.dumps(result))
