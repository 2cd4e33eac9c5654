"""Rigs for the agents that use command hooks: the real program in a scratch home, with a scripted model."""
