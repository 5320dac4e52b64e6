"""`/learn`: one person's way through the lessons."""
