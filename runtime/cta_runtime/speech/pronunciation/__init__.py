"""The list that tells how words are said throughout a course."""
