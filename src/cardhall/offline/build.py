"""Writes the static site: the hall's own screens, the runtime, and Cardhall's Python packed for it."""

import base64
import hashlib
import json
import shutil
import tarfile
from collections.abc import Sequence
from importlib.metadata import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import cardhall
from cardhall.i18n import LANGUAGES, Refusal, catalogue
from cardhall.offline import runtime
from cardhall.server.package import GamePackage
from cardhall.server.site import STAMP, Site

PACKAGE = Path(cardhall.__file__).parent
APP = PACKAGE / "web" / "app"
TOP_NAMES = ("index.html", "licences.txt", "runtime", "static", STAMP)
RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
LIBRARIES = ("annotated-types", "cachetools", "typing-extensions", "webencodings")
"""Plain Python, so the copies that are installed here will do."""
UNUSED_NUMPY = ("tests", "f2py", "fft", "testing", "include", "*.pyi", "*.pxd", "*.a", "*_tests.*")
UNUSED_CARDHALL = ("__pycache__", "web", "server", "store", "features", "cli", "*.ttf", "licences")


def build(folder: Path, games: Sequence[GamePackage[Any]]) -> int:
    """Gives the site's size in bytes. An earlier site there is replaced, once the new one is whole."""
    _check_replaceable(folder)
    games = [game for game in games if game.device]
    try:
        folder.resolve().parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.resolve().parent, prefix=".cardhall-") as name:
            work, site = Path(name), Path(name, "site")
            _write_screens(site, games)
            _write_python(site / "runtime", work, games)
            _write_licences(site, work)
            size = _write_service_worker(site)
            if folder.exists():
                folder.resolve().rename(work / "old")
            site.rename(folder.resolve())
    except OSError as error:
        raise Refusal("unwritable_file", path=folder, cause=error.strerror) from error
    return size


def _check_replaceable(folder: Path) -> None:
    if folder.is_file() or any(folder.glob("*")):
        try:
            Site.open(folder)
        except Refusal:
            raise Refusal("offline_folder_used", path=folder) from None
        # The whole folder is replaced, so anything that someone has added to it would be lost.
        if {path.name for path in folder.iterdir()} - {*TOP_NAMES, *(path.name for path in APP.iterdir())}:
            raise Refusal("offline_folder_used", path=folder)


def _write_screens(site: Path, games: Sequence[GamePackage[Any]]) -> None:
    static = site / "static"
    shutil.copytree(APP, site, ignore=shutil.ignore_patterns("no-connection.*", "sw.js"))
    shutil.copytree(PACKAGE / "web", static / "web", ignore=shutil.ignore_patterns("app", "index.html"))
    shutil.copytree(PACKAGE / "offline" / "web", static / "offline" / "web")
    for game in games:
        if game.web:
            shutil.copytree(game.web, static / game.name / "web")
    (static / "i18n").mkdir()
    for language in LANGUAGES:
        (static / "i18n" / f"{language}.json").write_text(json.dumps(catalogue(language)), encoding="utf-8")
    page = (PACKAGE / "web" / "index.html").read_text(encoding="utf-8")
    page = page.replace("/static/web/main.js", "/static/offline/web/main.js").replace('="/', '="./')
    (site / "index.html").write_text(page, encoding="utf-8")


def _write_python(target: Path, work: Path, games: Sequence[GamePackage[Any]]) -> None:
    target.mkdir()
    with tarfile.open(runtime.fetch(runtime.PYODIDE)) as packed:
        for name in RUNTIME_FILES:
            member = packed.extractfile(f"package/{name}")
            assert member is not None
            (target / name).write_bytes(member.read())
    with ZipFile(runtime.fetch(runtime.NUMPY)) as wheel:
        wheel.extractall(work / "wheel")
    app = work / "app"
    shutil.copytree(work / "wheel", app, ignore=shutil.ignore_patterns(*UNUSED_NUMPY))
    shutil.copytree(PACKAGE, app / "cardhall", ignore=shutil.ignore_patterns(*UNUSED_CARDHALL))
    for file in (file for library in LIBRARIES for file in files(library) or () if file.suffix == ".py"):
        (app / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file.locate(), app / file)
    (app / "games.json").write_text(json.dumps({game.name: game.device for game in games}), encoding="utf-8")
    runtime.run("node", Path(__file__).with_name("pack.mjs"), cwd=work)
    # The runtime makes its files writable by all.
    (target / "app.zip").chmod(0o644)
    # Some hosts, stock nginx among them, do not know that `.mjs` is JavaScript.
    for module in list(target.glob("*.mjs")):
        module.with_suffix(".js").write_bytes(
            module.read_bytes().replace(b"pyodide.asm.mjs", b"pyodide.asm.js")
        )
        module.unlink()


def _write_licences(site: Path, work: Path) -> None:
    """Of all that the site holds. Those of the runtime are not in its download, so the package has them."""
    texts = {path.stem: [path] for path in sorted(Path(__file__).with_name("licences").iterdir())}
    texts["numpy"] = [
        path for path in sorted((work / "wheel").glob("*.dist-info/licenses/**/*")) if path.is_file()
    ]
    for name in ("cardhall", *LIBRARIES):
        texts[name] = [Path(file.locate()) for file in files(name) or () if file.name.startswith("LICEN")]
    parts = (
        f"==== {name} ====\n\n{path.read_text(encoding='utf-8')}" for name in texts for path in texts[name]
    )
    (site / "licences.txt").write_text("\n\n".join(parts), encoding="utf-8-sig")


def _write_service_worker(site: Path) -> int:
    """It lists every file with its hash, so a device keeps one whole version of the site or none."""
    template = site / "static" / "offline" / "web" / "sw.js"
    script = template.read_text(encoding="utf-8")
    template.unlink()
    hashes = {}
    for path in sorted(path for path in site.rglob("*") if path.is_file()):
        digest = base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        hashes[path.relative_to(site).as_posix()] = {"hash": f"sha256-{digest}", "bytes": path.stat().st_size}
    listed = json.dumps(hashes)
    version = hashlib.sha256((listed + script).encode()).hexdigest()[:16]
    header = f'const VERSION = "{version}";\nconst FILES = {listed};\n'
    (site / "sw.js").write_text(header + script, encoding="utf-8")
    size = sum((site / name).stat().st_size for name in hashes)
    Site(site, size).stamp()
    return size
