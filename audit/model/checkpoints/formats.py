"""What to tell someone whose model is saved in a form that transformers does not run."""

from collections.abc import Collection

from audit.errors import ModelError

WRAP_IT = 'wrap it in a callable: see "Exports and services" in the manual'
_EXPORTS = {".gguf": "GGUF", ".onnx": "ONNX"}
_SETFIT = ("config_setfit.json", "model_head.pkl")


def refuse_export(name: str, files: Collection[str]) -> None:
    """For a model that has nothing else to load."""
    for ending, export in _EXPORTS.items():
        if any(file.lower().endswith(ending) for file in files):
            raise ModelError(
                f'"{name}" is in the {export} format, which is not loaded. Audit the checkpoint that it was made '
                f"from. To audit the export itself, {WRAP_IT}."
            )


def refuse_setfit(name: str, files: Collection[str]) -> None:
    """Its config is that of its encoder, and says nothing of the head."""
    if any(file in files for file in _SETFIT):
        raise ModelError(
            f'"{name}" is a SetFit classifier, whose head transformers cannot load. Load it with setfit, and for the '
            f'task "text-classification", {WRAP_IT}.'
        )
