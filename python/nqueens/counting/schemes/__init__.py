"""The schemes of work units: a file for each method, as in nqcore.

NAME_plain.py beside it has the second algorithm for audits, unless that is wholly native.
methods.py says which problems each scheme takes. docs/work-units.md defines their units, and
checkpoints rely on that.
"""
