"""Metrics against human judgement, and pyramids."""
