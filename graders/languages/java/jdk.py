"""Finds a JDK, and builds the host for it once: a jar, and an archive of preloaded classes."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zlib
from functools import cache
from pathlib import Path

import msgspec

from graders.cache import cache_folder, write_atomically
from graders.errors import GraderError, InputError

MIN_VERSION = 17
FLAGS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xlog:disable"]
FLAGS += ["-XX:+DisableAttachMechanism", "-XX:-OmitStackTraceInFastThrow"]
FLAGS += ["-Djava.awt.headless=true", "-Dfile.encoding=UTF-8", "-Dline.separator=\n"]
FLAGS += ["-Dstdin.encoding=UTF-8", "-Djdk.console=java.base"]
# Before Java 18, a method that is often called by reflection gets a class made for it, at each load.
FLAGS += ["-Dsun.reflect.inflationThreshold=2000000000"]
# Enums, arrays and whatever else the rewriter cannot give a hash all get the same one.
FLAGS += ["-XX:+UnlockExperimentalVMOptions", "-XX:hashCode=2"]
# Compiled while the JVM starts, these would keep the order that `Hashes.fixSalt` replaces.
FLAGS += ["-XX:CompileCommand=quiet"] + [
    f"-XX:CompileCommand=exclude,java.util.ImmutableCollections${kind}$*::*"
    for kind in ("Set12", "SetN", "MapN")
]
_SOURCES = sorted(Path(__file__).with_name("host").glob("*.java"))


class Jdk(msgspec.Struct, frozen=True):
    home: Path
    version: int

    def tool(self, name: str) -> str:
        return str(self.home / "bin" / (f"{name}.exe" if sys.platform == "win32" else name))

    def readable(self) -> list[Path]:
        """Debian keeps a JDK's settings in /etc, and conda its libraries further up."""
        conda = self.home.parent if (self.home.parent.parent / "conda-meta").is_dir() else self.home
        return [conda, *Path("/etc").glob("java*"), *Path("/etc").glob("crypto-policies")]


@cache
def find() -> Jdk:
    named = os.environ.get("JAVA_HOME")
    found = [
        shutil.which("javac", path=str(Path(named, "bin"))) if named else None,
        shutil.which("javac"),
    ]
    for javac in filter(None, found):
        home = Path(javac).resolve().parent.parent
        if not (home / "release").is_file():
            home = _reported_home(Path(javac).with_name("java")) or home
        release = (
            (home / "release").read_text(errors="replace") if (home / "release").is_file() else ""
        )
        version = re.search(r'JAVA_VERSION="(\d+)', release)
        if version and int(version[1]) >= MIN_VERSION:
            return Jdk(home, int(version[1]))
    raise InputError("no-jdk", version=MIN_VERSION)


@cache
def built_host(jdk: Jdk) -> Path:
    """The folder that holds host.jar and host.jsa."""
    stamp = f"{jdk.home} {Path(jdk.tool('java')).stat().st_mtime_ns} {FLAGS}".encode()
    digest = hashlib.sha256(stamp + b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()
    folder = cache_folder() / f"java-{digest[:16]}"
    folder.mkdir(exist_ok=True)
    folder.chmod(0o755)
    if not _is_intact(folder):
        from filelock import FileLock

        with FileLock(folder / "lock"), tempfile.TemporaryDirectory(dir=folder) as work:
            if not _is_intact(folder):
                (folder / "host.jsa").unlink(missing_ok=True)
                _build(jdk, folder, Path(work))
                write_atomically(folder / "checksum", _checksum(folder))
    return folder


def build_directly(folder: Path, entry: str) -> list[str]:
    """Compile a trusted program as it is. Returns the command that runs it from its folder."""
    jdk, main = find(), Path(entry).stem
    javac = [jdk.tool("javac"), "-encoding", "utf-8", "-d", ".classes"]
    files = sorted(path.relative_to(folder) for path in folder.rglob("*.java"))
    subprocess.run([*javac, *files], cwd=folder, check=False)
    compiled = next(folder.glob(f".classes/**/{main}.class"), folder / ".classes" / main)
    name = ".".join(compiled.with_suffix("").relative_to(folder).parts[1:])
    return [jdk.tool("java"), "-cp", ".classes", name]


def _is_intact(folder: Path) -> bool:
    """A damaged jar, or archive, would stop every program from running."""
    try:
        return (folder / "checksum").read_bytes() == _checksum(folder)
    except OSError:
        return False


def _checksum(folder: Path) -> bytes:
    built = [folder / "host.jar", *folder.glob("host.jsa")]
    return b" ".join(b"%d" % zlib.crc32(path.read_bytes()) for path in built)


def _build(jdk: Jdk, folder: Path, work: Path) -> None:
    import zipfile

    options = [f"-J{flag}" for flag in FLAGS[:3]] + ["-XDstringConcat=inline", "-d", str(work)]
    done = subprocess.run(
        [jdk.tool("javac"), *options, *_SOURCES], capture_output=True, check=False
    )
    if done.returncode:
        raise GraderError(f"the Java host did not compile: {done.stderr.decode(errors='replace')}")
    with zipfile.ZipFile(work / "host.jar", "w") as jar:
        for compiled in work.glob("_croupier/*.class"):
            jar.write(compiled, f"_croupier/{compiled.name}")
    # The archive records the jar's date, and must still match it after a rebuild.
    os.utime(work / "host.jar", (10**9, 10**9))
    _publish(work / "host.jar", folder)

    # The archive is made from a program of ours, never from a student's.
    from graders.languages.java import rehearsal

    (work / "empty").mkdir()
    java = [jdk.tool("java"), *FLAGS, f"-XX:ArchiveClassesAtExit={work / 'host.jsa'}"]
    subprocess.run(
        [*java, "-cp", folder / "host.jar", "_croupier.Host"],
        input=rehearsal.script(work / "empty", jdk.version),
        capture_output=True,
        check=False,
    )
    if (work / "host.jsa").exists():  # Without it, the JVM is only slower to start.
        _publish(work / "host.jsa", folder)


def _publish(file: Path, folder: Path) -> None:
    file.chmod(0o644)
    file.replace(folder / file.name)


def _reported_home(java: Path) -> Path | None:
    """macOS and Windows put a stub on the PATH, in place of a link."""
    try:
        done = subprocess.run(
            [java, "-XshowSettings:properties", "-version"], capture_output=True, check=False
        )
    except OSError:
        return None
    home = re.search(rb"java\.home = ([^\r\n]*)", done.stderr)
    return Path(os.fsdecode(home[1])) if home else None
