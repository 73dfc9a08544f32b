"""The student's side of a class, and what both sides share: the invitation and the messages."""
