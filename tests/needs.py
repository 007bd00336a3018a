"""Tests that need a browser, a server or a model skip without it, except in CI."""

import os

import pytest


def unavailable(reason):
    if os.environ.get("CI"):
        pytest.fail(f"CI must not skip: {reason}")
    pytest.skip(reason)
