"""What a student's code may use up in one exercise."""

from dataclasses import dataclass

IDLE_SECONDS = 3  # spent asleep or blocked, which uses no CPU
ANSWER_BYTES = 32 * 2**20  # all answers to one set of cases
ANSWER_ITEMS = 2_000_000  # of those answers, outside arrays: each costs the grader an object
PRINTED_CHARACTERS = 2000  # kept; the rest is discarded
FILE_BYTES = 16 * 2**20
SCRATCH_BYTES = 64 * 2**20
SCRATCH_FILES = 2000
OPEN_FILES = 32
THREADS = 128


@dataclass(frozen=True)
class Limits:
    seconds: float = 10  # of CPU, for all cases together
    memory_mb: int = 512  # beyond the interpreter and its libraries

    @property
    def seconds_per_call(self) -> float:
        """Stops an endless loop well before the whole allowance is gone."""
        return self.seconds / 5


# Why a child was stopped. They contain a space so as not to collide with an exception's name.
TIME = "time limit"
ASLEEP = "waiting limit"
MEMORY = "memory limit"
ANSWER = "answer limit"
RESOURCES = "resource limit"
ENDED = "process ended"
IN_TOTAL = "over all cases"  # the message of a TIME stop for which no one case is to blame
