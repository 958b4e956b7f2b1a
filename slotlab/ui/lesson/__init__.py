"""The lesson: live pages for a lecture."""
