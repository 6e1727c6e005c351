- id: pac-check
  name: pac check
  description: Check each step of lecture notes and homework on PAC learning.
  entry: pac check --format editor
  language: python
  files: (?i)\.(tex|latex|ltx|md|markdown|rmd|qmd|txt|ipynb)$
  require_serial: true  # one run already uses every core
