"""The Rolemaster Standard System: its round, and everything that is done in one."""
