- id: exemple
  text: |
    Prix : «2»
    Prix : «3»
    Total : 5
