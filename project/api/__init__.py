"""The JSON API, on the same functions and permissions as the pages."""
