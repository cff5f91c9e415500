"""The MCP server: the shared tools, on stdio or streamable HTTP."""
