"""Working with language models. It needs the extra `assistant`, and decides nothing itself."""
