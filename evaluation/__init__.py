"""Summaries in, numbers out."""
