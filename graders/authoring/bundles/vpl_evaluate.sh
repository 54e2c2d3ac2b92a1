#!/bin/bash
# Croupier for Moodle VPL. This first stage unpacks the grader, since VPL then deletes its
# execution files, and writes vpl_execution, which grades.
. common_script.sh

python=
for name in python@python@ python3 python; do
  if "$name" -I -c 'import sys; sys.exit("%d.%d" % sys.version_info[:2] != "@python@")' 2>/dev/null; then
    python=$(command -v "$name")
    break
  fi
done
if [ -z "$python" ]; then
  echo "This server has no Python @python@. Teacher: set python: in course.yaml to its version, and export again."
  echo "Ce serveur n'a pas Python @python@. Enseignant : indiquez sa version sous python: dans course.yaml, puis refaites l'export."
  python3 --version
  exit 1
fi

home=$(mktemp -d "$PWD/.croupier.XXXXXX") || exit 1
mkdir "$home/submission"
while IFS= read -r name; do
  [ ! -f "$name" ] || cp --parents -- "$name" "$home/submission"
done <<<"$VPL_SUBFILES"
base64 -d >"$home/course.zip" <<'COURSE'
@course@
COURSE
"$python" -I -m zipfile -e "$home/course.zip" "$home/course" || exit 1
"$python" -I -m zipfile -e croupier.bin "$home/tools" || exit 1
rm "$home/course.zip"

# Outside a sandbox, a program could read the expected answers.
isolated='import sys; from graders.running.sandbox import choose; sys.exit(choose("auto") == "none")'
if [ "@sandbox@" != none ] && ! PYTHONPATH="$home/tools" "$python" -s -P -c "$isolated"; then
  echo "This server has neither Landlock nor bubblewrap, so a program could read the answers. Teacher: ask for Linux 5.13 or later, or accept that and export again with --sandbox none."
  echo "Ce serveur n'a ni Landlock ni bubblewrap : un programme pourrait lire les réponses. Enseignant : demandez Linux 5.13 ou plus, ou acceptez ce risque et refaites l'export avec --sandbox none."
  exit 1
fi

{
  echo '#!/bin/bash'
  cat vpl_environment.sh
  echo
  printf 'cd %q && python=%q\n' "$home" "$python"
  cat <<'RUN'
export PYTHONPATH="$PWD/tools" CROUPIER_CACHE="$PWD/cache" LANGUAGE="$VPL_LANG"
exec "$python" -s -P -m graders check submission --course course @flags@ --format vpl </dev/null
RUN
} >vpl_execution
chmod +x vpl_execution
