"""From submissions to results: the one grading function, and running it over a class."""
