# yaml-language-server: $schema=../../schemas/transcripts.json
- id: rising
  text: |
    Premier nombre : «9»
    Second nombre : «12»
    Le plus grand est 12

- id: falling
  text: |
    Premier nombre : «-1»
    Second nombre : «-5»
    Le plus grand est -1
