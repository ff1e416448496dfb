"""A trained system as one file: NumPy's .npz, with a JSON header among its arrays. Nothing in it is executed."""

import io
import zipfile
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel, Field

from summarizer.errors import InputError
from summarizer.systems import SYSTEMS
from summarizer.systems.base import TrainableSystem

FORMAT = 1
HEADER = "sumlab-header"
LARGEST_UNPACKED = 1_000_000_000


class Header(BaseModel):
    format: int = FORMAT
    system: str
    parameters: dict[str, Any]
    seed: int = Field(ge=0)
    name: str = Field(max_length=1000)
    learned_from: str = Field(max_length=10_000)


class Model(NamedTuple):
    header: Header
    system: TrainableSystem


def pack_model(model: Model) -> bytes:
    header = np.frombuffer(model.header.model_dump_json().encode(), np.uint8)
    packed = io.BytesIO()
    np.savez_compressed(packed, allow_pickle=False, **{HEADER: header}, **model.system.save())
    return packed.getvalue()


def unpack_model(content: bytes) -> Model:
    try:
        arrays = _arrays(content)
        header = Header.model_validate_json(arrays.pop(HEADER).tobytes())
        if header.format > FORMAT:
            raise InputError("This model was saved by a later Sumlab. Upgrade to use it.")
        declared = SYSTEMS.named(header.system)
        if not issubclass(declared, TrainableSystem):
            raise InputError(f"This file claims to hold a model of {header.system}, which does not learn.")
        system = declared(declared.parameter_model.model_validate(header.parameters), header.seed)
        system.load(arrays)
    except InputError:
        raise
    except Exception as error:  # anyone's bytes can fail in any of the ways that zip, NumPy and a system can
        raise InputError("This is not a Sumlab model file, or it is damaged.") from error
    return Model(header, system)


def _arrays(content: bytes) -> dict[str, Any]:
    members = zipfile.ZipFile(io.BytesIO(content)).infolist()
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise zipfile.BadZipFile("other methods can expand without bound")
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise InputError(f"This model unpacks to more than the limit of {LARGEST_UNPACKED // 10**6:,} MB.")
    return dict(np.load(io.BytesIO(content), allow_pickle=False))
