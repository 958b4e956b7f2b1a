"""What a game can teach: why each pull was made, the proof for UCB, the debrief and the ladder."""
