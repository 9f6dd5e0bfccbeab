"""From what a student handed in to the code that each exercise needs."""
