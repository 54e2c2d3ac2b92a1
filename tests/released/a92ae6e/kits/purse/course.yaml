format: 1
lang: en
python: '3.11'
