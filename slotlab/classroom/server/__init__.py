"""The server that phones connect to. docs/class-protocol.md describes what goes over the network."""
