"""Installs programs from conda-forge: conda_forge.py PREFIX NAME..."""

import asyncio
import os
import sys

import rattler


async def install(prefix: str, *names: str) -> None:
    system = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], names, virtual_packages=system)
    await rattler.install(packages, prefix, show_progress=False)


asyncio.run(install(*sys.argv[1:]))
# rattler's threads may still call into Python while it shuts down, which aborts the process.
os._exit(0)
