"""Bundles the browser code whenever a wheel is built, so that none of it need be committed."""

import shutil
import subprocess

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BrowserCode(BuildHookInterface):
    def initialize(self, version, build_data):
        if not shutil.which("npm"):
            raise SystemExit("Building Centroid needs Node.js 26 or newer, with npm.")
        for command in (["ci", "--engine-strict", "--no-audit", "--no-fund"], ["run", "build"]):
            subprocess.run(["npm", *command, "--loglevel=error"], cwd=self.root, check=True)
