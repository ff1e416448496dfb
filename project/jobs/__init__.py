"""Background work. The database row is the truth, and a message carries only its id."""
