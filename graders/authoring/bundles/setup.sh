#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

install() {
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

# The image's default Python may be older than 3.11.
recent_python() {
  for name in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$name" -c 'import sys, ensurepip; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  return 1
}

recent_python >/dev/null || install python3.11-venv || install python3-venv
if @java@ && ! javac --release 17 --version >/dev/null 2>&1; then
  install openjdk-17-jdk-headless || install default-jdk-headless
fi
"$(recent_python)" -m venv venv
venv/bin/pip install --quiet -r requirements.txt
chmod -R a+rX graders venv
chmod -R go= course
