from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from streamnb.moderation.tally import Tally, tagged

# Few starting slots, so that keys collide.
DIGESTS = st.builds(lambda high, low: high << 40 | low << 10, st.integers(0, 9), st.integers(0, 3))


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.tuples(DIGESTS, st.integers(1, 3), st.booleans())))
def test_it_counts_as_a_counter_does(steps):
    tally, counter = Tally(), Counter()
    for digest, tag, adding in steps:
        key = tagged(np.array([digest], np.uint64), [tag])
        if adding:
            assert tally.add(key)[0] == counter[digest, tag]
            counter[digest, tag] += 1
        else:
            tally.discard(key[0])
            counter -= Counter([(digest, tag)])
        tags = [tag for known, tag in +counter if known == digest]
        assert tally.sole_tag(digest) == (tags[0] if len(tags) == 1 else 0)


def test_it_grows():
    keys = tagged(np.random.default_rng(0).integers(0, 2**64, 50_000, np.uint64), 1)
    tally = Tally()
    assert not any(tally.add(part).any() for part in np.split(keys, 50))
    assert (tally.add(keys) == 1).all()
