"""Prints what `imitation` makes of every dataset in a folder, and runs its GAIL on the one named."""

import json
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import torch
from episodes import episode
from imitation.algorithms.adversarial.gail import GAIL
from imitation.data import rollout, serialize
from imitation.rewards.reward_nets import BasicRewardNet
from imitation.util.logger import configure
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import DummyVecEnv


def judge(path):
    trajectories = serialize.load_with_rewards(path)
    return {
        "shapes": [trajectories[0].obs.shape[1:]],
        "episodes": [
            episode([one.obs], [one.acts], one.rews, [False] * (len(one) - 1) + [one.terminal], [])
            for one in trajectories
        ],
    }


class Replay(gym.Env):
    """Shows the expert's observations whatever is done, so only the actions tell the two apart."""

    def __init__(self, transitions):
        self.observations = transitions.obs.astype(np.float32)
        self.observation_space = gym.spaces.Box(-np.inf, np.inf, self.observations.shape[1:])
        self.action_space = gym.spaces.Box(-1, 1, transitions.acts.shape[1:])

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.steps = 0
        return self.np_random.choice(self.observations), {}

    def step(self, action):
        self.steps += 1
        return self.np_random.choice(self.observations), 0.0, False, self.steps == 32, {}


def run_gail(path):
    trajectories = serialize.load(path)
    transitions = rollout.flatten_trajectories(trajectories)
    env = DummyVecEnv([lambda: Replay(transitions)])
    gail = GAIL(
        demonstrations=trajectories,
        demo_batch_size=128,
        n_disc_updates_per_round=100,
        venv=env,
        gen_algo=PPO("MlpPolicy", env, n_steps=256, n_epochs=2, seed=0),
        reward_net=BasicRewardNet(env.observation_space, env.action_space),
        allow_variable_horizon=True,
        custom_logger=configure(Path.cwd() / "log", format_strs=[]),
    )
    gail.train(3 * 256)
    return {"discriminatorAccuracy": gail.train_disc()["disc_acc"]}


torch.set_num_threads(1)
folder, learned = Path(sys.argv[1]), sys.argv[2]
datasets = {path.parent.name: judge(path.parent) for path in folder.glob("*/state.json") if path.parent.name != learned}
print(json.dumps({"datasets": datasets, **run_gail(folder / learned)}))
