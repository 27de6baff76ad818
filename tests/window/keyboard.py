"""Keys that are pressed at the X server, as WebDriver's reach only the page."""

import ctypes
from contextlib import contextmanager


@contextmanager
def holding(display, *keys):
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XKeysymToKeycode.restype = ctypes.c_ubyte
    server = ctypes.c_void_p(x11.XOpenDisplay(display.encode()))
    assert server, f"no X server at {display}"

    def move(keys, down):
        for key in keys:
            code = x11.XKeysymToKeycode(server, ctypes.c_ulong(x11.XStringToKeysym(key.encode())))
            xtest.XTestFakeKeyEvent(server, code, down, ctypes.c_ulong(0))
        x11.XSync(server, False)

    move(keys, True)
    try:
        yield
    finally:
        move(reversed(keys), False)
        x11.XCloseDisplay(server)
