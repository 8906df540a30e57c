# A JSON Schema may be written in YAML.
title: Account
type: object
properties:
  username:
    type: string
    pattern: '^(?!admin$)[a-z][a-z0-9_]{2,15}$'
  locale:
    type: string
    pattern: '^[a-z]{2}(-[A-Z]{2})?$'
  settings:
    type: object
    patternProperties:
      '^[a-z_]+$': {type: boolean}
    additionalProperties: false
required: [username]
