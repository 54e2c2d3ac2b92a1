"""The installed packages that a solution imports. One that cannot be had in a grade is an error."""

import sys
from importlib.util import find_spec

from graders import languages
from graders.errors import InputError
from graders.submission import Submission

_NEEDS = {
    "window": "tkinter turtle pygame pyxel PyQt5 PyQt6 PySide6 wx kivy matplotlib.pyplot "
    "javax.swing java.awt javafx",
    "network": "socket requests urllib.request http.client http.server httpx ftplib smtplib java.net",
}


def imported_by(solution: Submission) -> list[str]:
    language = languages.of(solution.entry)
    imports = [name for data in solution.files.values() for name in language.outline(data).imports]
    _refuse_unmet_needs(imports)
    own = {
        part.removesuffix(language.suffix) for name in solution.files for part in name.split("/")
    }
    tops = {name.partition(".")[0] for name in imports} - own - sys.stdlib_module_names - {""}
    packages = sorted(tops) if language.has_packages else []
    if missing := next((name for name in packages if not find_spec(name)), None):
        raise InputError("needs-package", name=missing)
    return packages


def _refuse_unmet_needs(imports: list[str]) -> None:
    for need, modules in _NEEDS.items():
        for module in modules.split():
            if any(f"{name}.".startswith(f"{module}.") for name in imports):
                raise InputError(f"needs-{need}", name=module)
