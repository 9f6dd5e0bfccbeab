"""Why an answer is wrong, and the smallest case that shows it. Nothing here changes a mark."""
