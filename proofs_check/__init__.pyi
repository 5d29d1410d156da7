from .display.table import Results as Results
from .report.document import report_text as report_text
from .sources.registry import verify as verify
