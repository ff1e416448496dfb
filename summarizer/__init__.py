"""Text in, extracts out."""
