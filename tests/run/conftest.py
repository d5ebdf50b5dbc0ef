import pytest

from support.data_files import Reader
from support.exported import exported_program


@pytest.fixture
def read(tmp_path_factory, tmp_path):
    return Reader(exported_program(tmp_path_factory), tmp_path)
