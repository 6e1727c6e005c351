"""Mixtures and votes."""
