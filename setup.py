"""Finds the packages."""

from setuptools import find_packages, setup

setup(packages=[*find_packages("server"), "irls.grammar"], package_dir={"": "server", "irls.grammar": "grammar"})
