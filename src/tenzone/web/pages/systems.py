"""How the pages introduce each system, and each enemy of the solo duel."""

from tenzone.referee import systems
from tenzone.rules.duel.brains import PROFILES
from tenzone.wording.message import say

_ABOUT = {
    "duel": say("Two fighters choose in secret, then both choices are shown."),
    "limit": say("One post is one turn, and techniques must fit a rising Limit."),
    "reaction": say("One side attacks and the other defends, with pools of d10."),
    "wounds": say("Damage against toughness, with stun, wounds and fatigue."),
}
SYSTEMS = {word.name: (word, _ABOUT[word.name]) for word in systems.NAMES}

_MANNERS = {
    "brute": say("Attacks whenever it can."),
    "defender": say("Guards, and wears you down."),
    "coward": say("Strikes by surprise, and often runs."),
    "tactician": say("Varies its play, and keeps its breath."),
    "desperate": say("Attacks in a fury, and runs on impulse."),
}
ENEMIES = [(profile, _MANNERS[profile.name]) for profile in PROFILES]
