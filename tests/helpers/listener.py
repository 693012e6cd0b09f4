"""A cell that listens to its own kernel, as another user of the computer could."""

import ipykernel.kernelspec
import pytest
from jupyter_client import KernelManager

needs_encryption = pytest.mark.skipif(
    not hasattr(KernelManager, "transport_encryption")
    or "supported_encryption" not in ipykernel.kernelspec.get_kernel_dict()["metadata"],
    reason="these versions of jupyter_client and ipykernel cannot encrypt",
)
# A ZeroMQ socket greets whoever connects, and names the security that it demands: NULL or CURVE.
GREETINGS = r"""
import socket
from ipykernel import get_connection_info

def security(port):
    with socket.create_connection(("127.0.0.1", port), timeout=60) as line:
        line.sendall(b"\xff" + bytes(8) + b"\x7f\x03\x00")
        return line.makefile("rb").read(32)[12:].rstrip(b"\0").decode()

ports = [port for name, port in get_connection_info(unpack=True).items() if name.endswith("_port")]
print(*map(security, ports))
"""
ALL_ENCRYPTED = ["CURVE"] * 5
