"""Compiles the kernels: every module of the package that imports `cython`.

STREAMNB_CHECKED=1 builds them with Cython's bounds checks and the kernels' own assertions.
"""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

CHECKED = os.environ.get("STREAMNB_CHECKED") == "1"
RUNTIME = "streamnb._cython_runtime"  # Cython's support code, compiled once for all kernels

# None of these changes a result. The first two let loops over a comment's features vectorise;
# the third keeps rounding the same on processors with fused multiply-add.
GCC_FLAGS = ["-fno-math-errno", "-fno-trapping-math", "-ffp-contract=off", "-O3", "-g0"]

NO_COMPILER = """
streamnb compiles its kernels when it is installed, and no working C compiler was found.
Install one, with Python's headers, and try again:
  Debian, Ubuntu   apt-get install gcc python3-dev
  Fedora           dnf install gcc python3-devel
  macOS            xcode-select --install
  Windows          Microsoft C++ Build Tools
"""


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        self.require_compiler()
        for extension in self.extensions:
            if self.compiler.compiler_type == "msvc":
                extension.define_macros.append(("__builtin_prefetch", "(void)"))
            else:
                extension.extra_compile_args = GCC_FLAGS
        self.parallel = True
        super().build_extensions()

    def require_compiler(self) -> None:
        probe = Path(self.build_temp, "probe.c")
        probe.parent.mkdir(parents=True, exist_ok=True)
        probe.write_text("#include <Python.h>\n")
        try:
            self.compiler.compile([str(probe)], output_dir=self.build_temp)
        except (CCompilerError, ExecError, PlatformError, OSError):
            sys.exit(NO_COMPILER)


def kernels() -> list[Extension]:
    return [
        Extension(
            ".".join(path.with_suffix("").parts),
            [path.as_posix()],
            define_macros=[] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", None)],
        )
        for path in sorted(Path("streamnb").rglob("*.py"))
        if "import cython" in path.read_text(encoding="utf-8").splitlines()
    ]


setup(
    cmdclass={"build_ext": BuildKernels},
    ext_modules=cythonize(
        [*kernels(), Extension(RUNTIME, [])],
        shared_utility_qualified_name=RUNTIME,
        build_dir="build/checked" if CHECKED else "build/fast",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
)
