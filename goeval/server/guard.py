"""Any site in the user's browser can send requests to a loopback port. These keep them out."""

from secrets import compare_digest

from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

ADDRESS = "127.0.0.1"


def guarded(app: ASGIApp, port: int, token: str) -> ASGIApp:
    # Another name may have been pointed at this address. Browsers leave out port 80.
    hosts = [f"{name}:{port}".removesuffix(":80") for name in (ADDRESS, "localhost")]

    def refusal(request: HTTPConnection) -> str | None:
        host = request.headers.get("host")
        if host not in hosts:
            return f"this server answers only to the Host {' or '.join(hosts)}"
        if request.headers.get("origin") not in (None, f"http://{host}"):
            return "this server answers only its own page, and the Origin is another"
        if not compare_digest(request.query_params.get("token", "").encode(), token.encode()):
            return "the token is missing or wrong: use the whole address that goeval serve printed"
        return None

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        cause = refusal(HTTPConnection(scope))
        own, scope["query_string"] = dict(scope), b""  # an access log must not get the token
        await (PlainTextResponse(cause, 403) if cause else app)(own, receive, send)

    return admit
