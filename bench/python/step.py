"""Answers the game on port 5004 with random actions, through the official mlagents_envs."""

from mlagents_envs.environment import UnityEnvironment
from mlagents_envs.exception import UnityException

environment = UnityEnvironment()
environment.reset()
try:
    while True:
        for name, spec in environment.behavior_specs.items():
            decisions, _ = environment.get_steps(name)
            environment.set_actions(name, spec.action_spec.random_action(len(decisions)))
        environment.step()
except UnityException:
    environment.close()
