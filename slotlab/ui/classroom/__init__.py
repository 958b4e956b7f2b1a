"""The parts of the Class screen."""
