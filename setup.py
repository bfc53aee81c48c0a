"""Build phd_nb from the metadata in settings.ini."""

from configparser import ConfigParser
from pathlib import Path

from setuptools import find_packages, setup

settings = ConfigParser()
settings.read(Path(__file__).with_name("settings.ini"), encoding="utf-8")
package = settings["package"]

setup(
    version=package["version"],
    packages=[*find_packages(include=["phd_nb", "phd_nb.*"]), "phd_nb.data"],
    package_data={"phd_nb": package["data"].split()},
    install_requires=package["requirements"].split(),
    extras_require={name: lines.split() for name, lines in settings["extras"].items()},
    entry_points={"nbdev": ["phd_nb = phd_nb._modidx:d"]},
)
