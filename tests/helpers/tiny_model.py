"""A sentence-embedding model of a few bytes: each word of one subject has that subject's vector."""

import json

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper


def write_model(folder, subjects, seed=0, scaled_by_batch=False):
    """Each of `subjects` is a list of words, of which those with one last letter mean just the same.

    `scaled_by_batch` lets texts sway each other, as quantising does.
    """
    words = ["[UNK]", "[CLS]", "[SEP]", *(word for subject in subjects for word in subject)]
    random = np.random.default_rng(seed)
    centres = np.repeat(random.normal(size=(len(subjects), 16)), list(map(len, subjects)), axis=0)
    shades = random.normal(size=(128, 16))[[ord(word[-1]) for word in words[3:]]]
    table = np.vstack([0.01 * random.normal(size=(3, 16)), centres + 0.3 * shades])
    nodes = [helper.make_node("Gather", ["table", "input_ids"], ["found"])]
    if scaled_by_batch:
        nodes.append(helper.make_node("ReduceMean", ["found"], ["mean"]))
        nodes.append(helper.make_node("Add", ["found", "mean"], ["shifted"]))
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info("input_ids", TensorProto.INT64, ["texts", "tokens"])],
        [helper.make_tensor_value_info(nodes[-1].output[0], TensorProto.FLOAT, ["texts", "tokens", 16])],
        [numpy_helper.from_array(table.astype(np.float32), "table")],
    )
    folder.mkdir(exist_ok=True)
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    onnx.save(model, folder / "model.onnx")
    tokeniser = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {"type": "WordLevel", "unk_token": "[UNK]", "vocab": {w: n for n, w in enumerate(words)}},
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokeniser), encoding="utf-8")
    return str(folder)
