format_version: 1
name: openai
version: '2025-03-22'
extends: openai@2026-12-31

# Before the service took bounds and defaults, and raised its limits, in mid-2025.
keywords:
  source: guide
  cases:
    constraints:
      rejects: pattern format minLength maxLength minItems maxItems @bounds
      source: early-lengths early-items later-constraints
    default: {rejects: default, source: early-default}
  limits:
    properties: {of: properties, max: 100, source: early-size}
    depth: {of: depth, max: 5, source: early-size}
    enum-values: {of: enum-values, max: 500, source: early-enums}

sources:
  early-lengths:
    kind: report
    title: maxLength is refused
    url: https://github.com/jina-ai/node-DeepResearch/issues/79
    date: '2025-03-09'
  early-items:
    kind: report
    title: minItems is refused
    url: https://github.com/openai/openai-agents-python/issues/302
    date: '2025-03-22'
  later-constraints:
    kind: report
    title: patterns, formats and bounds are taken from now on
    url: https://github.com/pydantic/pydantic-ai/pull/2420
    date: '2025-08-04'
  early-default:
    kind: report
    title: default is refused
    url: https://github.com/567-labs/instructor/issues/961
    date: '2024-08-31'
  early-size:
    kind: report
    title: 100 properties and 5 levels (undated; day of reading)
    url: https://community.openai.com/t/measuring-maximum-depth-and-object-properties-in-structured-outputs/918388
    date: '2026-12-31'
  early-enums:
    kind: report
    title: more than 500 enum values are refused (undated; day of reading)
    url: https://community.openai.com/t/500-enums-limitation-in-structured-output/974416
    date: '2026-12-31'
