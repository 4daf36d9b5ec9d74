"""Debian's Dovecot on loopback, with a mailbox of its own in a temporary folder."""

import grp
import imaplib
import os
import pwd
from urllib.parse import quote

from tests.harness.deployment import Deployment
from tests.harness.programs import eventually, free_port, is_listening, need
from tests.postal.certificates import self_signed

PASSWORD = "p@ss/w:rd"
CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = /dev/stderr
protocols = imap
listen = 127.0.0.1
ssl = yes
ssl_cert = <{certificate}
ssl_key = <{key}
disable_plaintext_auth = no
auth_failure_delay = 0
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
first_valid_uid = 1
first_valid_gid = 1
mail_location = maildir:{home}/mail/%n
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%n
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


class Dovecot(Deployment):
    def start(self):
        program, self.port = need("dovecot", install="dovecot-imapd"), free_port()
        account = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
        (self.folder / "mail").mkdir()
        os.chown(self.folder / "mail", account.pw_uid, account.pw_gid)
        names = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        self.tls_port, (self.certificate, key) = free_port(), self_signed(self.folder)
        names |= {"tls_port": self.tls_port, "certificate": self.certificate, "key": key}
        config = self.folder / "dovecot.conf"
        config.write_text(CONFIG.format(home=self.folder, port=self.port, password=PASSWORD, **names))
        process = self.spawn("dovecot", [program, "-F", "-c", str(config)])
        eventually(lambda: process.poll() is not None or is_listening(self.port), "Dovecot to start")
        assert process.poll() is None, self.log("dovecot")
        return self


class Inbox:
    def __init__(self, dovecot, user):
        self.port, self.user = dovecot.port, user
        self.url = f"imap://{user}:{quote(PASSWORD, safe='')}@127.0.0.1:{dovecot.port}"

    def client(self):
        client = imaplib.IMAP4("127.0.0.1", self.port, timeout=120)
        client.login(self.user, PASSWORD)
        client.select()
        return client

    def deliver(self, raw, at=None, flags=None):
        with self.client() as client:
            assert client.append("INBOX", flags, at, raw)[0] == "OK"

    def search(self, criteria):
        with self.client() as client:
            return [int(number) for number in client.search(None, criteria)[1][0].split()]
