"""The kinds of model, and which one a checkpoint is."""

from audit.errors import ModelError
from audit.model import causal, classifier, masked, search, seq2seq, tagger
from audit.model.backend import SERVED, Abilities
from audit.model.checkpoints.checkpoint import describe
from audit.model.checkpoints.description import Description
from audit.model.kind import Kind
from audit.model.load_options import ModelOptions
from audit.record.results import KindName

# The first to recognise a model has it.
KINDS: dict[KindName, Kind] = {
    kind.name: kind
    for kind in (search.EMBEDDER, search.RERANKER, masked.KIND, causal.KIND, classifier.KIND, tagger.KIND, seq2seq.KIND)
}


def recognised(description: Description) -> Kind | None:
    return next((kind for kind in KINDS.values() if kind.recognises(description)), None)


def of_checkpoint(description: Description) -> Kind:
    """Masked LMs are saved under many class names, such as BertForPreTraining, so any other is tried as one."""
    return recognised(description) or masked.KIND


def of_network(description: Description, wanted: Kind | None = None) -> Kind:
    """A model in memory is what its class says. With `wanted`, one of another kind is refused."""
    found = recognised(description)
    if found is None or wanted not in (None, found):
        allowed = [wanted] if wanted else sorted(KINDS.values(), key=lambda kind: isinstance(kind, search.SearchKind))
        raise ModelError(
            f"{description.classes[0]} is not a {' or '.join(one.noun for one in allowed)}. "
            f"Load it with {' or '.join(one.model_class for one in allowed)}."
        )
    return found


def abilities_of(name: str, options: ModelOptions) -> Abilities | None:
    """Quick enough for collection: no weights are hashed or downloaded. None if the config cannot be had."""
    if options.endpoint:
        return SERVED
    try:
        description = describe(name, options)
    except ModelError:
        return None
    return of_checkpoint(description).abilities(description)


def usual_abilities(kind: KindName, has_chat_template: bool = False) -> Abilities:
    """For when only a model's kind is known."""
    return KINDS[kind].abilities(Description({}, (), has_chat_template=has_chat_template)) if kind in KINDS else SERVED
