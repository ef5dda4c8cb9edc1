"""Instruction sets: which this CPU has, and the vector operations of each."""
