"""References for the `regression` assignment."""
