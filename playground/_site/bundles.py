"""Pyodide, the packages and the engine, as the few files that a worker starts from."""

import io
import shutil
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from playground._paths import ASSETS, DATASETS
from playground._site.packages import PYODIDE, Package, Report, program, run

_HERE = Path(__file__).parent
_RUNTIME = {
    "loader": "pyodide.mjs",
    "glue": "pyodide.asm.mjs",
    "wasm": "pyodide.asm.wasm",
    "lock": "pyodide-lock.json",
}
# Needed only to open a table, and so left until then.
_EXTRAS = ("charset-normalizer", "defusedxml", "et-xmlfile", "openpyxl")
_NEVER_RUN = {"tests", "f2py", "_examples", "include", "__pycache__"}
_FOR_COMPILERS = {".pyi", ".pxd", ".a", ".h", ".c"}


def make_bundles(archives: Mapping[Package, Path], report: Report) -> dict[str, bytes]:
    """By name: the parts of the runtime, and stdlib, packages, engine and extras as zips."""
    with TemporaryDirectory() as name:
        runtime, bundles = Path(name, "pyodide"), Path(name, "bundles")
        unpack_runtime(archives[PYODIDE], runtime)
        _unzip(runtime / "python_stdlib.zip", bundles / "stdlib")
        for package, archive in archives.items():
            if package != PYODIDE:
                _unzip(archive, bundles / ("extras" if package.name in _EXTRAS else "packages"))
        _copy_engine(bundles / "engine" / "playground")
        for folder in ("show", "fonts"):
            _copy(ASSETS / folder, bundles / "extras/playground/_bundled/assets" / folder)
        report("Compiling Python for the browser")
        compile_under_pyodide(runtime, bundles)
        parts = {part: (runtime / file).read_bytes() for part, file in _RUNTIME.items()}
        return parts | {bundle.name: _zipped(bundle) for bundle in sorted(bundles.iterdir())}


def compile_under_pyodide(runtime: Path, bundles: Path) -> None:
    script = [_HERE / "workers/compile.mjs", (runtime / "pyodide.mjs").as_uri(), runtime, bundles]
    run([program("node"), *map(str, script)], runtime, "Pyodide could not be run under Node.js")


def unpack_runtime(archive: Path, folder: Path) -> None:
    folder.mkdir()
    with tarfile.open(archive) as tar:
        for member in tar:
            if content := tar.extractfile(member):
                (folder / PurePosixPath(member.name).name).write_bytes(content.read())


def _unzip(archive: Path, folder: Path) -> None:
    with zipfile.ZipFile(archive) as source:
        paths = {name: PurePosixPath(name) for name in source.namelist()}
        source.extractall(folder, [name for name, path in paths.items() if _is_run(path)])


def _is_run(path: PurePosixPath) -> bool:
    return _NEVER_RUN.isdisjoint(path.parts) and path.suffix not in _FOR_COMPILERS


def _copy_engine(folder: Path) -> None:
    _copy(_HERE.parent, folder, "_web", "_site", "_check", "_notebooks", "_bundled")
    _copy(DATASETS, folder / "_bundled/datasets")
    (folder / "_site").mkdir()
    for name in ("__init__.py", "engine.py", "compiling.py"):
        shutil.copyfile(_HERE / name, folder / "_site" / name)


def _copy(source: Path, target: Path, *left_out: str) -> None:
    ignore = shutil.ignore_patterns("__pycache__", ".*", *left_out)
    shutil.copytree(source, target, ignore=ignore, copy_function=shutil.copyfile)


def _zipped(folder: Path) -> bytes:
    """Uncompressed, as the whole is compressed later, and undated, so that it repeats."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
                archive.writestr(entry, path.read_bytes())
    return buffer.getvalue()
