"""A reader, such as a language model, says what the words mean, and the kernel decides.

`listing` is the text as the reader sees it, and `files` its answers. `trust` admits their
declarations to the symbol table, and `second_look` judges the open steps again under them.
"""
