"""Whether an answer is right.

Students' self-checks carry a copy of this package, so it imports only NumPy, the standard
library and (relatively) itself.
"""
