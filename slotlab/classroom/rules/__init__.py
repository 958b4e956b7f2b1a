"""The rules of a class. Nothing here touches the network or the disk."""
