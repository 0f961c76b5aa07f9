#!/bin/sh
# Installs the programs that the tests run, where they are missing.
set -eu

have() { command -v "$1" >/dev/null; }

missing=""
have chromium || have chromium-browser || missing="$missing chromium"
have npm || missing="$missing npm"
have shellcheck || missing="$missing shellcheck"
have systemd-analyze || missing="$missing systemd"
[ -n "$missing" ] || exit 0

if have apt-get && [ "$(id -u)" = 0 ]; then
    apt-get update -qq
    # shellcheck disable=SC2086 # One word for each package.
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing \
        fonts-dejavu-core >/dev/null
    exit
fi

case "$missing" in
*npm*) echo "Linting the pages' scripts needs Node.js and npm." ;;
esac
case "$missing" in
*shellcheck* | *systemd*) echo "The installer's tests need shellcheck and systemd-analyze." ;;
esac
