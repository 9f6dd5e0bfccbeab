"""The code that runs on a student's computer, with the parts of the grader that it imports.

It has only NumPy and the standard library, on Windows and macOS too. See `../bundle.py`.
"""
