"""Users' own algorithms. Their code runs only in child processes, so it cannot hang, end or print into slotlab.

`loading`, `proxy`, `process` and `bench` are slotlab's side. `host`, `fresh` and `checked` are the child's.
"""
