"""Makes up the numbers, texts and collections of which a case consists."""
