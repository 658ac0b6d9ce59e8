"""A virtual tabletop for Rolemaster and RuneQuest inside JupyterLab."""

from rmwidgets._core.errors import RulesError
from rmwidgets._tables.tables import Tables

__all__ = ["RulesError", "Tables"]
