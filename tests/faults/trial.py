"""A server with games going on, and the checks that follow each fault."""

import json
import subprocess
from contextlib import ExitStack
from itertools import cycle

from tests.faults import audit
from tests.faults.players import Page, Players
from tests.harness.programs import eventually

# One process makes them all. It holds no connection in between, so the faults pass it by.
MAKE_DEMOS = """
import json, sys
from django.db import connection
from campaigns import demos, games
for key in sys.stdin:
    game = games.hosted(key.strip())
    demo = demos.make_demo(game, min(3, game.rules.usual_players))
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    print(json.dumps(demo), flush=True)
"""


class Trial(ExitStack):
    """It keeps a game going for each of `at_once` rule sets, and takes the next when one ends."""

    def __init__(self, server, rulesets, at_once=2, patience=300):
        super().__init__()
        self.server, self.at_once, self.patience, self._rulesets = server, at_once, patience, cycle(rulesets)
        self.pages, self.demos, self.moves, self.windows = {}, [], {}, {}
        self._unmended = None
        command = [*server.program, "shell", "--no-imports", "-c", MAKE_DEMOS]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._maker = self.enter_context(subprocess.Popen(command, env=server.env, cwd=server.folder, **pipes))
        self.callback(lambda: [self._retire(table) for table in self.tables])

    @property
    def tables(self):
        return list(self.pages)

    def new_tables(self, *keys):
        """Their pages are open, and their players haven't started."""
        demos = [self._new_demo(key) for key in keys]
        self.demos += demos
        for demo in demos:
            table = Players(self.server, demo)
            self.pages[table] = Page(self.server, demo)
            self.pages[table].start()
        return self.tables[len(self.tables) - len(demos) :]

    def _new_demo(self, key):
        print(key, file=self._maker.stdin, flush=True)
        return json.loads(self._maker.stdout.readline())

    def _retire(self, table):
        table.leave()
        self.pages.pop(table).leave()

    def until(self, condition, what):
        def holds():
            for thread in [*self.pages, *self.pages.values()]:
                assert thread.crash is None, repr(thread.crash)
            return condition()

        return eventually(holds, what, self.patience, pause=0.2)

    def undergo(self, fault):
        """A fault does its harm and mends it. It returns True if it took the web server away."""
        assert self._unmended is None, f"The server was left broken by {self._unmended}."
        self._unmended = fault.__name__
        for table in self.new_tables(*(next(self._rulesets) for _ in range(self.at_once - len(self.pages)))):
            table.start()
        for table in self.tables:
            table.playing = True
        self.moves_are_taken()
        web_was_down = fault(self)
        self.games_go_on()
        self.pages_are_live()
        self.come_to_rest()
        for table in self.tables:
            self.check(table, web_was_down)
            if table.finished:
                self._retire(table)
        self._unmended = None

    def moves_are_taken(self, tables=None):
        before = {table: len(table.acknowledged) for table in tables or self.tables}
        self.until(lambda: all(t.finished or len(t.acknowledged) > n for t, n in before.items()), "every game to move")

    def games_go_on(self, tables=None):
        """Each takes a move, and the workers resolve a window, unless no game that has windows is left."""
        tables = tables or self.tables
        ids = ", ".join(f"'{table.id}'" for table in tables)
        resolved = f"SELECT count(*) FROM campaigns_entry WHERE campaign_id IN ({ids}) AND body LIKE '%:\"clock\"%'"
        before = self.server.sql(resolved)
        self.moves_are_taken(tables)
        self.until(lambda: self.server.sql(resolved) > before or all(t.finished for t in tables), "a resolution")

    def pages_are_live(self):
        """Nobody is asking, so only a push can bring a page news, or tell it of its game's end."""
        before = {table: page.pushes for table, page in self.pages.items() if not table.finished}

        def pushed(table):
            page = self.pages[table]
            return page.pushes > before[table] or (table.finished and page.revision == self._revision(table))

        self.until(lambda: all(map(pushed, before)), "a push to each page")

    def _revision(self, table):
        return self.server.sql(f"SELECT revision FROM campaigns_campaign WHERE id = '{table.id}'")[0][0]

    def come_to_rest(self):
        for table in self.tables:
            table.playing = table.resting = False
        self.until(lambda: all(table.resting for table in self.tables), "every move to be answered")
        for table in self.tables:
            self.until(lambda t=table: not self._has_work_due(t), "the last window to resolve")

    def _has_work_due(self, table):
        now = "now()" if "DATABASE_URL" in self.server.env else "strftime('%Y-%m-%d %H:%M:%f')"
        due = f"kind = 'advance' AND campaign_id = '{table.id}' AND (due <= {now} OR failures > 0)"
        return self.server.sql(f"SELECT 1 FROM campaigns_job WHERE {due}")

    def check(self, table, web_was_down=False):
        for each in table.acknowledged[-3:]:
            again = self.until(lambda e=each: self._sent_again(table, e), "a repeated move's answer")
            assert again.json() == {"seq": each.seq}, "A repeated move got another answer."
        journal = audit.journal_of(self.server, table.id)
        audit.check_moves(journal, table.acknowledged)
        audit.check_chain(journal)
        self.moves[table.id], self.windows[table.id] = len(table.acknowledged), audit.check_windows(journal)
        assert not any(journal[-1].windows.values()), "A window has all its orders, and nothing will resolve it."
        refused, table.refused = table.refused, []
        audit.check_refusals(refused, web_was_down)

        page = self.pages[table]
        page.revision, page.asking = 0, True
        self.until(lambda: page.revision == self._revision(table), "the page to catch up")
        page.asking = False

    @staticmethod
    def _sent_again(table, acknowledged):
        """None from a web worker whose pool hasn't yet found out that the database is back."""
        answer = table.apis[acknowledged.seat].post("moves", json=acknowledged.move)
        return None if answer.status_code == 503 else answer
