"""The web portal: accounts, a durable queue of uploads, grading workers, and the pages."""
