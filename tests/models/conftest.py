import pytest

from tests.models.samples import ALL, EXACT


@pytest.fixture(params=ALL, scope="session")
def kind(request):
    return request.param


@pytest.fixture(params=EXACT, scope="session")
def exact_kind(request):
    return request.param
