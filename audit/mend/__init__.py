"""Fine-tune a masked LM to use people's pronouns and names, and hold the rest of it to its old answers."""
