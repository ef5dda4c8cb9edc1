"""Build the Cython kernels. Everything else is in pyproject.toml.

Each name.pyx in src/nqcore/ is a module. It includes the parts in the folder of the same name, and
that folder's C files are linked into it.
NQUEENS_DEBUG=1 gives the debug build, which checks the kernels' assertions.
"""

import multiprocessing
import os
import re
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

CORE = Path("src/nqcore")
DEBUG = os.environ.get("NQUEENS_DEBUG", "0") not in ("", "0")
BUILD = "build/debug" if DEBUG else "build"
# Cython's own support code, such as memoryviews, is compiled once, into this module.
SHARED = "nqcore._cyutility"
# One wheel serves Python 3.11 and later, except free-threaded builds, which have no stable ABI.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


def flags(hot: bool) -> list[str]:
    if sys.platform == "win32":
        return ["/O2", "/std:c11"]
    level = ["-Og", "-g1"] if DEBUG else ["-O3" if hot else "-O1", "-g0"]
    # No fused multiply-add: the rounding bounds and seeded estimates rest on plain IEEE arithmetic.
    return [*level, "-ffp-contract=off"]


def extension(name: str, sources: list[Path]) -> Extension:
    macros: list[tuple[str, str | None]] = [("NQ_DEBUG", None)] if DEBUG else []
    if STABLE_ABI:
        macros.append(("Py_LIMITED_API", "0x030B0000"))
    return Extension(
        name,
        [path.as_posix() for path in sources],
        depends=[path.as_posix() for path in sorted(CORE.rglob("*.h"))],
        include_dirs=[CORE.as_posix()],
        define_macros=macros,
        extra_compile_args=flags(hot=name != SHARED),
        py_limited_api=STABLE_ABI,
    )


def module(source: Path) -> Extension:
    loops = sorted(source.with_suffix("").glob("*.c"))
    return extension(f"nqcore.{source.stem}", [source, *loops])


def description() -> str:
    """The README without its pictures and its links into docs/, which an index cannot follow."""
    text = Path("README.md").read_text(encoding="utf-8")
    where = "The manual is in the `docs` folder of the source distribution.\n"
    text = re.sub(r"(?s)(?<=## Manual\n\n).*?(?=\n## )", where, text)
    text = re.sub(r"!\[[^\]]*\]\([^)]*\)\n*|<img [^>]*>\n*", "", text)
    return re.sub(r"\[([^\]]*)\]\((?!https:)[^)]*\)", r"\1", text)


setup(
    long_description=description(),
    long_description_content_type="text/markdown",
    packages=[*find_packages("src"), *find_packages("python")],
    ext_modules=cythonize(
        [extension(SHARED, []), *map(module, sorted(CORE.glob("*.pyx")))],
        build_dir=BUILD,
        # Workers that are not forked would each run this script again.
        nthreads=os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0,
        include_path=["src"],
        shared_utility_qualified_name=SHARED,
        emit_linenums=DEBUG,
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "initializedcheck": False,
            "cdivision": True,
            "auto_pickle": False,
            "autotestdict": False,
            "annotation_typing": False,
            "freethreading_compatible": True,
        },
    ),
    options={
        "build": {"build_base": BUILD},
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
    },
)
