"""The routes of the designer's workshop, which needs a server."""

from collections.abc import Sequence
from importlib import resources
from typing import Annotated, Any, Literal, TypeAlias, cast

from annotated_types import Interval, MaxLen

from cardhall.api.routes import Aside, File, route
from cardhall.burst.hosting import jobs, wire
from cardhall.burst.rules.ruleset_file import from_toml, read_ruleset, to_toml
from cardhall.hall.slow import Urgency
from cardhall.i18n.files import decode

Place: TypeAlias = Annotated[str, MaxLen(120)]


class WorkshopRoutes:
    def __init__(self, aside: Aside) -> None:
        self._aside = aside

    @route("GET /api/burst/report.css")
    async def report_style(self) -> File[bytes]:
        return File((resources.files("cardhall.burst.balance") / "report.css").read_bytes(), "text/css")

    @route("POST /api/burst/read")
    async def read(self, file: bytes) -> wire.Rules:
        return cast(wire.Rules, await self._aside(lambda: from_toml(decode(file)).to_json()))

    @route("POST /api/burst/toml")
    async def toml(self, *, rules: Any = "standard") -> File[bytes]:
        return File(await self._aside(lambda: to_toml(read_ruleset(rules)).encode()), "application/toml")

    @route("POST /api/burst/balance")
    async def balance(self, language: str, *, rules: Any = "standard", against: Any = None) -> wire.Report:
        drafts = [rules, *([] if against is None else [against])]
        return await self._aside(lambda: jobs.report([read_ruleset(draft) for draft in drafts], language))

    @route("POST /api/burst/tune")
    async def tune(
        self,
        language: str,
        *,
        rules: Any = "standard",
        locks: Annotated[Sequence[Place], MaxLen(500)] = ("limit",),
        targets: Annotated[Sequence[Place], MaxLen(12)] = (),
        seed: Annotated[int, Interval(ge=0, le=10**9)] = 1,
        bookmark: wire.Bookmark | None = None,
    ) -> wire.Tuning:
        return await self._aside(
            lambda: jobs.tuning(read_ruleset(rules), locks, targets, seed, bookmark, language)
        )

    @route("POST /api/burst/sheet")
    async def sheet(
        self,
        language: str,
        *,
        rules: Any = "standard",
        paper: Literal["a4", "letter"] = "a4",
        lang: Literal["en", "ko"] | None = None,
        format: Literal["pdf", "svg"] = "pdf",
    ) -> File[bytes]:
        as_svg = format == "svg"
        # Otherwise it would wait behind the designer's own report, which every edit asks for.
        page = await self._aside(
            lambda: jobs.sheet(read_ruleset(rules), lang or language, paper, as_svg), urgency=Urgency.HINT
        )
        return File(page, "image/svg+xml" if as_svg else "application/pdf")
