"""The C loops on their own, on this CPU and on emulated ones."""

import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nqcore.base import AVAILABLE
from support import ROOT, Q

pytestmark = pytest.mark.slow
CORE = ROOT / "src" / "nqcore"
each_method = pytest.mark.parametrize(
    "method", ["backtrack", "checkerboard", "join", "subsets", "torus"]
)


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"needs {program}")


def output(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_loops(method, folder, compiler, *flags, emulator=()):
    need(compiler, *emulator)
    sources = [ROOT / "tests" / "native" / f"check_{method}.c", *CORE.glob("base/*.c")]
    sources += CORE.glob(f"{method}/*.c")
    level = "-O0" if method == "torus" else "-O2"  # Its unrolled loops take a minute to optimise.
    flags += level, "-Wall", "-Werror", "-DNQ_DEBUG", f"-I{CORE}"
    output(compiler, *flags, *sources, "-o", folder / "loops")
    return output(*emulator, folder / "loops").splitlines()


@each_method
def test_this_cpus_loops(method, tmp_path):
    assert check_loops(method, tmp_path, "cc") == [f"{name} ok" for name in AVAILABLE]


@each_method
def test_neon_loops_under_emulation(method, tmp_path):
    lines = check_loops(
        method, tmp_path, "aarch64-linux-gnu-gcc", "-static", emulator=["qemu-aarch64"]
    )
    assert lines == ["neon ok", "portable ok"]


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 compiler")
@pytest.mark.skipif(not Path("/usr/include/simde").exists(), reason="needs SIMDe")
@pytest.mark.parametrize("method", ["backtrack", "torus"])
def test_avx512_loops_under_emulation(method, tmp_path):
    flags = f"-I{ROOT / 'tests' / 'native' / 'emulated'}", '-DEMULATED_SET="avx512"', "-Wno-psabi"
    assert check_loops(method, tmp_path, "cc", *flags) == ["avx512 ok"]


@pytest.mark.parametrize("cpu", ["x86_64", "arm64"])
@pytest.mark.parametrize("system", ["apple-macos11", "pc-windows-msvc"])
def test_clang_compiles_the_loops_for_other_systems(cpu, system, tmp_path):
    need("clang")
    # We do not have those systems' C libraries, and the loops need only these of them.
    (tmp_path / "string.h").write_text(
        "#include <stddef.h>\n"
        "void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);\n"
        "int strcmp(const char *, const char *);\n"
    )
    (tmp_path / "stdlib.h").write_text("long strtol(const char *, char **, int);\n")
    (tmp_path / "sys").mkdir()
    (tmp_path / "sys" / "sysctl.h").write_text(
        "int sysctlbyname(const char *, void *, size_t *, void *, size_t);\n"
    )
    flags = f"--target={cpu}-{system}", "-ffreestanding", "-nostdlibinc", "-Wall", "-Werror"
    for source in CORE.rglob("*.c"):
        compiled = tmp_path / f"{source.parent.name}-{source.stem}.o"
        output("clang", *flags, f"-I{CORE}", f"-I{tmp_path}", "-c", source, "-o", compiled)
        assert compiled.stat().st_size


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 Python")
@pytest.mark.parametrize(("cpu", "kernel"), [("Nehalem", "portable"), ("Haswell", "avx2")])
def test_older_x86_cpus_get_a_kernel_that_they_can_run(cpu, kernel):
    need("qemu-x86_64")
    command = "qemu-x86_64", "-cpu", cpu, sys.executable, "-m", "nqueens"
    assert f"kernel: {kernel} " in output(*command, "info")
    assert output(*command, "count", "15") == f"{Q[15]}\n"
    assert output(*command, "count", "17", "--torus") == "140692\n"


@pytest.mark.skipif(platform.machine() != "x86_64", reason="needs an x86-64 compiler")
@pytest.mark.parametrize(
    ("darwin", "is_safe"), [("20.6.0", 0), ("21.2.0", 0), ("21.3.0", 1), ("22.1.0", 1), ("", 0)]
)
def test_a_macos_that_loses_mask_registers_gets_no_avx512(darwin, is_safe, tmp_path):
    need("cc")
    (tmp_path / "sys").mkdir()
    (tmp_path / "sys" / "sysctl.h").write_text(
        "static int sysctlbyname(const char *name, void *out, size_t *size, void *in, size_t n) {\n"
        f'    if (!strcmp(name, "kern.osrelease")) strcpy(out, "{darwin}");\n'
        "    else *(int *)out = 1;\n"
        "    return 0;\n"
        "}\n"
    )
    main = tmp_path / "main.c"
    main.write_text('#include "base/isa_detect.c"\nint main() { return saves_wide_registers(); }')
    output("cc", "-D__APPLE__", f"-I{CORE}", f"-I{tmp_path}", main, "-o", tmp_path / "main")
    assert subprocess.run([tmp_path / "main"]).returncode == is_safe
