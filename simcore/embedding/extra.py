"""The optional libraries that the sentence model needs, and what to say when they are not there."""

import os
import sys
from importlib import import_module
from types import ModuleType

from simcore.errors import SimcoreError

# ONNX Runtime is first: where it cannot be had, advice to install the others would mislead.
LIBRARIES = ("onnxruntime", "huggingface_hub", "tokenizers")

# The platforms for which ONNX Runtime is still built, as wheel tags.
_BUILT_FOR = {"macosx_14_0_arm64", "manylinux_2_28_aarch64", "manylinux_2_28_x86_64", "win_amd64", "win_arm64"}
# Those that only its older versions serve, each with the last Python that they were built for.
_LAST_PYTHON = {
    "macosx_11_0_universal2": (3, 12),
    "macosx_13_0_arm64": (3, 13),
    "macosx_13_0_x86_64": (3, 13),
    "manylinux_2_27_aarch64": (3, 14),
    "manylinux_2_27_x86_64": (3, 14),
}


def require(library: str) -> ModuleType:
    """Import one of the extra's libraries, with telemetry off unless the user has set it."""
    # Both are read once, on import. ONNX Runtime otherwise reports to Microsoft on every platform.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        return import_module(library)
    except ModuleNotFoundError as error:
        raise SimcoreError(_why_missing(error)) from error
    except ImportError as error:
        raise SimcoreError(
            f"Comparing by meaning needs {library}, which is installed but does not load on this computer ({error})."
        ) from error


def require_all() -> None:
    """Raise an error that says how to install the extra, or why it cannot be, unless it is installed."""
    for library in LIBRARIES:
        require(library)


def _why_missing(error: ModuleNotFoundError) -> str:
    if error.name == "onnxruntime":
        from packaging.tags import platform_tags

        obstacle = runtime_obstacle(set(platform_tags()), sys.version_info[:2])
        if obstacle:
            return obstacle
    return (
        f"Comparing by meaning needs the optional libraries ({error}). "
        'In the simcore folder, run: pip install ".[meaning]"'
    )


def runtime_obstacle(platforms: set[str], python: tuple[int, int]) -> str | None:
    """Why ONNX Runtime cannot be installed where these wheel tags are accepted, or None if it can be."""
    if platforms & _BUILT_FOR:
        return None
    last_pythons = [last for platform, last in _LAST_PYTHON.items() if platform in platforms]
    if not last_pythons:
        return (
            "Comparing by meaning needs ONNX Runtime, which is not built for this computer's system and processor, "
            "so the sentence model cannot be installed here. The rest of simcore works without it."
        )
    major, minor = max(last_pythons)
    if python <= (major, minor):
        return None
    return (
        f"Comparing by meaning needs ONNX Runtime, which is not built for Python {python[0]}.{python[1]} on this "
        "computer's system, so the sentence model cannot be installed here. The rest of simcore works without it. "
        f"To have it too, install simcore with Python {major}.{minor}."
    )
