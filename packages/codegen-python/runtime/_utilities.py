"""The helpers that generated and hand-written modules call."""

import sys

from ._corbel.calls import *
from ._corbel.environment import *
from ._corbel.modules import *
from ._corbel.output_types import *
from ._corbel.plugin import *
from ._corbel.resources import *
from ._corbel.translation import *
from ._corbel.values import *

if sys.version_info >= (3, 11):
    from typing import NotRequired as NotRequired, TypedDict as TypedDict
else:
    from typing_extensions import NotRequired as NotRequired, TypedDict as TypedDict
