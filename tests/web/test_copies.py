import json
import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

from werkzeug.test import Client
from werkzeug.wrappers import Response

from playground import create_app, preset
from playground._web.copies import Copies

REQUEST = {"scene": json.loads(preset("xor", lab="fisher").to_json())}


def test_a_crowd_starts_a_copy_whose_loss_goes_unnoticed():
    crowd, others = threading.Barrier(3), set(multiprocessing.active_children())

    def original(environ, start):
        """Unlike the real app, it echoes, which shows who answered."""
        if environ["PATH_INFO"] == "/together":
            crowd.wait(60)
        return Response(environ["wsgi.input"].read())(environ, start)

    copies = Copies(original, most=1)
    client = Client(copies)
    assert client.post("/api/render", data="alone").text == "alone"
    assert set(multiprocessing.active_children()) == others

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(client.post, ["/together"] * 3))
    copies.idle.put(copies.idle.get(timeout=120))
    (copy,) = set(multiprocessing.active_children()) - others
    large = json.dumps(REQUEST).ljust(200_000)
    try:
        expected = create_app().server.test_client().post("/api/render", json=REQUEST)
        assert client.post("/api/render", data=large).data == expected.data
        assert client.post("/api/render", data=large[1:]).status_code == 400
    finally:
        copy.kill()
        copy.join()
    assert client.post("/api/render", data=large).text == large
