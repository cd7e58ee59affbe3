"""Words that players put before a colon, or alone in brackets, that are nobody's name."""

from tenzone.wording.label_words import CLOSING, FILLERS, KINDS, LASTING, PHRASES, RANKS, Kind
from tenzone.wording.patterns import regex
from tenzone.wording.words import Key, key, word_set

_LABELS = word_set(
    """
    then next now first second third last later after afterwards meanwhile also and but so again
    instead still yet here there result finally action actions active attack attacks defence
    defense move moves phase residual upkeep round turn post status summary note notes edit ps nb
    ooc ot off tag tags dice roll rolls technique techniques thought thoughts speech narration
    stance support target zone weapon hand main life damage chakra limit end he she they i it we
    says said shouts thinks whispers replies answers cries spoiler quote yes no ok
    story description equipment inventory effect effects dialogue intent
    parry dodge counter counterattack reaction movement suddenly lastly quickly slowly swiftly
    immediately eventually firstly secondly simultaneously

    poi quindi infine ora adesso allora prima dopo intanto inoltre invece ancora dunque ecco e ma
    azione azioni attiva attivo attacco attacchi offensiva difesa difese difensiva mossa mosse fase
    residua mantenimento conclusiva giro turno stato riassunto riepilogo nota dadi tiro tiri
    tecnica tecniche pensato pensiero parlato narrato posta supporto bersaglio zona arma mano
    primaria secondaria vita danni limite fine risultato esito lui lei io dice urla grida pensa
    sussurra risponde mormora esclama ringhia sibila si di del della
    narrazione descrizione equipaggiamento inventario effetto effetti dialogo intenzione legenda
    parata schivata elusione barriera reazione contrattacco movimento slot subito

    puis ensuite enfin alors maintenant apres avant pendant aussi encore donc voila et mais
    attaque attaques coup coups tour etat resume des jet jets pensee pensees paroles posture
    soutien cible arme vie degats fin resultat hrp il elle je dit crie pense murmure repond hurle
    oui non de du recit equipement inventaire effet effets intention
    parade esquive riposte contre deplacement mouvement soudain
    """
)
_ADVERB = regex(r"\w{3,}(?:amente|[lr]mente|[ae]mment|ement)|\w{4,}emente")


def is_label(text: str) -> bool:
    """Such as `Then`, `Fase Attiva 2`, `Slot Difesa`, `She says` or `Soudainement`."""
    if kind_of(key(text)):
        return True
    words = [token for token in key(text) if token.isalpha()]
    known = [word for word in words if word in _LABELS or _ADVERB.fullmatch(word)]
    return len(known) == len(words) or (len(words) == 2 and len(known[0] if known else "") > 5)


def kind_of(tokens: Key) -> Kind | None:
    """What a summary's label introduces, such as a defence. None if any word is not a label's."""
    words = [token for token in tokens if token.isalpha()]
    if tuple(words) in PHRASES:
        return PHRASES[tuple(words)]
    if not all(word in KINDS or word in FILLERS for word in words):
        return None
    kinds = [KINDS[word] for word in words if word in KINDS]
    if "list" in kinds and not LASTING.isdisjoint(words):
        return "kit"
    if words in (["next"], ["subito"], ["piano"], ["hors"], ["contre"]):
        return None
    if "aside" in kinds and len(set(kinds)) > 1:
        # `Off hand` is no aside.
        kinds.remove("aside")
    if not {"active", "defence", "action"}.isdisjoint(kinds):
        # `Attacco finale` is no closing phase.
        kinds = [KINDS[word] for word in words if word in KINDS and word not in CLOSING]
    return min(kinds, key=RANKS.__getitem__, default=None)
