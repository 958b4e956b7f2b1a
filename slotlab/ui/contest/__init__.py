"""The contest of students' algorithms, on the projector."""
