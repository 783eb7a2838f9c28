"""Builds the gametable command into a wheel that is made from a clone, if Go is installed."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildCommand(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.folder = tempfile.TemporaryDirectory()
        checkout = Path(self.root).parent.parent
        if shutil.which("go") is None or not (checkout / "go.mod").exists():
            self.app.display_warning("Without Go and a clone, the library will use the gametable on your PATH.")
            return
        binary = Path(self.folder.name, "gametable.exe" if sys.platform == "win32" else "gametable")
        subprocess.run(["go", "build", "-o", binary, "./cmd/gametable"], cwd=checkout, check=True)
        build_data["shared_scripts"] = {str(binary): binary.name}
        build_data["pure_python"] = False
        build_data["infer_tag"] = True

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.folder.cleanup()
