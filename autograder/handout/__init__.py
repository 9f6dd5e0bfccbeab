"""What students are given: starter files, the statement and a self-check."""
