# Save as .github/workflows/verify.yml in your course's repository.
# The variable CROUPIER_URL is the address of your copy of Croupier.
name: Verify
on: [push, pull_request]
permissions:
  contents: read
jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install "git+$CROUPIER_URL"
        env:
          CROUPIER_URL: ${{ vars.CROUPIER_URL }}
      - run: grade verify --course . --mutants
