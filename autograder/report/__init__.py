"""Results as people read them: pages and the table of grades."""
