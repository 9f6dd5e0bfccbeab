"""Tests of an assignment itself, for its author to run before release."""
