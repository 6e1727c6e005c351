"""Estimating a mean."""
