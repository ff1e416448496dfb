"""Django's PostgreSQL backend, with the two habits of SQLite that Sumlab relies on."""
