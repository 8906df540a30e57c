"""Runs one vendor's Python helper on a list of schemas. No client is made, and nothing is sent."""

import importlib
import json
import sys
import types
import warnings
from collections.abc import Callable
from typing import Any


def helper_of(vendor: str) -> Callable[[Any], Any]:
    if vendor == "openai":
        strict = importlib.import_module("openai.lib._pydantic")
        # What to_strict_json_schema does once it has the schema of its model.
        return lambda schema: strict._ensure_strict_json_schema(schema, path=(), root=schema)
    if vendor == "anthropic":
        anthropic = importlib.import_module("anthropic")
        return lambda schema: anthropic.transform_schema(schema)
    transformers = importlib.import_module("google.genai._transformers")
    developer_api = types.SimpleNamespace(vertexai=False)

    def convert(schema: Any) -> Any:
        made = transformers.t_schema(developer_api, schema)
        return made.model_dump(mode="json", by_alias=True, exclude_none=True) if made else {}

    return convert


def main() -> None:
    warnings.simplefilter("ignore")
    helper = helper_of(sys.argv[1])
    answers = []
    for schema in json.load(sys.stdin):
        try:
            answers.append({"sent": json.loads(json.dumps(helper(schema)))})
        except Exception as error:
            answers.append({"error": f"{type(error).__name__}: {error}"[:300]})
    json.dump(answers, sys.stdout)


if __name__ == "__main__":
    main()
