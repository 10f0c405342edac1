"""Trains ML-Agents briefly on each config of a list, in one process, and says how each run ended.

All is the real `mlagents-learn` but the game, which is a stand-in of the given spec, so that no
port is opened.
"""

import json
import logging
import sys
import tempfile
import warnings
from unittest.mock import patch

import numpy as np
from mlagents.torch_utils import torch
from mlagents.trainers import learn
from mlagents.trainers.model_saver.torch_model_saver import TorchModelSaver
from mlagents.trainers.policy.torch_policy import TorchPolicy
from mlagents.trainers.settings import TrainerSettings
from mlagents.trainers.simple_env_manager import SimpleEnvManager
from mlagents.trainers.stats import StatsReporter
from mlagents.trainers.trainer_controller import TrainerController
from mlagents.trainers.training_status import GlobalTrainingStatus
from mlagents_envs import base_env
from mlagents_envs.side_channel.environment_parameters_channel import EnvironmentParametersChannel

AGENTS = 4
EPISODE_STEPS = 10


class Game(base_env.BaseEnv):
    """Random observations and rewards. After its last step it ends the run as Ctrl+C would."""

    def __init__(self, name, shapes, continuous, branches, steps):
        plain = base_env.DimensionProperty.UNSPECIFIED
        observations = [
            base_env.ObservationSpec(
                tuple(shape), (plain,) * len(shape), base_env.ObservationType.DEFAULT, ""
            )
            for shape in shapes
        ]
        self.name = name
        self.spec = base_env.BehaviorSpec(observations, base_env.ActionSpec(continuous, tuple(branches)))
        self.last_step = steps
        self.steps = 0
        self.random = np.random.default_rng(0)

    @property
    def behavior_specs(self):
        return {self.name: self.spec}

    def step(self):
        self.steps += 1
        if self.steps > self.last_step:
            raise KeyboardInterrupt

    def get_steps(self, behavior_name):
        seen = [
            self.random.random((AGENTS, *each.shape), np.float32) for each in self.spec.observation_specs
        ]
        rewards = self.random.random(AGENTS, np.float32)
        ids, zeros = np.arange(AGENTS, dtype=np.int32), np.zeros(AGENTS, np.int32)
        masks = [np.zeros((AGENTS, size), bool) for size in self.spec.action_spec.discrete_branches]
        decisions = base_env.DecisionSteps(seen, rewards, ids, masks or None, zeros, 0 * rewards)
        if self.steps == 0 or self.steps % EPISODE_STEPS:
            return decisions, base_env.TerminalSteps.empty(self.spec)
        return decisions, base_env.TerminalSteps(seen, rewards, zeros > 0, ids, zeros, 0 * rewards)

    def reset(self, *_):
        pass

    close = set_actions = set_action_for_agent = reset


def weights_of(policy):
    learned = [each for each in policy.actor.parameters() if each.requires_grad]
    return torch.nn.utils.parameters_to_vector(learned).detach().clone()


def judge(config, game):
    TrainerSettings.default_override = None
    StatsReporter.writers.clear()
    StatsReporter.stats_dict.clear()
    GlobalTrainingStatus.saved_state.clear()
    manager = SimpleEnvManager(Game(**game), EnvironmentParametersChannel())
    learners = []
    register = TorchModelSaver.register

    def note_learner(saver, module):
        if isinstance(module, TorchPolicy):
            learners.append((module, weights_of(module)))
        register(saver, module)

    def make_manager(_factory, _options, count):
        # The real one starts a worker for each, and waits for the first of them.
        return [manager for _ in range(count)][0]

    try:
        with (
            tempfile.TemporaryDirectory() as results,
            patch.object(learn, "SubprocessEnvManager", make_manager),
            patch.object(learn, "register_stats_writer_plugins", lambda _: []),
            patch.object(TrainerController, "_save_models", lambda _: None),
            patch.object(TorchModelSaver, "register", note_learner),
        ):
            options = learn.parse_command_line([config, "--results-dir", results])
            seed = options.env_settings.seed
            learn.run_training(1 if seed == -1 else seed, options, options.env_settings.num_areas)
    except Exception as error:
        outcome = "crashes" if manager.env.steps else "refuses"
        return {"outcome": outcome, "error": f"{type(error).__name__}: {error}"[:200]}
    has_learned = any(not torch.equal(first, weights_of(policy)) for policy, first in learners)
    return {"outcome": "trains" if has_learned else "idles"}


if __name__ == "__main__":
    logging.disable(logging.CRITICAL)
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    with open(sys.argv[1], encoding="utf-8") as file:
        print(json.dumps([judge(case["config"], case["game"]) for case in json.load(file)]))
