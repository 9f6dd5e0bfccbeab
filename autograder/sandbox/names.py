"""Names that the grader and the child both rely on."""

MAIN = "submission"  # the module that holds the student's own file
PRINTING = "__printing__"  # the built-in that says whether printed text is still being kept
SETTLING = "__settling__"  # the built-in that skips the repeated passes of a loop
RANDOM = "numpy.random"  # only a warm parent that is asked for it seeds its children
BRANCH = b"+"  # asks a warm parent for a copy of itself
QUESTION = b"?"  # starts a call of a function that the grader answers for
