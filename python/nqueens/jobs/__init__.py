"""Jobs: plan one, keep its work, finish it, and judge and audit the result.

A job is one count or several. `finish` is the way through them, and `judging` the last step of it.
"""
