"""Pages that share nothing with one another, like those of different people."""

from collections import defaultdict
from contextlib import contextmanager

from chromium import DESKTOP


class Windows:
    """A page that comes back is wiped and lent again, since a new one is slow to start."""

    def __init__(self, browser):
        self._browser = browser
        self._spare = defaultdict(list)

    @contextmanager
    def lent(
        self,
        site,
        *,
        locale="en",
        java_script_enabled=True,
        viewport=DESKTOP,
        color_scheme="light",
        reduced_motion="reduce",
        permissions=(),
        single_use=False,
    ):
        """`single_use` is for adding what can't be wiped: an init script, a listener or a clock."""
        spare = self._spare[site, locale, java_script_enabled]
        if spare:
            page = spare.pop()
        else:
            fixed = {"base_url": site, "locale": locale, "java_script_enabled": java_script_enabled}
            page = self._browser.new_context(**fixed).new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme, reduced_motion=reduced_motion)
        if permissions:
            page.context.grant_permissions(permissions)
        yield page
        if single_use or page.is_closed():
            page.context.close()
        else:
            _wipe(page, site)
            spare.append(page)


def _wipe(page, site):
    context = page.context
    for tab in context.pages:
        if tab is not page:
            tab.close()
    page.goto("about:blank")
    page.unroute_all()
    page.mouse.move(0, 0)
    context.set_offline(False)
    context.clear_permissions()
    context.clear_cookies()
    tools = context.new_cdp_session(page)
    tools.send("Storage.clearDataForOrigin", {"origin": site, "storageTypes": "local_storage"})
    tools.send("Page.resetNavigationHistory")
    tools.detach()
