"""Small tools that every other package may use. They know nothing of agents, rules or the inbox."""
