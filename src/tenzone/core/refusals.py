"""The wording of the refusals that every system shares."""

from collections.abc import Sequence

from tenzone import dice
from tenzone.core.move import Move
from tenzone.core.moves import End, Undo, Yield
from tenzone.core.refusal import Question, Refusal
from tenzone.wording.message import Message, all_of, one_of, owned, say
from tenzone.wording.words import Word


class ImpossibleFace(Refusal):
    """The one refusal that comes while rolling: it is about faces that the poster gave."""

    def __init__(self, error: dice.BadFace, who: str) -> None:
        values = {"face": error.face, "sides": owned(error.sides, who)}
        super().__init__("bad-face", Message(error.message.id, values))


def wrong_move(message: Message, *instead: Move) -> Refusal:
    return Refusal("wrong-move", message, *instead)


def bad_target(message: Message, *instead: Move) -> Refusal:
    return Refusal("bad-target", message, *instead)


def unreadable_move(message: Message, *instead: Move) -> Refusal:
    return Refusal("unreadable-move", message, *instead)


def too_large(message: Message) -> Refusal:
    return Refusal("too-large", message)


def fight_over() -> Refusal:
    return Refusal("fight-over", say("The fight is over."))


def master_only(move: Move) -> Refusal:
    return Refusal("master-only", say("Only the master may post {move}.", move=move))


def only_master_names_winner() -> Refusal:
    return Refusal("master-only", say("Only the master may name a winner."), End())


def fighters_only(move: Move) -> Refusal:
    return wrong_move(
        say("{move} is a fighter's move: post it under that fighter's name.", move=move)
    )


def not_your_turn(who: str, waiting: Sequence[str]) -> Refusal:
    return Refusal(
        "not-your-turn",
        say("The fight is waiting for {names}, not for {who}.", names=all_of(waiting), who=who),
    )


def not_in_fight(who: str) -> Refusal:
    return Refusal("not-your-turn", say("{who} is not in the fight.", who=who))


def not_your_summon(who: str, player: str) -> Refusal:
    text = say("Only {player} or the master may post for {who}.", player=player, who=who)
    return Question("not-your-turn", text)


def not_summoned(who: str) -> Refusal:
    return Question("not-your-turn", not_in_fight(who).message)


def played_by_nobody(who: str) -> Refusal:
    return Refusal("not-your-turn", say("{who} is played by the referee.", who=who))


def dice_first(who: str) -> Refusal:
    return wrong_move(say("{who} must first report the dice for the last move.", who=who))


def no_table_dice() -> Refusal:
    return wrong_move(
        say(
            "The referee rolls the dice in this fight. "
            "Faces can be reported only if the header has “dice: table”."
        )
    )


def not_your_dice(who: str) -> Refusal:
    return Refusal("master-only", say("Only {who} or the master may report these dice.", who=who))


def too_many_faces(most: int) -> Refusal:
    return too_large(say("A fighter's queue holds at most {most} faces.", most=most))


def too_many_dice(most: int) -> Refusal:
    return too_large(say("A post's free rolls hold at most {most} dice in all.", most=most))


def too_many_reported(most: int) -> Refusal:
    return too_large(say("A post reports at most {most} faces in all.", most=most))


def too_much_waiting(most: int) -> Refusal:
    return too_large(say("At most {most} moves can be waiting at once.", most=most))


def not_paused() -> Refusal:
    return wrong_move(say("The fight is not paused."))


def nothing_to_undo() -> Refusal:
    return wrong_move(say("No post has changed the fight yet, so there is nothing to undo."))


def nothing_proposed() -> Refusal:
    return wrong_move(say("No proposal is waiting for an answer."))


def undo_comes_first() -> Refusal:
    return wrong_move(say("{move} must come before a post's other moves.", move=Undo()))


def yield_comes_last() -> Refusal:
    return wrong_move(say("No move can follow {move}.", move=Yield()))


def proposal_stands_alone(move: Move) -> Refusal:
    return wrong_move(
        say("A fighter's {move} is a proposal, and must be the post's only move.", move=move)
    )


def is_out(who: str) -> Refusal:
    return bad_target(say("{who} is not in the fight.", who=who))


def is_oneself(who: str) -> Refusal:
    return bad_target(say("{who} can't be the target of their own move.", who=who))


def is_ally(who: str, target: str) -> Refusal:
    return bad_target(say("{target} is on the same side as {who}.", target=target, who=who))


def is_enemy(who: str, target: str) -> Refusal:
    return bad_target(say("{target} is not on the side of {who}.", target=target, who=who))


def name_one(names: Sequence[str]) -> Refusal:
    if not names:
        return bad_target(say("There is nobody that this move could be meant for."))
    return bad_target(say("The move must name who it is for: {names}.", names=one_of(names)))


def not_waiting_to_join(who: str) -> Refusal:
    return bad_target(
        say("{who} is not waiting to join: only a sheet with “later: true” is.", who=who)
    )


def side_is_gone(side: str) -> Refusal:
    return bad_target(say("No side in this fight is called {side}.", side=side))


def bad_value(key: Word, cause: Message) -> Refusal:
    return Refusal("bad-value", say("Can't set {key}: {cause}.", key=key, cause=cause))


def bad_dice(cause: Message) -> Refusal:
    return Refusal("bad-dice", cause)


def once_a_post(move: Move, code: str = "wrong-move") -> Refusal:
    return Refusal(code, say("A post may hold {move} only once.", move=move))
