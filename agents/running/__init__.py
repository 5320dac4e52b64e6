"""Where work runs, and how a user's bot is loaded, sent there and recognised."""
