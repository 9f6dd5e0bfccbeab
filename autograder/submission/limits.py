"""How much one hand-in may hold. docs/hand-ins.md states the same figures."""

MB = 1_000_000

FILE_BYTES = 50 * MB  # one notebook, with its plots
CODE_BYTES = 2 * MB  # the code in one file
ARCHIVE_BYTES = 100 * MB  # one archive, as handed in
UNPACKED_BYTES = 250 * MB  # everything that is read for one student
FILES = 20_000
CODE_FILES = 500
ALL_CODE_BYTES = 10 * MB
JSON_CONTAINERS = 2_000_000  # lists and objects in one notebook, each of which takes memory
ARCHIVE_DEPTH = 3
FOLDER_DEPTH = 30
