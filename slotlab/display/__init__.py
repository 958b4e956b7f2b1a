"""What a game looks like, as plain data and sentences. The window and the phones share it."""
