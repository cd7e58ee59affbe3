"""The names that a formula may hold beside a sheet's own values."""

from tenzone.wording.words import word

DAMAGE = word("damage", "danno|danni", "dégâts")
TARGET = word("target", "bersaglio", "cible")
AMOUNT = word("amount", "quantità", "quantité")
