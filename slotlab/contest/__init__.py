"""A contest of students' algorithms.

`entries` finds them, `running` shares their games out, and `league` ranks them.
`host` and `traces` are the child's side.
"""
