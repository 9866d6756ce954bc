"""Matches, training and benchmarks. Their heavy dependencies are extras."""
