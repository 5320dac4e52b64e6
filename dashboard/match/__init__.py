"""What `/play` and `/table` share: a stored game between people and bots, and its screen.

A `Match` is the game's logic over stored state. A `Desk` is one visitor's page without the browser:
it takes each message, applies it in a transaction, and says what to show. Its games are kept in a
`Library`. The `Console` carries messages and screens between a desk and the browser, where
`arena.js` draws and paces the game.
"""
