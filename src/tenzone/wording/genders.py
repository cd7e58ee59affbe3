"""The grammatical genders that a sheet can give, as people type them."""

from tenzone.wording.words import Glossary, word

GENDER = word("gender|sex", "genere|sesso", "genre|sexe")
FEMALE = word(
    "female|f|feminine|woman|girl|she|her|she/her",
    "femminile|femmina|donna|ragazza|lei|♀",
    "féminin|féminine|femme|fille|femelle|elle",
)
MALE = word(
    "male|m|masculine|man|boy|he|him|he/him",
    "maschile|maschio|uomo|ragazzo|lui|♂",
    "masculin|homme|h|garçon|mâle|il",
)
NEITHER = word(
    "neutral|none|other|n|x|nb|non-binary|they|they/them|-",
    "neutro|nessuno|altro|non binario|non binaria",
    "neutre|aucun|autre|non binaire|iel",
)
GENDERS = Glossary(FEMALE, MALE, NEITHER)
