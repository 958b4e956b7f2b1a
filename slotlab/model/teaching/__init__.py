"""What a game can teach: why each pull was made, the proof for UCB, a debrief, and lessons."""
