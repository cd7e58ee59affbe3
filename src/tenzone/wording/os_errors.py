"""Why a file or a port can't be used, in our own words rather than the operating system's."""

import errno

from tenzone.wording.message import Message, say

_FORBIDDEN = say("you have no permission")
_NO_FOLDER = say("there is no such folder")
_FULL = say("the disk is full")
_BAD_NAME = say("this name can't be used here")
_UNKNOWN_ADDRESS = say("this computer has no such address")
_USUAL: dict[int | None, Message] = {
    errno.ENOENT: _NO_FOLDER,
    errno.ENOTDIR: _NO_FOLDER,
    errno.EISDIR: say("this is a folder, not a file"),
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EROFS: say("the disk can only be read"),
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EIO: say("the disk reports a fault"),
    errno.ENAMETOOLONG: say("the name is too long"),
    errno.EINVAL: _BAD_NAME,
    errno.ELOOP: say("its links lead in a circle"),
    errno.EADDRINUSE: say("another program is using it"),
    errno.EADDRNOTAVAIL: _UNKNOWN_ADDRESS,
}


def cause_of(error: Exception) -> Message:
    """A rare cause is given by its code, which can be looked up."""
    if isinstance(error, OverflowError):
        return say("the number is out of range")
    if isinstance(error, ValueError | TypeError):
        return _BAD_NAME
    number = getattr(error, "errno", None)
    if type(error).__name__ == "gaierror":
        return _UNKNOWN_ADDRESS
    code = errno.errorcode.get(number or 0, type(error).__name__)
    return _USUAL.get(number) or say("the system reports error {code}", code=code)
