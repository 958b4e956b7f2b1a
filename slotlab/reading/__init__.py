"""Reads what people type and save: spellings, scenario files and lesson files."""
