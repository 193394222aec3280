"""`python -m askagain`."""

import sys

from askagain.cli import main

sys.exit(main())
