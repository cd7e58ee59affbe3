"""The moves of `wounds`."""

from tenzone.core.move import AT, Duration, Flag, MasterMove, Move, Number, Pick, form, target
from tenzone.core.moves import ATTACK, PASS
from tenzone.wording.words import word

NINDO = word("nindo", "nindo", "nindo")
FATIGUE = word("fatigue", "fatica", "fatigue|épuisement")
AILMENTS = (
    word(
        "wound|wounds|a wound|1 wound",
        "ferita|ferite|una ferita|1 ferita",
        "blessure|blessures|une blessure|1 blessure",
    ),
    FATIGUE,
)

_ACCELERATIONS = Number(
    "accelerations",
    label=word(
        "accelerations|acceleration", "accelerazioni|accelerazione", "accélérations|accélération"
    ),
)
_WITH_NINDO = Flag(
    "nindo",
    word(
        "nindo|1 nindo|a nindo point|1 nindo point",
        "nindo|un punto nindo|1 punto nindo",
        "nindo|un point de nindo|1 point de nindo",
    ),
)
_WHO = Pick("who", "fighter", required=True)


class Action(Move):
    """A move that uses the turn's action."""


class Attack(Action):
    form = form(ATTACK, target(), _ACCELERATIONS, _WITH_NINDO)
    target: str | None = None
    accelerations: int = 0
    nindo: bool = False


class Gather(Action):
    form = form(
        word("gather", "accumula|impasta", "emmagasine|malaxe|accumule"),
        Number(
            "amount",
            required=True,
            unit=word(
                "chakra|vitality",
                "chakra|di chakra|punti di chakra",
                "chakra|de chakra|point de chakra|points de chakra|FV",
            ),
        ),
    )
    amount: int


class Hold(Action):
    form = form(
        word(
            "hold|hold an action|hold action",
            "trattieni|concentra",
            "concentre|concentre une action|concentre son action|retient|retient son action",
        )
    )


class Pass(Action):
    form = form(PASS)


class Recover(Move):
    form = form(
        word("recover", "recupera", "récupère"),
        Flag("pay", word("pay", "paga|pagando", "paie|paye|payer|en payant")),
    )
    pay: bool = False


class Push(Move):
    form = form(
        word(
            "push|push through",
            "sforzo",
            "surmonte|surpasse|surmonte le malus|annule le malus|ignore le malus",
        ),
        Number(
            "points",
            unit=word("point|points", "punto|punti", "point|points|point de malus|points de malus"),
        ),
    )
    points: int | None = None


class Draw(Move):
    form = form(
        word(
            "draw|draw on fatigue",
            "attingi|attinge",
            "puise|puise dans ses réserves|puise dans mes réserves",
        )
    )


class Breathe(Move):
    form = form(
        word(
            "breathe",
            "rifiata|riprende fiato",
            "reprend son souffle|reprend souffle|reprends mon souffle",
        )
    )


class Answer(Move):
    """What a ninja who is about to be wounded may say."""


class Accept(Answer):
    form = form(
        word(
            "accept|accept the hit",
            "accetta|accetta il colpo",
            "accepte|accepte le coup|accepte la blessure|accepte les blessures",
        )
    )


class Soak(Answer):
    form = form(
        word(
            "soak|soak the hit",
            "incassa|assorbi|incassa il colpo",
            "encaisse|encaissement|encaisse le coup|jet d'encaissement",
        )
    )


class Endure(Answer):
    form = form(
        word("endure|endure the hit", "sopporta|sopporta il colpo", "endure|endure le coup")
    )


class Hit(MasterMove):
    form = form(
        word("hit", "colpo", "coup|touche"),
        _WHO,
        target(),
        Number("degrees", label=word("degrees|degree", "gradi|grado", "degrés|degré")),
        _ACCELERATIONS,
        _WITH_NINDO,
    )
    who: str
    target: str | None = None
    degrees: int = 0
    accelerations: int = 0
    nindo: bool = False


class Damage(MasterMove):
    form = form(
        word("damage", "danno|danni", "dégâts|dégât"),
        Pick("who", "fighter", required=True, lead=AT),
        Number("amount", required=True),
    )
    who: str
    amount: int


class Heal(MasterMove):
    form = form(word("heal", "cura", "soigne|soin"), _WHO, Pick("ailment", "ailment", True))
    after_end = True
    who: str
    ailment: str


class Rest(MasterMove):
    form = form(
        word("rest", "riposo", "repos"),
        _WHO,
        Duration("minutes"),
        Flag("light", word("light", "leggero", "léger|sans activité physique")),
    )
    after_end = True
    who: str
    minutes: int
    light: bool = False


MOVES = (
    *(Attack, Gather, Hold, Pass, Recover, Push, Draw, Breathe),
    *(Accept, Soak, Endure),
    *(Hit, Damage, Heal, Rest),
)
