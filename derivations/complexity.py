"""Beyond counting."""
