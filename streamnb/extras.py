"""What to tell a user who lacks an optional dependency."""

import re


def how_to_install(extra: str) -> str:
    """Names the extra's own packages: `streamnb[extra]` might fetch a stranger's `streamnb`."""
    from importlib import metadata  # Slow to import, and needed only on the way to an error.

    try:
        requirements = metadata.requires("streamnb") or []
    except metadata.PackageNotFoundError:  # run from a checkout
        requirements = []
    marker = re.compile(rf'(;| and) extra == "{extra}"$')
    wanted = [
        marker.sub("", each).replace('"', "'") for each in requirements if marker.search(each)
    ]
    arguments = " ".join(f'"{each}"' for each in wanted or [f".[{extra}]"])
    return f"Install streamnb's [{extra}] extra with: pip install {arguments}"
