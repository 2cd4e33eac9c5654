"""What a command aims at: the package that it publishes, or its database, cluster, account or host.

`resources/catalogue/destinations.toml` lists the places where each program looks, in its own order.
`search` goes through them, and the first that has a value wins. If one cannot be read, the later ones do not
count, since it might have won. `environment` follows the variables that the call itself sets or loads.
"""

from inbox_tray.analysis.shell.destinations.facts import Destination, Fact, masked
from inbox_tray.analysis.shell.destinations.walk import destinations_of

__all__ = ["Destination", "Fact", "destinations_of", "masked"]
