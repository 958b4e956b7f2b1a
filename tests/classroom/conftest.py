import pytest
from class_support import Served


@pytest.fixture
def serve():
    servers = []
    yield lambda *arguments: servers.append(Served(*arguments)) or servers[-1]
    for server in servers:
        server.kill()
