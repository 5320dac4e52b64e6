"""All that is around every page: its frame and theme, the server's addresses, gate and limits."""
