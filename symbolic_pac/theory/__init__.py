"""The theory of learning on top of the kernel: its notation, its definitions and its lemmas."""
