- id: example
  text: |
    How many? «2»
    To pay: 6
