"""Starts rl_games on each config of a list, in one process, and says how each run ended.

The environment is a stand-in, and the device the CPU. Run with no argument, it lists the configs
that ship with rl_games.
"""

import contextlib
import json
import sys
import warnings
from pathlib import Path
from unittest.mock import patch

import gymnasium as gym
import hydra
import numpy as np
import rl_games
import torch
import yaml
from omegaconf import OmegaConf
from rl_games.common import vecenv
from rl_games.torch_runner import Runner

# As IsaacGymEnvs defines them.
OmegaConf.register_new_resolver("eq", lambda a, b: a.lower() == b.lower())
OmegaConf.register_new_resolver("contains", lambda part, whole: part.lower() in whole.lower())
OmegaConf.register_new_resolver("if", lambda test, yes, no: yes if test else no)
OmegaConf.register_new_resolver("resolve_default", lambda usual, given: usual if given == "" else given)


class Environments(vecenv.IVecEnv):
    """Random observations and rewards, in whatever spaces the network expects."""

    def __init__(self, params, actors, agents):
        self.actors, self.agents = actors, agents
        self.central = params["config"].get("central_value_config")
        self.observations = space_for(params.get("network"))
        self.states = space_for(self.central and getattr(self.central["network"].network_builder, "params", None))
        self.actions = gym.spaces.Box(-1, 1, (2,))
        if params["algo"]["name"] == "a2c_discrete":
            choice = gym.spaces.Discrete(3)
            is_multiple = params["model"]["name"] == "multi_discrete_a2c"
            self.actions = gym.spaces.Tuple([choice, choice]) if is_multiple else choice

    def get_env_info(self):
        return {
            "observation_space": self.observations,
            "state_space": self.states,
            "action_space": self.actions,
            "agents": self.agents,
        }

    def reset(self):
        seen = torch.rand(self.actors * self.agents, *self.observations.shape)
        return {"obs": seen, "states": torch.rand(self.actors, *self.states.shape)} if self.central else seen

    def step(self, actions):
        rewards = torch.rand(self.actors * self.agents)
        return self.reset(), rewards, (rewards < 0.1).to(torch.uint8), {}


def space_for(network):
    vector = gym.spaces.Box(-1, 1, (4,))
    network = network or {}
    if str(network.get("name")).startswith("testnet"):
        return gym.spaces.Dict({"pos": vector, "info": vector, "aux_target": vector})
    cnn = network.get("cnn")
    if not cnn:
        return vector
    if cnn.get("type") == "conv1d":
        return gym.spaces.Box(0, 1, (84, 84), np.float32)
    return gym.spaces.Box(0, 1, (84, 84, 1) if cnn.get("permute_input", True) else (1, 84, 84), np.float32)


def load(case):
    if "hydra" not in case:
        with open(case["config"], encoding="utf-8") as file:
            return yaml.safe_load(file)
    with hydra.initialize_config_dir(case["hydra"]["folder"], version_base="1.1"):
        composed = hydra.compose("config", case["hydra"]["overrides"])
    return OmegaConf.to_container(composed, resolve=True)["train"]


def weights_of(agent):
    return torch.nn.utils.parameters_to_vector(agent.model.parameters()).detach().clone()


def judge(case):
    outcome = "refuses"
    try:
        runner = Runner()
        config = load(case)
        config["params"]["config"].update(device="cpu", multi_gpu=False)
        config["params"]["torch_threads"] = 1
        runner.load(config)

        def create(_name, actors, **_):
            return Environments(runner.params, actors, case.get("agents", 1))

        with patch.object(vecenv, "create_vec_env", create):
            agent = runner.algo_factory.create(runner.algo_name, base_name="run", params=runner.params)
        if not case.get("train"):
            if runner.algo_name != "sac":
                agent.init_tensors()
            agent.writer.close()
            return {"outcome": "starts"}
        first = weights_of(agent)
        outcome = "crashes"
        agent.train()
        agent.writer.close()
        return {"outcome": "idles" if torch.equal(first, weights_of(agent)) else "trains"}
    except Exception as error:
        return {"outcome": outcome, "error": f"{type(error).__name__}: {error}"[:200]}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    if len(sys.argv) == 1:
        results = sorted(map(str, (Path(rl_games.__file__).parent / "configs").rglob("*.yaml")))
    else:
        with open(sys.argv[1], encoding="utf-8") as file, contextlib.redirect_stdout(None):
            results = [judge(case) for case in json.load(file)]
    print(json.dumps(results))
