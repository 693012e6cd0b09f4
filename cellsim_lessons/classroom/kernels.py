"""What the launcher's kernels and the handouts' have in common."""

import os

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from traitlets.config import Config


def own_specs() -> KernelSpecManager:
    """Knows one kernel, python3: this very Python, as its ipykernel describes it."""
    # An old ipykernel loads its debugger even to describe itself, and that warns in English.
    os.environ.setdefault("PYDEVD_DISABLE_FILE_VALIDATION", "1")
    return KernelSpecManager(kernel_dirs=[])


def encrypting() -> Config:
    """Has each kernel that can encrypt do so: the other users of a computer can reach its ports.

    An older jupyter_client ignores the setting.
    """
    config = Config()
    if zmq.has("curve"):
        config.KernelManager.transport_encryption = "auto"
    return config
