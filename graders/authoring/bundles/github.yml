name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "@python@"
      - run: python -P -m pip install --quiet -r .croupier/requirements.txt
      - run: python -P -m graders check . --course .croupier/course @flags@ --format github
        env:
          PYTHONPATH: .croupier
