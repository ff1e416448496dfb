"""Sentences, stems, tags, entities and WordNet."""
