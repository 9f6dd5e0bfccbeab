"""References for the `bayesian` assignment."""
