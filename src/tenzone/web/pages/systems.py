"""How the pages introduce each system, and each enemy of the solo duel."""

from tenzone.referee import systems
from tenzone.rules.duel.brains import PROFILES
from tenzone.rules.duel.offers import MANNERS
from tenzone.wording.message import say

_ABOUT = {
    "duel": say("Two fighters choose in secret, then both choices are shown."),
    "limit": say("One post is one turn, and techniques must fit a rising Limit."),
    "reaction": say("One side attacks and the other defends, with pools of d10."),
    "wounds": say("Damage against toughness, with stun, wounds and fatigue."),
}
SYSTEMS = {word.name: (word, _ABOUT[word.name]) for word in systems.NAMES}

ENEMIES = [(profile, MANNERS[profile.name]) for profile in PROFILES]
