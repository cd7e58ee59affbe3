"""All that a rule system imports. It is provisional: a later release may change any name here.

`docs/developers/contributing.md` walks through a small system. Exact odds load heavy libraries,
so what they need is in `tenzone.sdk.odds`. The parts of a turn form are in `tenzone.sdk.forms`.
"""

from tenzone.core import (
    common_rules,
    effects,
    events,
    feature_keys,
    gists,
    judge,
    parsers,
    refusals,
    settings,
    targets,
    to_header,
)
from tenzone.core import header as headers
from tenzone.core.choices import Moves, choices, fits
from tenzone.core.computers import UNATTENDED_POSTS
from tenzone.core.context import Context, Owing
from tenzone.core.events import Event
from tenzone.core.features import PLAIN, Borne, Features, Row, RowEffect, Use
from tenzone.core.lines import (
    Dice,
    Line,
    Meter,
    aside,
    deed,
    detail,
    figure,
    routine,
    thrown,
    worked,
)
from tenzone.core.live_context import LiveContext
from tenzone.core.log import Log
from tenzone.core.messages import OUT, changed
from tenzone.core.model import Key, Model, OneOf, Read, clashes_with_moves, repeated, too_many
from tenzone.core.move import (
    AT,
    Around,
    Duration,
    Flag,
    MasterMove,
    Move,
    Number,
    Pick,
    Quote,
    Quoted,
    Times,
    form,
    target,
    verb,
)
from tenzone.core.moves import ATTACK, DEFEND, PASS, TAKE, USE
from tenzone.core.outcome import STALEMATE, UNFINISHED, Outcome, Tally
from tenzone.core.parsers import Gauge
from tenzone.core.queue import UNATTENDED_ROUNDS
from tenzone.core.queue import run as run_steps
from tenzone.core.refusal import Blame, Question, Refusal, Unfinished
from tenzone.core.refusals import bad_target, wrong_move
from tenzone.core.settings import Setting
from tenzone.core.sheets import ByComputer, from_sheet, sheet_model, to_sheet
from tenzone.core.state import AnyState, Fighter, Setup, State
from tenzone.core.stats import STARTS_HURT, Stat, numbers_of
from tenzone.core.stats import Number as SheetNumber
from tenzone.core.step import Act, Own, Pause, Plan, Step
from tenzone.core.sums import Sum, Term, add_up, rolled_term
from tenzone.core.system import System, TurnForm
from tenzone.core.to_header import Plain
from tenzone.core.tree import Accepted, Fault, place_of
from tenzone.core.value import Value, always_stored, replace
from tenzone.dice import (
    DiceError,
    Die,
    Expression,
    Fast,
    Roll,
    Rolled,
    Values,
    in_order,
    nodes,
    parse,
)
from tenzone.dice.faces import Face
from tenzone.dice.notation import MOST_DICE
from tenzone.forms import labels
from tenzone.odds import playing
from tenzone.sdk import techniques
from tenzone.sdk.actions import Action, Pass, Turns, hurt
from tenzone.sdk.turn_order import TurnOrder
from tenzone.wording.message import (
    Formula,
    Message,
    Mistake,
    Named,
    Percent,
    all_of,
    joined,
    one_of,
    owned,
    row,
    say,
    say_count,
    say_in,
    translated,
)
from tenzone.wording.words import Glossary, Vocabulary, Word, fold, key, shorten, unmarked, word
from tenzone.wording.words import Key as Phrase

__all__ = [
    "AT", "ATTACK", "DEFEND", "MOST_DICE", "OUT", "PASS", "PLAIN", "STALEMATE", "STARTS_HURT",
    "TAKE", "UNATTENDED_POSTS", "UNATTENDED_ROUNDS", "UNFINISHED", "USE", "Accepted", "Act",
    "Action", "AnyState", "Around", "Blame", "Borne", "ByComputer", "Context", "Dice", "DiceError",
    "Die", "Duration", "Event", "Expression", "Face", "Fast", "Fault", "Features", "Fighter",
    "Flag", "Formula", "Gauge", "Glossary", "Key", "Line", "LiveContext", "Log", "MasterMove",
    "Message", "Meter", "Mistake", "Model", "Move", "Moves", "Named", "Number", "OneOf", "Outcome",
    "Owing", "Own", "Pass", "Pause", "Percent", "Phrase", "Pick", "Plain", "Plan", "Question",
    "Quote", "Quoted", "Read", "Refusal", "Roll", "Rolled", "Row", "RowEffect", "Setting", "Setup",
    "SheetNumber", "Stat", "State", "Step", "Sum", "System", "Tally", "Term", "Times", "TurnForm",
    "TurnOrder", "Turns", "Unfinished", "Use", "Value", "Values", "Vocabulary", "Word", "add_up",
    "all_of", "always_stored", "aside", "bad_target", "changed", "choices", "clashes_with_moves",
    "common_rules", "deed", "detail", "effects", "events", "feature_keys", "figure", "fits", "fold",
    "form", "from_sheet", "gists", "headers", "hurt", "in_order", "joined", "judge", "key",
    "labels", "nodes", "numbers_of", "one_of", "owned", "parse", "parsers", "place_of", "playing",
    "refusals", "repeated", "replace", "rolled_term", "routine", "row", "run_steps", "say",
    "say_count", "say_in", "settings", "sheet_model", "shorten", "target", "targets", "techniques",
    "thrown", "to_header", "to_sheet", "too_many", "translated", "unmarked", "verb", "word",
    "worked", "wrong_move",
]  # fmt: skip
