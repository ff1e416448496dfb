"""Backups of every installed model, in a form that any database and any later release can read."""
