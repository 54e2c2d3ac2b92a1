import pytest
from classroom import Classroom


@pytest.fixture
def desk(tmp_path):
    return Classroom(tmp_path)
