name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -P -m pip install --quiet -r .croupier/requirements.txt
      - run: python -P -m graders check . --course .croupier/course @flags@ --format github
        env:
          PYTHONPATH: .croupier
