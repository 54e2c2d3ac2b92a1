#!/bin/sh
# Grades a bundled exercise with a Windows Python. Run it from the root of a clone,
# with micromamba and Debian's wine and wine64.
set -e
micromamba create --prefix ./winpy --platform win-64 -c conda-forge python=3.11
pip install --target winsite --no-deps .
pip install --target winsite --platform win_amd64 --python-version 3.11 --only-binary :all: \
    charset-normalizer click colorama defusedxml hypothesis==6.177.3 jinja2 msgspec pexpect \
    platformdirs psutil pyyaml svgelements
PYTHONPATH=winsite WINEPATH='winpy\Library\bin' wine winpy/python.exe -P -m graders reference/pari/pari.py | cat
