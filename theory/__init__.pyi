from .errors import InputError as InputError
from .errors import ParzenError as ParzenError
