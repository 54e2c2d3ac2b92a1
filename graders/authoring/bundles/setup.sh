#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image: a copy, from any folder.
set -euo pipefail
for folder in "$(dirname "$0")" "$(dirname "$0")/source" /autograder/source; do
  [ ! -d "$folder/graders" ] || break
done
cd "$folder"

install() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

course_python() {
  for name in python@python@ python3 "$PWD"/python/cpython-@python@*/bin/python3; do
    if "$name" -c 'import sys, ensurepip; sys.exit("%d.%d" % sys.version_info[:2] != "@python@")' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  return 1
}

# The image's distribution packages a few versions only.
if ! course_python >/dev/null && ! install python@python@-venv; then
  install python3-venv
  python3 -m venv installer
  installer/bin/pip install --quiet uv
  UV_PYTHON_INSTALL_DIR="$PWD/python" installer/bin/uv python install @python@
  chmod -R a+rX python
fi
if @java@ && ! javac --release 17 --version >/dev/null 2>&1; then
  install openjdk-17-jdk-headless || install default-jdk-headless
fi
"$(course_python)" -m venv venv
venv/bin/pip install --quiet -r requirements.txt
chmod -R a+rX graders venv
chmod -R go= course
