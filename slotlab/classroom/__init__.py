"""A whole room playing from its phones. docs/class-protocol.md describes what goes over the network."""
