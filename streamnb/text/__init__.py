"""A string becomes features, with their spans."""
