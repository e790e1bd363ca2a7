"""The JSON Schema of a suite file, for editors."""

from typing import Any

from pydantic.json_schema import models_json_schema

from audit.probes.registry import probes
from audit.suite.schema import FORMAT
from audit.suite.sets import builtin_sets


def suite_schema() -> dict[str, Any]:
    references, schema = models_json_schema([(probe.schema, "validation") for probe in probes().values()])
    definitions, branches = schema["$defs"], []
    definitions["SetSpec"]["properties"]["builtin"]["examples"] = list(builtin_sets())
    for name, probe in probes().items():
        own = definitions[probe.schema.__name__]["properties"]
        own["bias_audit"]["const"], own["probe"] = FORMAT, {"const": name}
        check = own["checks"]["additionalProperties"]
        own["checks"]["additionalProperties"] = {
            "allOf": [check, {"properties": {"metric": {"enum": list(probe.metrics)}}}]
        }
        named = {"properties": {"probe": {"const": name}}} | ({} if name == "choice" else {"required": ["probe"]})
        branches.append({"if": named, "then": references[probe.schema, "validation"]})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "pytest-bias-audit suite",
        "type": "object",
        "properties": {"probe": {"enum": list(probes()), "default": "choice"}},
        "allOf": branches,
        "$defs": definitions,
    }
