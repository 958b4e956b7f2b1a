"""The machines, as they are drawn and pulled."""
