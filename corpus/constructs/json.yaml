# What changes when the text is a JSON string.
# After a change, run `tests/conformance/run record`.
regexes:
  # Quotes, backslashes and slashes.
  - pattern: '^"$'
  - pattern: '^a"b$'
  - pattern: '^\"$'
  - pattern: '^\x22$'
  - pattern: '^\u0022$'
  - pattern: '^["]$'
  - pattern: '^[^"]$'
  - pattern: '^[^,"]+$'
  - pattern: '^"[a-z]*"$'
  - pattern: '^\\$'
  - pattern: '^\x5c$'
  - pattern: '^[\\]$'
  - pattern: '^[^\\]$'
  - pattern: '^[^"\\]*$'
  - pattern: '^\\n$'
  - pattern: '^\\"$'
  - pattern: '^\\u0041$'
  - pattern: '^a\\.$'
  - pattern: '^/$'
  - pattern: '^a\/b$'
  - pattern: '^[^/]+$'
  - pattern: '^[!-~]$'

  # Control characters, escaped and raw.
  - pattern: '^\n$'
  - pattern: '^a\tb$'
  - pattern: '^\r\n$'
  - pattern: '^\f$'
  - pattern: '^\x08$'
  - pattern: '^\x1f$'
  - pattern: '^\x7f$'
  - pattern: '^[\x00-\x1f]$'
  - pattern: '^[^\x00-\x1f]$'
  - pattern: '^[^\n]+$'
  - pattern: '^\u2028$'
  - pattern: "a\nb"
  - pattern: "^a\tb$"
  - pattern: "[\n]"
  - pattern: "a\\\nb"
  - pattern: "\u0000a"
  - pattern: "a\u0000b"
  - pattern: "^\u007f$"
  - pattern: '^a b$'

  # Sets that hold some of them.
  - pattern: '.'
  - pattern: '.*'
  - pattern: '^.*$'
  - pattern: '^.+$'
  - pattern: 'a.b'
  - pattern: '^.{2}$'
  - pattern: '^.{6}$'
  - pattern: '^.*\d$'
  - pattern: '^\s$'
  - pattern: '^\S+$'
  - pattern: '^\W$'
  - pattern: '^\D$'
  - pattern: '^[^a]$'
  - pattern: '^[\s\S]{1,2}$'
  - pattern: '^\w+$'
  - pattern: '^\d+$'

  # Several at once, where a backend may change its reader.
  - pattern: '^(?:a|.)$'
  - pattern: '^.+?$'
  - pattern: '^.\b$'
  - pattern: '^(?=a).+$'
  - pattern: '^(?<x>.)$'
  - pattern: '^.\x41B$'
  - pattern: '^.\q$'
  - pattern: '^[^é].$'
  - pattern: '^é.$'
  - pattern: '^.{2}{2}$'
  - pattern: '^.a{,2}$'
  - pattern: '.|"'

  # Everyday shapes.
  - pattern: '^ORD-\d{6}$'
  - pattern: '^[a-z0-9]+(-[a-z0-9]+)*$'
  - pattern: '^\d{4}-\d{2}-\d{2}$'
  - pattern: '^[^@\s]+@[^@\s]+$'
  - pattern: '^-?\d+(\.\d+)?$'
  - pattern: '^#?([0-9a-f]{3}|[0-9a-f]{6})$'
  - pattern: '^https?://'
  - pattern: '\.(png|jpe?g)$'
  - pattern: 'small|large'
