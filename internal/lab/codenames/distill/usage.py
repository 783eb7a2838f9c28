"""Place words so that those which bring each other to mind are near.

`lab lexicon` runs this, with the name of a file in which to keep the encoder's
work. Standard input is a line of JSON, {words, pairs, dimensions}, and then
spaCy's vector of each word. Standard output is each word's place. Vectors are
rows of little-endian float32, and zeros stand for none.
"""

import json
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]

ENCODER = "sentence-transformers/all-mpnet-base-v2"
# Beside the words of the pairs, only the commonest are encoded: the encoder knows little of the rest.
ENCODED_WORDS = 20_000
WHITENED_DIMENSIONS = 500


def unit(rows: Matrix) -> Matrix:
    lengths: Matrix = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.maximum(lengths, np.float32(1e-9))


def encode(words: list[str], cache: Path) -> Matrix:
    known: dict[str, Matrix] = {}
    if cache.exists():
        with np.load(cache) as saved:
            known = dict(zip(saved["words"], saved["vectors"], strict=True))
    if missing := [word for word in words if word not in known]:
        from sentence_transformers import SentenceTransformer  # slow to import

        model = SentenceTransformer(ENCODER, model_kwargs={"dtype": "bfloat16"})
        known.update(zip(missing, model.encode(missing, batch_size=256), strict=True))
        np.savez(cache, words=list(known), vectors=np.stack(list(known.values())))
    return unit(np.stack([known[word] for word in words]))


def leading_axes(symmetric: Matrix, count: int) -> tuple[Matrix, Matrix]:
    """Return the greatest eigenvalues, and their eigenvectors as columns."""
    values, vectors = np.linalg.eigh(symmetric)
    return values[::-1][:count].astype(np.float32), vectors[:, ::-1][:, :count].astype(np.float32)


def associative_places(sources: Matrix, pairs: NDArray[np.intp], dimensions: int) -> Matrix:
    """Canonical correlation analysis: keep the directions in which the words of a pair agree most."""
    centred = sources - sources[np.unique(pairs)].mean(axis=0)
    variances, axes = leading_axes(centred.T @ centred / len(centred), WHITENED_DIMENSIONS)
    white = centred @ (axes / np.sqrt(variances))
    agreement, axes = leading_axes(white[pairs[:, 0]].T @ white[pairs[:, 1]] / len(pairs), dimensions)
    # A rotation evens out the spreads, so that four bits suit every dimension.
    rotation = np.linalg.qr(np.random.default_rng(0).standard_normal((dimensions, dimensions))).Q
    return white @ (axes * np.sqrt(agreement) @ rotation).astype(np.float32)


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    words: list[str] = request["words"]
    pairs = np.array(request["pairs"])
    spacy = np.frombuffer(sys.stdin.buffer.read(), "<f4").reshape(len(words), -1)

    encoded = np.union1d(np.arange(min(ENCODED_WORDS, len(words))), pairs)
    sources = np.hstack([spacy[encoded], encode([words[i] for i in encoded], Path(sys.argv[1]))])
    known = associative_places(sources, np.searchsorted(encoded, pairs), request["dimensions"])

    # Every other word's place is predicted from spaCy's vector, by least squares.
    centred = spacy - spacy[encoded].mean(axis=0)
    basis = centred[encoded]
    places = centred @ np.linalg.solve(basis.T @ basis, basis.T @ known)
    places[~spacy.any(axis=1)] = 0
    places[encoded] = known
    sys.stdout.buffer.write(unit(places).astype("<f4").tobytes())


if __name__ == "__main__":
    main()
