"""The games: rules, horde, odds and saved games."""

import sys

from companion.old_paths import OldPaths

sys.meta_path.append(OldPaths())
