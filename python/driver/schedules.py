"""HloSchedule's Verify and Update."""

import re

from channel import Message
from loading import parse
from private import hlo


def apply(request: Message) -> Message:
    """Sets the sequences, takes instructions out, and verifies or updates."""
    if not hasattr(hlo, "HloSchedule"):
        raise NotImplementedError("this release of jaxlib exposes no schedules")
    module = parse(request.blobs[0])
    computations = {each.name: each for each in module.computations()}
    instructions = {
        instruction.name: instruction
        for computation in computations.values()
        for instruction in computation.instructions()
    }
    schedule = module.create_empty_schedule()
    sequences = request.fields["sequences"]
    for name, sequence in sequences.items():
        schedule.set_sequence(computations[name], [instructions[i] for i in sequence])
    for name, removed in request.fields["removed"]:
        copy = instructions.pop(removed)
        computations[name].replace_instruction(copy, copy.operands()[0])
    if request.fields["action"] == "verify":
        schedule.verify()
    if request.fields["action"] != "update":
        return Message()
    schedule.update()
    # Asking for a sequence that isn't there would abort.
    scheduled = re.findall(r"^computation ([^ :]+)", schedule.to_string(), re.MULTILINE)
    updated = {
        name: [instruction.name for instruction in schedule.sequence(computation)]
        for name, computation in computations.items()
        if name in scheduled
    }
    return Message({"sequences": updated})
