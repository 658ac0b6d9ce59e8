"""A virtual tabletop for Rolemaster and RuneQuest inside JupyterLab."""

from rmwidgets._core.errors import RulesError

__all__ = ["RulesError"]
