"""Due dates, late penalties, extensions and overrides, kept in a course's `policy/` folder."""

from autograder.policy.rules import Deadline, Mark, Policy
from autograder.policy.store import add_extension, add_override, read_policy

__all__ = ["Deadline", "Mark", "Policy", "add_extension", "add_override", "read_policy"]
