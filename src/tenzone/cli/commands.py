"""Commands whose help and errors are in the user's language. Click's own are in English only."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any, NamedTuple

import click

from tenzone.telling.sentences import Translator
from tenzone.wording.message import Message, Mistake, say, say_in

_PLACEHOLDERS: dict[str, object] = {
    "ADDRESS": say_in("usage", "ADDRESS"),
    "FIGHT": say_in("usage", "FIGHT"),
    "DICE": say_in("usage", "DICE"),
    "FACES": say_in("usage", "FACES"),
    "FILE": say_in("usage", "FILE"),
    "FORMAT": say_in("usage", "FORMAT"),
    "LANG": say_in("usage", "LANGUAGE"),
    "NAME": say_in("usage", "NAME"),
    "RULES": say_in("usage", "RULES"),
    "TEXT": say_in("usage", "TEXT"),
}


class Speaking(NamedTuple):
    """The object of every command's context."""

    tell: Translator
    asked: str | None
    """The language that `--lang` names."""


def asked_language() -> str | None:
    speaking: Speaking = click.get_current_context().obj
    return speaking.asked


class Argument(click.Argument):
    def __init__(
        self, name: str, label: str, about: Message, dashed: bool = False, **more: Any
    ) -> None:
        """If it is `dashed`, it may begin as an option does."""
        super().__init__([name], **more)
        self.label, self.about, self.dashed = _PLACEHOLDERS.get(label, label), about, dashed


class Option(click.Option):
    def __init__(self, names: str, takes: str | None, about: Message, **more: Any) -> None:
        """`names` are the option's, and its parameter's if that differs. `takes` stands for its
        value in the help: N for a whole number, and None if it has no value."""
        kind = _whole_number if takes == "N" else None
        # With `is_flag=False`, Click would let the value be left out, and drop one such as `-5`.
        super().__init__(names.split(), is_flag=takes is None or None, type=kind, **more)
        self.takes, self.about = takes and _PLACEHOLDERS.get(takes, takes), about


def _whole_number(typed: str | int) -> int:
    """Such as `1e6`. Click leaves the sign of `-n=5` on the value."""
    number = float(str(typed).removeprefix("="))
    if not number.is_integer():
        raise ValueError(typed)
    return int(number)


def _print_version(context: click.Context, _: object, is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(version("tenzone"))
        context.exit()


_LANGUAGE = Option(
    "--lang",
    "LANG",
    say("Answer in en, it or fr. Otherwise the header decides, and then the locale."),
    expose_value=False,
)
_VERSION = Option(
    "--version",
    None,
    say("Print the version."),
    expose_value=False,
    is_eager=True,
    callback=_print_version,
)


class Command(click.Command):
    allow_extra_args = True

    def __init__(
        self, usage: Message | str, about: Message, *parameters: Argument | Option, **more: Any
    ) -> None:
        super().__init__(None, params=[*parameters, _LANGUAGE, _VERSION], **more)
        self.usage, self.about = usage, about
        self.arguments = [one for one in self.params if isinstance(one, Argument)]
        self.options = {one.opts[0]: one for one in self.params if isinstance(one, Option)}
        self.ignore_unknown_options = any(argument.dashed for argument in self.arguments)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Raises Mistake."""
        # If `-h` were an option, Click would find it inside `-4d6kh3`.
        args = ["--help" if word == "-h" else word for word in args]
        try:
            self._check_options(args)
            rest = super().parse_args(ctx, [*args])
            if rest and not isinstance(self, Group):
                # A dashed argument may have taken a mistyped option, and left its own word over.
                dashed = [*(word for word in args if word.startswith("--")), *rest]
                for name in (word.partition("=")[0] for word in dashed):
                    if name.startswith("-") and name not in (*self.options, "-", "--"):
                        raise click.NoSuchOption(name)
                raise Mistake(say("“{name}” is one argument too many.", name=rest[0]))
            return rest
        except click.UsageError as error:
            raise _misuse(ctx, _cause(error)) from None
        except Mistake as mistake:
            raise _misuse(ctx, mistake.message) from None

    def _check_options(self, words: Sequence[str]) -> None:
        """Click would take the last of two values, and an option as the value of another."""
        names = [word.partition("=")[0] for word in words]
        for name, option in self.options.items():
            if names.count(name) > 1 and not option.multiple:
                raise Mistake(say("{name} is given twice.", name=name))
        for word, following in pairwise([*words, "--"]):
            takes_one = word in self.options and self.options[word].takes
            if takes_one and following.partition("=")[0] in (*self.options, "--help", "--"):
                raise Mistake(say("A value is missing for {name}.", name=word))

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        tell = ctx.obj.tell
        formatter.write(tell(say("Usage: {usage}", usage=self.usage)) + "\n")
        for paragraph in tell(self.about).split("\n\n"):
            formatter.write_paragraph()
            for line in paragraph.splitlines():
                formatter.write_text(line)
        for title, rows in self._sections(ctx):
            if told := [(" ".join(map(tell, label)), _summary(tell(text))) for label, text in rows]:
                formatter.write(f"\n{tell(title)}\n")
                with formatter.indentation():
                    formatter.write_dl(told)

    def _sections(
        self, ctx: click.Context
    ) -> Iterable[tuple[Message, Iterable[tuple[Iterable[object], Message]]]]:
        """Each title, with its rows' labels and texts."""
        yield say("Arguments"), (([one.label], one.about) for one in self.arguments)
        shown = [one for one in self.options.values() if one is not _VERSION or not ctx.parent]
        yield say("Options"), ((filter(None, [*one.opts, one.takes]), one.about) for one in shown)


class Group(Command, click.Group):
    """With no command, it shows its help."""

    def __init__(self, usage: Message | str, about: Message, members: dict[str, str]) -> None:
        """A member is named as `module:command` of this package, and is loaded when wanted."""
        super().__init__(usage, about, invoke_without_command=True, callback=_help_if_alone)
        self.members = members

    def get_command(self, ctx: click.Context, cmd_name: str) -> Command:
        if cmd_name not in self.members:
            raise _misuse(ctx, say("There is no command “{name}”.", name=cmd_name))
        found: Command = resolve_name(f"tenzone.cli.{self.members[cmd_name]}")
        return found

    def _sections(
        self, ctx: click.Context
    ) -> Iterable[tuple[Message, Iterable[tuple[Iterable[object], Message]]]]:
        rows = (([name], self.get_command(ctx, name).about) for name in self.members)
        yield say("Commands"), rows
        yield from super()._sections(ctx)


def command(
    usage: Message | str, about: Message, *parameters: Argument | Option
) -> Callable[[Callable[..., int | None]], Command]:
    """The function takes a translator, then each parameter by name. It may give an exit status."""

    def made(work: Callable[..., int | None]) -> Command:
        callback = click.pass_obj(lambda speaking, **given: work(speaking.tell, **given))
        return Command(usage, about, *parameters, callback=callback)

    return made


def _help_if_alone() -> None:
    if not (context := click.get_current_context()).invoked_subcommand:
        print(context.get_help())


def _summary(text: str) -> str:
    return text.partition("\n\n")[0]


def _cause(error: click.UsageError) -> Message:
    match error:
        case click.NoSuchOption():
            return say("There is no option {name}.", name=error.option_name)
        case click.MissingParameter(param=Argument(label=label)):
            return say("A value is missing for {name}.", name=label)
        case click.BadParameter(param=Option(opts=[name])):
            return say("{name} takes a whole number.", name=name)
    return say("These arguments can't be understood.")


def _misuse(context: click.Context, cause: Message) -> Mistake:
    command = f"{context.command_path} --help"
    return Mistake(say("{cause} See {command}", cause=cause, command=command))
