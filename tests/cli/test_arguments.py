"""Command lines as people type them."""

import pytest

from tenzone.cli.app import run


@pytest.fixture
def answer(capsys):
    def given(line):
        status = run([*line.split(), "--lang", "en"])
        return status, "".join(capsys.readouterr()).strip()

    return given


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("nope", "There is no command “nope”. See tenzone --help"),
        ("host community nope", "There is no command “nope”. See tenzone host community --help"),
        ("serve --nope", "There is no option --nope. See tenzone serve --help"),
        ("referee --jsno a.fight", "There is no option --jsno. See tenzone referee --help"),
        ("referee a.fight -x", "There is no option -x."),
        ("referee --as=Ada a.fight b.fight", "“b.fight” is one argument too many."),
        ("referee", "A value is missing for FILE."),
        ("roll d6 --seed --json", "A value is missing for --seed."),
        ("roll d6 --seed -h", "A value is missing for --seed."),
        ("roll d6 --seed a --seed=b", "--seed is given twice."),
        ("host purge --days 1.5", "--days takes a whole number."),
        ("simulate a.fight -n inf", "-n takes a whole number."),
        ("roll d6 --json=no", "These arguments can't be understood."),
    ],
)
def test_a_misuse_is_told_with_its_cause(answer, line, cause):
    status, said = answer(line)
    assert status == 2
    assert said.startswith(cause)


@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("roll -4d6kh3 --rolled 1,2,3,4", "-4d6kh3: −(1 [2] [3] [4]) = -9"),
        ("roll d6 --seed -5", "d6: "),
        ("odds d6 --against -d6+7", "d6: mean 3.50\nAgainst -d6+7:"),
        ("roll -h", "Usage: tenzone roll"),
        ("host", "Usage: tenzone host"),
    ],
)
def test_a_hyphen_may_begin_a_value(answer, line, start):
    status, said = answer(line)
    assert status == 0
    assert said.startswith(start)


@pytest.mark.parametrize("count", ["-n 20", "-n20", "-n=20", "-n 2e1"])
def test_a_count_may_be_written_in_any_usual_way(answer, tmp_path, monkeypatch, count):
    monkeypatch.chdir(tmp_path)
    answer("new wounds --output a.fight")
    assert '"fights": 20,' in answer(f"simulate a.fight {count} --cores 1 --json")[1]


def test_the_language_may_come_before_the_command(capsys):
    assert run(["--lang", "it", "referee"]) == 2
    assert "Vedi tenzone referee --help" in capsys.readouterr().err
