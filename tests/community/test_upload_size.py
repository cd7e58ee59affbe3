"""A small zip can unpack to more values than a server has memory for."""

from io import BytesIO

import pytest
from communities import Guild
from community.test_keeping import exported, parts_of, refusal_of, zipped

from tenzone.record import community_file as file
from tenzone.table.community.importing import import_community


@pytest.mark.parametrize("part", [file.LABEL, "book.jsonl", "history.jsonl", "cast.jsonl"])
def test_an_uploads_values_are_counted_before_they_are_read(elsewhere, monkeypatch, part):
    monkeypatch.setattr(file, "MOST_VALUES", 5_000)
    parts = parts_of(sound := exported(Guild(elsewhere)["Sam"]))
    assert import_community(elsewhere, BytesIO(sound)).token
    for more in ("[]," * 2_500, "\n" * 5_000):
        larger = zipped(parts | {part: parts[part] + more})
        assert "more than 5000 values" in refusal_of(elsewhere, larger)
    assert import_community(elsewhere, BytesIO(larger), uploaded=False).token
