"""Builds the Cython core. GOEVAL_CHECKED=1 turns on bounds checks and C assertions."""

import gc
import os
import platform
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CORE = Path("ext/goeval/_core")
CHECKED = os.environ.get("GOEVAL_CHECKED") == "1"

flags = []
if os.name == "posix":
    flags = ["-O1", "-g", "-UNDEBUG"] if CHECKED else ["-O3", "-g0"]
    if "-O" in os.environ.get("CFLAGS", ""):
        del flags[0]  # it would come later on the command line, and win
    flags.append("-falign-functions=64")  # or an unrelated edit can slow a hot loop by a fifth
    if platform.system() == "Linux" and platform.machine() == "x86_64":
        flags.append("-mpopcnt")  # NumPy's own wheels need it too

if __name__ == "__main__":  # Cython's worker processes may import this file
    gc.disable()  # Cython keeps its syntax trees to the end, so collecting only costs time
    extensions = cythonize(
        [
            Extension(
                ".".join(source.relative_to("ext").with_suffix("").parts),
                [source.as_posix()],
                extra_compile_args=flags,
            )
            for source in sorted(CORE.glob("*.pyx"), reverse=True)  # the longest to compile first
        ],
        include_path=["ext"],
        nthreads=os.cpu_count() if platform.system() == "Linux" else 0,  # untried elsewhere
        build_dir="build/cython-checked" if CHECKED else "build/cython",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "emit_code_comments": CHECKED,
            "optimize.unpack_method_calls": False,  # it saves little, and makes much C
        },
    )
    setup(ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
