"""Runs: launching systems, and storing their extracts and scores."""
