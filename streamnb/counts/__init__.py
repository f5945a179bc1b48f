"""The vocabulary and the per-class counters: growth, decay, eviction and merging."""
