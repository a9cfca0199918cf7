"""Asks a server what its page would."""

import json
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit


class Client:
    def __init__(self, url):
        self.address = urlsplit(url)

    def start(self, path, body=None, headers=None, query=None):
        connection = HTTPConnection(self.address.netloc, timeout=50)
        query = self.address.query if query is None else query
        target = f"{path}{'&' if '?' in path else '?'}{query}"
        connection.request("GET" if body is None else "POST", target, body, headers or {})
        return connection

    def send(self, *arguments, **options):
        connection = self.start(*arguments, **options)
        response = connection.getresponse()
        answer = response.status, response.read().decode()
        connection.close()
        return answer

    def game(self):
        return json.loads(self.send("/game")[1])

    def open(self, data, name="Pasted text"):
        assert self.send(f"/open?name={quote(name, safe='')}", data)[0] == 200

    def body(self, **fields):
        game = self.game()
        usual = {"turn": "b", "seconds": 30, "keep": False, "points": []}
        return json.dumps(usual | {"game": game["id"], "node": game["node"]} | fields)

    def call(self, route, **fields):
        status, text = self.send(f"/{route}", self.body(**fields))
        assert status == 200, text
        return json.loads(text)
