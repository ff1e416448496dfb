"""Trained models, and summarizing any text with them."""
