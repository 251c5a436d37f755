- id: patamat-check
  name: patamat check
  description: Read, check and play the rules files that have changed.
  entry: patamat check
  language: python
  files: (?i)\.rules$
  # One run for all files: it uses every core itself, and reports a shared fault once.
  require_serial: true
