import pytest
from classroom import Desk


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)
