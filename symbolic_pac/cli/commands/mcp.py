"""`pac mcp`."""

import signal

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
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own would wait for a line of input
    serve()
