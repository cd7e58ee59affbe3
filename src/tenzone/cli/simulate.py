"""`tenzone simulate`."""

from cyclopts import App

from tenzone.telling.sentences import Teller


def add(app: App, tell: Teller) -> None:
    pass
