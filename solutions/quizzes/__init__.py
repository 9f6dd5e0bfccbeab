"""Quiz questions, one file a week, and the figures of the FAQ pages."""
