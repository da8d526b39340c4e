"""python -m benchmarks [SECTION ...] prints the figures as a Markdown table."""

import argparse
import os
import platform
import sys
from collections.abc import Callable, Iterable

import psutil
from threadpoolctl import threadpool_limits

from benchmarks import (
    checks,
    classroom,
    clicks,
    digits,
    drag,
    first_load,
    first_picture,
    grading,
    growth,
    heaviest,
    lifting,
    playback,
    scaling,
    site,
    tables,
    wide,
)
from benchmarks.rows import HEADER, Row

SECTIONS: dict[str, Callable[[], Iterable[Row]]] = {
    "drag": drag.measure,
    "clicks": clicks.measure,
    "labs": clicks.lab_switches,
    "playback": playback.measure,
    "lifting": lifting.measure,
    "picture": first_picture.measure,
    "load": first_load.measure,
    "site": site.measure,
    "scaling": scaling.measure,
    "growth": growth.server_growth,
    "heap": growth.page_growth,
    "class": classroom.measure,
    "grading": grading.measure,
    "checks": checks.measure,
    "tables": tables.measure,
    "heaviest": heaviest.measure,
    "wide": wide.measure,
    "digits": digits.measure,
}


def main() -> None:
    known = [*SECTIONS, "core"]
    parser = argparse.ArgumentParser("python -m benchmarks")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(known))
    chosen = parser.parse_args().sections or known
    if unknown := set(chosen) - set(known):
        parser.error(f"no section {', '.join(sorted(unknown))}; choose from {', '.join(known)}")

    threadpool_limits(1)
    print(
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {sys.version.split()[0]}; load average {psutil.getloadavg()[0]:.1f} at the start."
    )
    if tabled := [SECTIONS[name] for name in chosen if name in SECTIONS]:
        print(f"\n{HEADER}")
    for measure in tabled:
        for row in measure():
            print(row, flush=True)
    if "core" in chosen:
        from benchmarks import core

        print("\n```")
        core.main()
        print("```")


if __name__ == "__main__":
    main()
