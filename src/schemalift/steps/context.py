"""What is derived from the schema alone."""

import json

from schemalift import files
from schemalift.checks.extraction import Checker
from schemalift.checks.ontology import Ontology, load_ontology
from schemalift.once import once
from schemalift.record import Data
from schemalift.schema.export import json_schema, response_schema
from schemalift.steps.failures import explained
from schemalift.study import paths
from schemalift.study.stamps import stamps_of
from schemalift.study.study import Study


@explained
def write_context(study: Study, level: str) -> None:
    files.write_text(study.paths.of(paths.CONTEXT, level=level), study.contexts[level])


@once
def json_schema_of(study: Study) -> dict[str, Data]:
    stamps, path = stamps_of(study), study.paths.of(paths.JSON_SCHEMA)
    if stamps.is_fresh(path, stamps.schema()):
        return dict(json.loads(path.read_bytes()))
    return json_schema(study.schema_location, study.config.root_class)


@once
def response_schema_of(study: Study) -> dict[str, Data]:
    return response_schema(json_schema_of(study))


@once
def ontology_of(study: Study) -> Ontology | None:
    ontologies = [study.folder / name for name in study.config.ontology]
    return load_ontology(ontologies) if ontologies else None


@once
def checker_of(study: Study) -> Checker:
    return Checker(study.schema_model, json_schema_of(study), ontology_of(study))
