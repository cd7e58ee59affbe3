import chromium
from playwright.sync_api import expect

from .accessibility import faults


def test_a_player_reads_the_rule_book_on_a_phone(visitor, api):
    founded = api.post("/communities", json={"name": "A", "founder": "B", "rules": "limit"}).json()
    staff = {"Authorization": f"Bearer {founded['member']['token']}"}
    added = api.post(f"/communities/{founded['id']}/members", json={"name": "Pia"}, headers=staff)
    page = visitor(f"/c/{added.json()['token']}/book", viewport=chromium.PHONE, locale="fr")
    expect(page.get_by_role("heading", name="Fireball")).to_be_visible()
    assert faults(page) == []
