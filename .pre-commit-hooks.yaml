- id: rxcompat
  name: rxcompat
  description: Check what regexes mean on structured-output backends. Builds rxcompat on first use.
  entry: rxcompat check --force-exclude
  language: python
  files: &readable '(?i)\.(py[iw]?|ipynb|json|jsonc|jsonl|ndjson|ya?ml|[cm]?[jt]s|[jt]sx|vue|svelte|lark|[eg]bnf)$'
  require_serial: true

- id: rxcompat-fix
  name: rxcompat fix
  description: Apply the fixes that preserve what a regex allows. Builds rxcompat on first use.
  entry: rxcompat fix --force-exclude
  language: python
  files: *readable
  require_serial: true

- id: rxcompat-system
  name: rxcompat
  description: The same check, with the rxcompat that is on the path.
  entry: rxcompat check --force-exclude
  language: system
  files: *readable
  require_serial: true
