"""What forums and chats print around a post, in English, Italian and French.

Other words are learnt from what a page repeats. These let a page with one post be read too.
"""

import re
from functools import lru_cache

from tenzone.wording.patterns import regex
from tenzone.wording.words import key, word_set


def _pattern(source: str) -> re.Pattern[str]:
    return regex(source, re.IGNORECASE)


BY = word_set("by par da di de von por door from author autore auteur")
BEFORE_A_NAME = BY | word_set(
    "post posted unread new message written sent reply comment"
    " messaggio inviato postato scritto pubblicato nuovo leggere risposta commento"
    " poste ecrit envoye publie nouveau non lu reponse commentaire"
)
BEFORE_A_TIME = (BEFORE_A_NAME - BY) | word_set(
    "on at the view date time replied commented edited pinned wrote said says online offline"
    " il alle ore data ha risposto commentato modificato dice detto le a repondu modifie dit"
)
_BUTTONS = BEFORE_A_TIME | word_set(
    "top back to go up down quote multiquote multi like likes unlike share report edit delete pm mp"
    " email e mail web www website profile contact send private user avatar s is online offline"
    " with find print thanks add bookmark reaction reactions react click forward more link"
    " permalink logged ip op"
    " torna tornare in alto su vai basso cita citazione rispondi citando mi piace condividi"
    " segnala modifica profilo contatta invia privato utente non connesso aggiungi reazione di"
    " revenir en haut aller bas citer repondre citant j aime n pas partager signaler editer voir"
    " profil contacter envoyer un prive de l utilisateur hors ligne est ajouter une"
)
_FIELDS = _pattern(
    r"(?:posts?|messages?|messaggi|nombre de messages|group|gruppo|groupe|status|stato|statut"
    r"|location|localit[aà]|localisation|provenienza|reputation|reputazione|réputation|gender"
    r"|sesso|sexe|age|et[aà]|âge|threads|reaction score|points|punti|contact|contatta"
    r"|(?P<dated>joined|join date|registered|member since|last (?:seen|active|visit)|birthday"
    r"|iscritt[oa](?: il| dal)?|registrat[oa](?: il| dal)?|data d(?:i |.)iscrizione|iscrizione"
    r"|data di nascita|ultima visita|inscrite?(?: le| depuis)?|(?:date d.)?inscription"
    r"|enregistré le|membre depuis|date de naissance|dernière visite))"
    r"(?: ?:| (?=\d)|$|(?(dated) |$))"
)
_CLOSES_A_POST = _pattern(
    r"(?:^|\s)(?:top|back to top|torna (?:in alto|su)|tornare in alto|(?:revenir en )?haut)(?:\s|$)"
)
_LIKES = _pattern(
    r"\b(?:likes?|liked|reacted to|replied to) this(?: post)?\.?$|\baim(?:e|ent) ce message\.?$"
    r"|\bpiace questo (?:messaggio|post)\.?$|^(?:reactions|reazioni|réactions) ?: "
)
_FOOT = _pattern(
    r"powered by|©|all times are|tutti gli orari|heures (?:sont )?au format|fuseau horaire"
    r"|^(?:page|pagina) \d+ (?:of|di|sur) \d+"
    r"|^\d+ (?:posts?|replies|messag\w+|rispost\w|réponses?)\b"
    r"|^(?:return to|torna a|retourner? (?:à|vers)) [“«\"]|^(?:board index|indice|index du forum)"
    r"|^(?:quick reply|risposta rapida|réponse rapide|contenu sponsorisé|sujets similaires)"
    r"|^(?:message|invia un messaggio in|envoyer un message dans) #\S"
    r"|^(?:permissions? de ce forum|you must log in|suggested topics|related topics)"
)

SUBJECT = _pattern(
    r"(?<![^\W\d_])(?:(?P<titled>subject|sujet(?: du message)?|oggetto|titolo|title)|re|rif) ?:\s*"
)
_EDITED = _pattern(
    r"\(?(?:this post was last modified|last edit(?:ed)?\b|edited by|ultima modifica"
    r"|modificato da|dernière (?:édition|modification)|modifié (?:en dernier )?par)"
    r"[^<«\[]{0,150}\d(?:[:h/-]\d|, \d{4})[^<«\[]{0,60}"
    r"|\((?:edited|modificato|modifié)\)(?=\s*$|\w+,? \w+ \d)[^<«\[]*"
)
_SENTENCE_END = regex(r"[^\W\d_].*(?:[.!?…]|[^\W\d_][»\"”*])\W{0,4}$")
_MOST_WORDS = 12
# What Discord adds to a name when it is copied.
_ROLE = regex(r",? ?(?:role icon|icona (?:del )?ruolo|icône d[eu] rôle)\b.*", re.IGNORECASE)
_BOT = regex(
    r" ?(?:(?i:verified app|app verificata|verified|✓) ?)?"
    r"(?<![A-Z])(?:APPLI|APP|BOT)(?: verificata)?$"
)
_BADGE = regex(r"(?:OP|AO|\[[A-Z\d]{2,4}\])?")


def is_a_sentence(text: str) -> bool:
    return text.count(" ") >= _MOST_WORDS or bool(_SENTENCE_END.search(text[-200:]))


@lru_cache(maxsize=1024)
def is_buttons(text: str) -> bool:
    """Such as `PM Email Top`, `+1 -1`, `#12` or `Bo likes this`."""
    if len(text) > 150:
        return False
    if is_a_sentence(text) or "«" in text or '"' in text:
        ending = text.endswith(("this.", "post.", "message.", "messaggio."))
        return ending and bool(_LIKES.search(text))
    words = {token for token in key(text) if token.isalpha()}
    return words <= _BUTTONS or bool(_LIKES.search(text))


def closes_a_post(text: str) -> bool:
    return is_buttons(text) and bool(_CLOSES_A_POST.search(text))


def is_a_field(text: str) -> bool:
    """A line of a profile, such as `Posts: 12`, or its label alone."""
    return bool(_FIELDS.match(text))


def is_a_dated_field(text: str) -> bool:
    return bool((found := _FIELDS.match(text)) and found["dated"])


def awaits_a_value(text: str) -> bool:
    return (text.endswith(":") and len(text) < 40) or bool(_FIELDS.fullmatch(text))


def ends_a_page(text: str) -> bool:
    return len(text) < 200 and bool(_FOOT.search(text))


def edit_mark(text: str) -> re.Match[str] | None:
    """A site's note that a post was edited, which stands at the end of a line."""
    return (
        _EDITED.search(text, max(0, len(text) - 250)) if "dit" in text or "odifi" in text else None
    )


def without_edit_mark(text: str) -> str:
    mark = edit_mark(text)
    return text[: mark.start()] + text[mark.end() :] if mark else text


def without_badges(label: str) -> tuple[str, bool]:
    """The label without its role and its bot's mark, and whether it had that mark."""
    label = _ROLE.sub("", label).rstrip(" ,—")
    bare = _BOT.sub("", label)
    return bare, bare != label


def is_a_badge(text: str) -> bool:
    """Whether a line is empty but for badges, which break `Name — time` over several lines."""
    return bool(_BADGE.fullmatch(without_badges(text)[0]))
