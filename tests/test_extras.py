from importlib import metadata

from streamnb.extras import how_to_install


def test_the_command_names_the_packages_of_that_extra_alone(monkeypatch):
    requirements = [
        "numpy>=2",
        'pyarrow>=18; extra == "parquet"',
        'uvicorn<2,>=1; extra == "serve"',
        'uvloop; sys_platform != "win32" and extra == "serve"',
    ]
    monkeypatch.setattr(metadata, "requires", lambda name: requirements)
    command = """pip install "uvicorn<2,>=1" "uvloop; sys_platform != 'win32'\""""
    assert how_to_install("serve").endswith(command)


def test_a_checkout_that_is_not_installed_names_itself(monkeypatch):
    monkeypatch.setattr(metadata, "requires", lambda name: metadata.distribution("no such name"))
    assert how_to_install("serve").endswith('pip install ".[serve]"')
