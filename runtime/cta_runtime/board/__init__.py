"""What is on the board, and where a text stands in it. Needs no Qt: `render` lays it out and draws it."""
