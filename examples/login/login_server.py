"""Two-step login for one account, by the rules in README.md."""

import secrets
import time
from dataclasses import dataclass
from typing import Callable, Optional

BUGS = ("expired", "lock", "replaced", "guesses", "signout")
MINUTE = 60_000
ALLOWED_MISTAKES = 3


class Denied(Exception):
    """The request is turned down."""


class WrongSecret(Denied):
    def __init__(self, tries_left: int) -> None:
        self.tries_left = tries_left


class AccountLocked(Denied):
    pass


class NoChallenge(Denied):
    pass


class Unauthorized(Denied):
    pass


@dataclass
class Challenge:
    codes: list[str]
    deadline: int


class LoginServer:
    def __init__(self, password: str, send_text: Callable[[str], None],
                 clock: Callable[[], int] = lambda: time.monotonic_ns() // 1_000_000, bug: str = "") -> None:
        if bug and bug not in BUGS:
            raise ValueError(f"there is no bug {bug!r}; choose from {', '.join(BUGS)}")
        self._password = password
        self._send_text = send_text
        self._now = clock
        self._bug = bug
        self._mistakes: list[int] = []  # when each was made
        self._challenge: Optional[Challenge] = None
        self._sessions: dict[str, int] = {}  # when each ends
        self._cookie: Optional[str] = None  # the session of the user's browser

    def submit_password(self, password: str) -> None:
        """Does nothing for a user who is past this form."""
        if self._is_challenged() or self._is_live(self._cookie):
            return
        right = secrets.compare_digest(password, self._password)
        if not (right and self._bug == "lock"):
            self._refuse_if_locked()
        if not right:
            self._note_mistake()
        self._challenge = Challenge([], 0)
        self._issue_code()

    def resend_code(self) -> None:
        if self._is_challenged():
            self._issue_code()

    def submit_code(self, code: str) -> str:
        """Returns a session id."""
        self._refuse_if_locked()
        right = self._challenge is not None and code in self._challenge.codes
        if not self._is_challenged() and not (right and self._bug == "expired"):
            raise NoChallenge
        if not right:
            if self._bug == "guesses":
                raise WrongSecret(ALLOWED_MISTAKES - len(self._mistakes) - 1)
            self._note_mistake()
        self._challenge = None
        self._mistakes.clear()
        self._cookie = secrets.token_urlsafe()
        self._sessions[self._cookie] = self._now() + 30 * MINUTE
        return self._cookie

    def get_page(self, session: str) -> str:
        if not self._is_live(session):
            raise Unauthorized
        self._sessions[session] = self._now() + 30 * MINUTE
        return "Your account"

    def sign_out(self) -> bool:
        """False if nobody was signed in."""
        session, self._cookie = self._cookie, None
        was_live = self._is_live(session)
        if session is not None and self._bug != "signout":
            self._sessions.pop(session, None)
        return was_live

    def _is_challenged(self) -> bool:
        return self._challenge is not None and self._now() < self._challenge.deadline

    def _is_live(self, session: Optional[str]) -> bool:
        return session in self._sessions and self._now() < self._sessions[session]

    def _issue_code(self) -> None:
        code = f"{secrets.randbelow(10**6):06}"
        older = self._challenge.codes if self._challenge and self._bug == "replaced" else []
        self._challenge = Challenge([*older, code], self._now() + 2 * MINUTE)
        self._send_text(code)

    def _refuse_if_locked(self) -> None:
        if len(self._mistakes) >= ALLOWED_MISTAKES:
            if self._now() < self._mistakes[-1] + 15 * MINUTE:
                raise AccountLocked
            self._mistakes.clear()

    def _note_mistake(self) -> None:
        self._mistakes.append(self._now())
        if len(self._mistakes) < ALLOWED_MISTAKES:
            raise WrongSecret(ALLOWED_MISTAKES - len(self._mistakes))
        self._challenge = None
        raise AccountLocked
