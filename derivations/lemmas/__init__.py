"""The library: lemmas that are proved from the laws, and that rules and tactics then use."""
