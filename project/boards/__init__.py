"""Leaderboards: reports built from stored scores, and their pages, charts and exports."""
