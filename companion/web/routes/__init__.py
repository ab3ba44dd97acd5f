"""The pages and the JSON routes, a Flask blueprint to a file."""
