"""Words for people: messages, errors, numbers as they are read, and skins."""
