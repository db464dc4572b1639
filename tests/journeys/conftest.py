from importlib import import_module

import pytest

from tests.fakes.server import Server

FAKES = {"qq": "FakeQQ", "feishu": "FakeFeishu", "discord": "FakeDiscord"}


@pytest.fixture
def serving(host):
    """Makes fake platforms by name, and a server for them that has not been started."""
    servers = []

    def make(*names):
        fakes = [getattr(import_module(f"tests.fakes.{name}"), FAKES[name])() for name in names]
        servers.append(Server(host, *fakes))
        return servers[-1], *fakes

    yield make
    for server in servers:
        server.kill()
        for fake in server.fakes:
            fake.stop()
        print(server.log)
        server.check()
