import gzip
import json
import re

from playground import create_app
from playground._paths import ASSETS


def linked(client):
    return re.findall(r'(?:src|href)="(/[^"]+)"', client.get("/").text)


def test_the_page_asks_for_every_script_and_style_at_once():
    client = create_app().server.test_client()
    own = [address for address in linked(client) if "/assets/" in address]
    sent = b"".join(client.get(address).data for address in own)
    assert len(own) == 3
    for path in ASSETS.rglob("*.css"):
        assert path.read_bytes() in sent, path
    for path in ASSETS.rglob("*.js"):
        assert json.dumps(path.read_bytes().decode()).encode() in sent, path


def test_a_second_visitor_costs_no_compression(monkeypatch):
    client = create_app().server.test_client()
    addresses, browser = linked(client), {"Accept-Encoding": "gzip, deflate"}
    first = [client.get(address, headers=browser).data for address in addresses]
    assert list(map(gzip.decompress, first)) == [client.get(address).data for address in addresses]
    monkeypatch.delattr(gzip, "compress")
    assert [client.get(address, headers=browser).data for address in addresses] == first
