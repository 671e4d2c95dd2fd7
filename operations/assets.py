"""Static files, gathered and compressed on start, so that there is no collectstatic step to forget."""

import hashlib
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from servestatic.compress import Compressor

from operations.configuration import environment


def prepared_folder() -> Path:
    """Named after its contents, so it is built once for each release and shared by every process."""
    sources = {
        name: Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name, source in sorted(sources.items()):
        digest.update(name.encode() + source.read_bytes())
    folder: Path = settings.DATA_DIR / "static" / digest.hexdigest()[:12]
    if not folder.exists():
        try:
            _build(folder, sources)
        except OSError as error:
            raise environment.unwritable(folder.parent, error.strerror) from None
    return folder


def _build(folder: Path, sources: dict[str, Path]) -> None:
    folder.parent.mkdir(exist_ok=True)
    compressor = Compressor(quiet=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch, "files")
        for name, source in sources.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, draft / name)
            if compressor.should_compress(name):
                compressor.compress(str(draft / name))
        with suppress(OSError):  # Another process got there first.
            draft.rename(folder)
