"""An OpenID Connect provider on loopback. It checks the client's secret, the way back and PKCE, as a real one does."""

import base64
import hashlib
import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx
import jwt

CLIENT, SECRET = "regnal-client", "regnal-secret"


class Provider(ThreadingHTTPServer):
    """It signs in whoever `person` describes."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.codes, self.person = f"http://127.0.0.1:{self.server_port}", {}, {}
        self.issuer = self.url
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def vouch_for(self, uid, email, verified=True):
        self.person = {"sub": uid, "name": "Pat", "email": email, "email_verified": verified}
        self.person |= {"id": uid, "username": "Pat", "verified": verified}  # As Discord names them.

    def way_back(self, leaving):
        assert leaving["Refresh"].startswith(f"0; url={self.url}/")
        back = urlsplit(httpx.get(leaving["Refresh"].partition("url=")[2], trust_env=False).headers["Location"])
        return f"{back.path}?{back.query}"

    def trip(self, client, start="/account/with/club/", **sent):
        return client.get(self.way_back(client.post(start, sent)), follow=True)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def answer(self, status, body=None, location=""):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        if location:
            self.send_header("Location", location)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        server, asked = self.server, urlsplit(self.path)
        query = dict(parse_qsl(asked.query))
        if asked.path == "/.well-known/openid-configuration":
            ends = {f"{name}_endpoint": f"{server.url}/{name}" for name in ("authorization", "token", "userinfo")}
            self.answer(200, {"issuer": server.url, "jwks_uri": f"{server.url}/keys"} | ends)
        elif asked.path == "/authorization":
            code = secrets.token_hex(8)
            server.codes[code] = query
            self.answer(302, location=f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}")
        elif asked.path == "/userinfo" and self.headers["Authorization"] == "Bearer granted":
            self.answer(200, server.person)
        else:
            self.answer(404)

    def do_POST(self):
        server, sent = self.server, dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        asked = server.codes.pop(sent["code"], {})
        proof = base64.urlsafe_b64encode(hashlib.sha256(sent.get("code_verifier", "").encode()).digest())
        proof = proof.decode().rstrip("=")
        given = (sent["client_id"], sent["client_secret"], sent["redirect_uri"], proof)
        if given != (CLIENT, SECRET, asked.get("redirect_uri"), asked.get("code_challenge", proof)):
            return self.answer(401, {"error": "invalid_client"})
        claims = {"iss": server.issuer, "aud": CLIENT, "exp": time.time() + 60, "sub": server.person["sub"]}
        self.answer(200, {"access_token": "granted", "id_token": jwt.encode(claims, "k" * 32)})
