"""Shows a trained PPO network the observations of a demo, in PyTorch, and prints its likeliest actions.

Arguments: the run's folder under results/, and the demo. Terminal records get no action.
"""

import json
import sys
from pathlib import Path

import numpy as np
import yaml
from mlagents.plugins.trainer_type import register_trainer_plugins
from mlagents.torch_utils import torch
from mlagents.trainers.demo_loader import load_demonstration
from mlagents.trainers.policy.torch_policy import TorchPolicy
from mlagents.trainers.settings import RunOptions
from mlagents.trainers.torch_entities.networks import SimpleActor
from mlagents_envs.rpc_utils import steps_from_proto

run, demo = sys.argv[1:]
register_trainer_plugins()
options = RunOptions.from_dict(yaml.safe_load(Path(run, "configuration.yaml").read_text()))
((name, settings),) = options.behaviors.items()
settings.network_settings.deterministic = True
spec, pairs, _ = load_demonstration(demo)
policy = TorchPolicy(0, spec, settings.network_settings, SimpleActor, {"conditional_sigma": False, "tanh_squash": False})
policy.actor.load_state_dict(torch.load(Path(run, name, "checkpoint.pt"))["Policy"])

actions = []
for pair in pairs:
    decisions, _ = steps_from_proto([pair.agent_info], spec)
    if len(decisions) == 0:
        policy.memory_dict.clear()
        continue
    action = policy.get_action(decisions).env_action
    actions.append(np.concatenate([action.continuous[0], action.discrete[0]]).tolist())
print(json.dumps(actions))
