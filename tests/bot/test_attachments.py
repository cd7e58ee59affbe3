"""A post that is too long for a message comes as a file."""

import pytest


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_is_read_however_it_was_saved(table, encoding):
    post = "Perché no? «Kunai»"
    table.at_the_border().say(table.ann, "", files={"message.txt": post.encode(encoding)})
    assert (table.posts(), table.rulings()) == ([("Kaede", post)], [1])


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b" " * 1_000_001, "the most is 1 MB"), (b"PK\x03\x04", "save it as plain text")],
    ids=["large", "document"],
)
def test_a_post_whose_file_cannot_be_read_is_refused_whole(table, data, cause):
    (said,) = table.at_the_border().say(table.ann, "<Kunai>", files={"message.txt": data})
    assert said.content.startswith("Not played. message.txt")
    assert cause in said.content
    table.say(table.ann, "Again. <Kunai>")
    assert table.posts() == [("Kaede", "Again. <Kunai>")]
