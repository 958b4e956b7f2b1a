"""Homework: a student's games as one file, and a folder of those as a class."""
