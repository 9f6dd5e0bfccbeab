"""Cases: drawn once by Hypothesis, then stored with the reference's answers."""
