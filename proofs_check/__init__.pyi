from .display.table import Results as Results
from .sources.registry import verify as verify
