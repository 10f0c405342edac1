"""Plays the actions of recorded demos into a game through the official mlagents_envs.

Arguments: the game's command as JSON, a seed, and the demos. It prints how many frames and episode
ends it compared, and how many differed in observations, rewards, masks or kind of end.
"""

import json
import subprocess
import sys

import numpy as np
from mlagents.trainers.demo_loader import load_demonstration
from mlagents_envs.base_env import ActionTuple
from mlagents_envs.environment import UnityEnvironment
from mlagents_envs.rpc_utils import steps_from_proto

command, seed, *paths = sys.argv[1:]
records = {}
for path in paths:
    spec, pairs, _ = load_demonstration(path)
    for pair in pairs:
        records.setdefault(pair.agent_info.id, []).append((spec, pair))

game = subprocess.Popen(json.loads(command), stderr=subprocess.DEVNULL)
environment = UnityEnvironment(seed=int(seed))
environment.reset()
totals = {"frames": 0, "ends": 0, "differences": 0}


def compare(agent_id, seen, is_terminal):
    """Holds what the game sent against the agent's next record, and returns that record's action."""
    spec, pair = records[agent_id].pop(0)
    decisions, terminals = steps_from_proto([pair.agent_info], spec)
    stored = (terminals if pair.agent_info.done else decisions)[agent_id]
    is_same = all(map(np.array_equal, seen.obs, stored.obs))
    is_same &= (seen.reward, seen.group_reward, seen.group_id) == (stored.reward, stored.group_reward, stored.group_id)
    if is_terminal:
        is_same &= pair.agent_info.done and seen.interrupted == stored.interrupted
        totals["ends"] += 1
    elif pair.agent_info.done:
        # Only the recording's end cuts an episode off.
        is_same &= stored.interrupted and not records[agent_id]
    elif seen.action_mask is not None:
        is_same &= all(map(np.array_equal, seen.action_mask, stored.action_mask))
    totals["frames"] += 1
    totals["differences"] += not is_same
    return pair.action_info


is_mid_episode = set()
while any(records.values()):
    for name in environment.behavior_specs:
        decisions, terminals = environment.get_steps(name)
        for agent_id in terminals:
            # An episode that ends before its first decision has no step to store.
            if agent_id in is_mid_episode and records.get(agent_id):
                compare(agent_id, terminals[agent_id], True)
            is_mid_episode.discard(agent_id)
        for agent_id in decisions:
            if records.get(agent_id):
                is_mid_episode.add(agent_id)
                action = compare(agent_id, decisions[agent_id], False)
                values = ActionTuple(np.array([action.continuous_actions]), np.array([action.discrete_actions]))
                environment.set_action_for_agent(name, agent_id, values)
    environment.step()
environment.close()
game.wait()
print(json.dumps({key: int(value) for key, value in totals.items()}))
