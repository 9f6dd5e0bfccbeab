"""A course as its author wrote it: settings, assignments and exercises."""
