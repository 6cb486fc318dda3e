"""Is it my code, or the compiler? See docs/your-program.md.

verdict = hlofuzz.check(train_step, params, batch)
assert verdict, verdict
"""

from hlofuzz.checking import check
from hlofuzz.saving import save
from hlofuzz.verdict import Verdict

__all__ = ["Verdict", "check", "save"]
