"""The labels that several forms share."""

from tenzone.wording.message import say

ACTION = say("Action")
AMOUNT = say("Amount")
FACES = say("Faces rolled")
NO_PICK = say("No pick")
PASS = say("Pass")
SUPPORT = say("Support")
TAKE = say("Take the hit")
TARGET = say("Target")
