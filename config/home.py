"""The folder that holds an installation's data and its secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path


def data_folder(subfolder: str) -> Path:
    folder = Path(os.environ.get("POINTPROOF_HOME") or user_data_path("pointproof")).expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / subfolder).mkdir(mode=0o700, exist_ok=True)
    return folder / subfolder


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linking a finished file means that processes starting together all read the same, whole key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(64))
            draft.flush()
            os.link(draft.name, path)
    return path.read_text().strip()
