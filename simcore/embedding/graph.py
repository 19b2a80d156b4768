"""The ONNX graph of a sentence model, which turns token ids into vectors."""

from pathlib import Path
from typing import Any

import numpy as np

from simcore.embedding.extra import require
from simcore.embedding.files import ModelFiles, damaged
from simcore.errors import SimcoreError

_TOKEN_OUTPUTS = ("last_hidden_state", "token_embeddings")
_KNOWN_INPUTS = {"input_ids", "attention_mask", "token_type_ids"}
_INPUT_TYPES = {"tensor(int32)": np.int32, "tensor(int64)": np.int64}
_ONLY_FATAL_MESSAGES = 4


class Graph:
    """Turns rows of token ids into pooled vectors. Each call uses one core; call it from several threads."""

    def __init__(self, files: ModelFiles) -> None:
        self._path = files.graph
        self._settings = files.settings
        self._session = _open_session(files.graph)
        self._input_types = {node.name: _INPUT_TYPES.get(node.type, np.int64) for node in self._session.get_inputs()}

        outputs = [node.name for node in self._session.get_outputs()]
        token_outputs = [name for name in _TOKEN_OUTPUTS if name in outputs]
        has_unknown_input = not _KNOWN_INPUTS.issuperset(self._input_types)
        if has_unknown_input or not token_outputs:
            raise SimcoreError(
                f"{files.graph} is not a text encoder: it turns {', '.join(self._input_types)} into "
                f"{', '.join(outputs)}. Choose a model exported for feature extraction."
            )
        self._output = token_outputs[0]

    def pool(self, ids: np.ndarray) -> np.ndarray:
        """One vector for each row. The rows are of one length, so there is no padding to mask."""
        token_vectors = self.token_states(ids)
        if self._settings.pooling == "cls":
            return token_vectors[:, 0]
        if self._settings.pooling == "max":
            return token_vectors.max(axis=1)
        return token_vectors.mean(axis=1, dtype=float)

    def token_states(self, ids: np.ndarray) -> np.ndarray:
        """An array of rows by tokens by dimensions."""
        values = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        inputs = {name: values[name].astype(kind) for name, kind in self._input_types.items()}
        try:
            (output,) = self._session.run([self._output], inputs)
            token_vectors = output[:, :, : self._settings.dimensions]
        except Exception as error:  # The library's errors have no common base.
            raise SimcoreError(
                f"{self._path} failed on a text of {ids.shape[1]} tokens ({error}). Check that its tokenizer "
                "and max_seq_length belong to it, or choose another model."
            ) from error
        if not np.isfinite(token_vectors).all():
            raise damaged(self._path, "its output is not finite")
        return token_vectors


def _open_session(path: Path) -> Any:
    runtime = require("onnxruntime")
    runtime.disable_telemetry_events()
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = _ONLY_FATAL_MESSAGES
    try:
        return runtime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    except Exception as error:  # The library's errors have no common base.
        raise damaged(path, error) from error
