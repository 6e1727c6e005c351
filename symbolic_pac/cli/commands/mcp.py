"""`pac mcp`."""

from symbolic_pac.cli.common import missing_extra

EXAMPLE = "pac mcp"


def command() -> None:
    """Give an assistant these tools: a Model Context Protocol server on standard I/O."""
    try:
        from symbolic_pac.assistant.server import serve
    except ImportError as error:
        raise missing_extra("`pac mcp`", error) from None
    serve()
