"""`pac mcp`."""

from symbolic_pac.errors import PacError

EXAMPLE = "pac mcp"


def command() -> None:
    """Give an assistant these tools: a Model Context Protocol server on standard I/O."""
    try:
        from symbolic_pac.assistant.server import serve
    except ImportError as error:
        raise PacError(
            f'`pac mcp` needs the extra "assistant" ({error.name} is missing or too old): '
            'run pip install ".[assistant]" in the folder of symbolic_pac'
        ) from None
    serve()
