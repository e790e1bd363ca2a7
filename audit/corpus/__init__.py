"""Count pronouns in a body of text, in constant memory."""
