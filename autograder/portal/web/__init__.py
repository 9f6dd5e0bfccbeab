"""The pages and the API, as a Flask application."""
