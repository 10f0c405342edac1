"""Plays Unity's part from a script, on the official message classes and no code of Retake's.

Arguments: a port, and a JSON file of { version, side, messages }. Each message is a list of entries
{ behavior, id, sees, reward, done, interrupted, group, groupReward }. With `side`, each entry also
has an uncompressed image of that side. Prints the actions of each reply, by behaviour.
"""

import json
import sys

import grpc
from mlagents_envs.communicator_objects.unity_message_pb2 import UnityMessageProto
from mlagents_envs.communicator_objects.unity_to_external_pb2_grpc import UnityToExternalProtoStub

script = json.load(open(sys.argv[2]))
is_old = not script["version"].startswith("1.")
channel = grpc.insecure_channel(f"localhost:{sys.argv[1]}", [("grpc.enable_http_proxy", 0)])
exchange = UnityToExternalProtoStub(channel).Exchange


def message(status=200):
    made = UnityMessageProto()
    made.header.status = status
    return made


def declare(output, name):
    brain = output.rl_initialization_output.brain_parameters.add(brain_name=name)
    if is_old:
        brain.vector_action_size_deprecated.append(2)
        brain.vector_action_space_type_deprecated = 1
    else:
        brain.action_spec.num_continuous_actions = 2


def add(output, entry):
    info = output.rl_output.agentInfos[entry["behavior"]].value.add(
        id=entry["id"],
        reward=entry.get("reward", 0),
        done=entry.get("done", False),
        max_step_reached=entry.get("interrupted", False),
        group_id=entry.get("group", 0),
        group_reward=entry.get("groupReward", 0),
    )
    info.observations.add(shape=[1]).float_data.data.append(entry["sees"])
    if side := script.get("side"):
        info.observations.add(shape=[3, side, side]).float_data.data.extend([0.5] * (3 * side * side))


hello = message()
hello.unity_output.rl_initialization_output.communication_version = script["version"]
exchange(hello)
exchange(message())

declared, replies = set(), []
for entries in script["messages"]:
    step = message()
    for entry in entries:
        if entry["behavior"] not in declared:
            declared.add(entry["behavior"])
            declare(step.unity_output, entry["behavior"])
        add(step.unity_output, entry)
    reply = exchange(step).unity_input
    assert reply.HasField("rl_input")
    field = "vector_actions_deprecated" if is_old else "continuous_actions"
    lists = reply.rl_input.agent_actions.items()
    replies.append({name: [list(getattr(action, field)) for action in actions.value] for name, actions in lists})
exchange(message(400))
print(json.dumps(replies))
