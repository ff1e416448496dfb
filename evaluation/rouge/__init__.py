"""ROUGE, equal to ROUGE-1.5.5 to the last digit."""
