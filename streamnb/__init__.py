"""A streaming naive Bayes text classifier."""
