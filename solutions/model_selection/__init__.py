"""References for the `model-selection` assignment."""
