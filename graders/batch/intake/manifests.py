"""What platforms write beside the work: who handed it in, when, and by which clock."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo, available_timezones

import msgspec
import yaml
from msgspec import Struct, field, structs

from graders.batch.intake.handin import Bundle, ReadText
from graders.errors import InputError

GRADESCOPE = "submission_metadata.yml"
_VPL = "Report.txt"
_RECEIPT = re.compile(r"[^:\n]{1,20}: *(?P<name>[^\n]+) \((?P<login>[^()\n]+)\)")
_NOTHING = ("~", "null")


class _Submitter(Struct, rename=":{}".format):
    name: str = ""
    email: str = ""
    sid: str = ""


class _Submission(Struct, rename=":{}".format):
    submitters: list[_Submitter] = field(default_factory=list)
    created_at: object = ""


def with_vpl_report(bundles: list[Bundle], text_of: ReadText) -> list[Bundle]:
    """Folders are dated by the server's clock. The report has its offset on the day of download."""
    line = re.match(r"Date: (\S+)", text_of(_VPL))
    if not (downloaded := _instant(line[1] if line else "")):
        return bundles
    # The clocks may have changed since, in any of the zones that the server could be in.
    zones = [ZoneInfo(name) for name in available_timezones()]
    zones = [z for z in zones if downloaded.astimezone(z).utcoffset() == downloaded.utcoffset()]
    for handin in (bundle.handin for bundle in bundles if bundle.handin.time):
        offsets = {downloaded.utcoffset(), *(zone.utcoffset(handin.time) for zone in zones)}
        handin.offsets = sorted(o // timedelta(minutes=1) for o in offsets if o is not None)
    return bundles


def with_blackboard_receipts(bundles: list[Bundle], text_of: ReadText) -> list[Bundle]:
    """Each login still has the assignment's title before it. Both may hold underscores."""
    heads = zip(*(bundle.handin.login.split("_")[:-1] for bundle in bundles), strict=False)
    title = "_".join(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, heads))
    for handin in (bundle.handin for bundle in bundles):
        receipt = _RECEIPT.match(text_of(handin.label + ".txt"))
        if receipt and handin.login.endswith("_" + receipt["login"]):
            handin.name, handin.login = receipt["name"], receipt["login"]
        else:
            handin.name = handin.login = handin.login.removeprefix(title).lstrip("_")
    return bundles


def with_gradescope_submitters(bundles: list[Bundle], text_of: ReadText) -> list[Bundle]:
    """Each member of a group has a hand-in of their own, with the same files."""
    try:
        # This loader reads Ruby's tagged objects as plain text and mappings.
        data = yaml.load(text_of(GRADESCOPE), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        submissions = msgspec.convert(data, dict[str, _Submission])
    except (yaml.YAMLError, msgspec.ValidationError, RecursionError):
        raise InputError("bad-manifest", name=GRADESCOPE) from None
    found = []
    for bundle in bundles:
        submission = submissions.get(bundle.handin.label, _Submission())
        created = submission.created_at
        created = created.get("utc") if isinstance(created, dict) else created
        # Its zone is the server's, which says nothing of the course's.
        time = _instant(str(created))
        bundle.handin.time = time and time.astimezone(UTC)
        found += [_submitted_by(person, bundle) for person in submission.submitters] or [bundle]
    return found


def _submitted_by(person: _Submitter, bundle: Bundle) -> Bundle:
    name, email, sid = ("" if text in _NOTHING else text for text in structs.astuple(person))
    handin = structs.replace(
        bundle.handin,
        label=f"{bundle.handin.label} {email or name}",
        name=name or email or bundle.handin.label,
        login=email,
        student_number=sid,
    )
    return structs.replace(bundle, handin=handin)


def _instant(text: str) -> datetime | None:
    """Only with its zone."""
    with suppress(ValueError):
        time = datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", text.replace("UTC", "Z")))
        return time if time.tzinfo and 1970 < time.year < 9999 else None
    return None
