grade:
  image: python:@python@
  variables:
    PYTHONPATH: .croupier
  script:
    - if find . -name '*.java' -not -path './.croupier/*' | grep -q .; then apt-get update -qq && apt-get install -y -qq default-jdk-headless; fi
    - python -P -m pip install --quiet -r .croupier/requirements.txt
    - python -P -m graders check . --course .croupier/course @flags@ --verbose || true
    - python -P -m graders check . --course .croupier/course @flags@ --format junit --output report.xml
  artifacts:
    when: always
    reports:
      junit: report.xml
