"""Prints the observations that the official ML-Agents loader takes from a .demo, by record and sensor."""

import json
import sys

from mlagents.trainers.demo_loader import load_demonstration
from mlagents_envs.rpc_utils import steps_from_proto

spec, pairs, _ = load_demonstration(sys.argv[1])
records = []
for pair in pairs:
    decisions, terminals = steps_from_proto([pair.agent_info], spec)
    steps = terminals if len(terminals) else decisions
    records.append([values[0].ravel().tolist() for values in steps.obs])
print(json.dumps(records))
