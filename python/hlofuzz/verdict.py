"""The answer for one function."""

import dataclasses
from typing import Any, Literal


@dataclasses.dataclass(frozen=True, repr=False)
class Verdict:
    """True only if the function was judged, and is compiled correctly."""

    kind: Literal["right", "wrong", "not-judged"]
    text: str
    # The share of the result's elements that was compared, from 0 to 1.
    judged: float
    instructions: int
    judged_instructions: int
    # Why all or some of it wasn't judged.
    reason: str

    # The rest is empty unless it is wrong.
    stage: str
    source_line: str
    difference: str
    # The name of the defect, and whether it was listed before.
    finding: str
    is_known: bool
    # The file that has the reduced program.
    reproducer: str
    # Other releases of jaxlib.
    right_in: tuple[str, ...]
    wrong_in: tuple[str, ...]
    # For XLA_FLAGS.
    workaround: str

    def __bool__(self) -> bool:
        return self.kind == "right"

    # So that a failed assertion shows the words too.
    def __repr__(self) -> str:
        return self.text


def verdict_in(results: dict[str, Any]) -> Verdict:
    """From the JSON results of a check of one program."""
    (program,) = results["programs"]
    finding = {each["id"]: each for each in results["findings"]}.get(program["finding"], {})
    copied = {field.name for field in dataclasses.fields(Verdict)} & program.keys()
    return Verdict(
        **{key: program[key] for key in copied}
        | {
            "kind": program["verdict"],
            "text": program["text"].rstrip(),
            "is_known": finding.get("status") == "known",
            "reproducer": finding.get("reproducer") or "",
            "right_in": tuple(program["right_in"]),
            "wrong_in": tuple(program["wrong_in"]),
        }
    )
