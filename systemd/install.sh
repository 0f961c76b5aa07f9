#!/bin/bash
# Installs, upgrades or removes Shambler on 64-bit Raspberry Pi OS. Safe to run again.
set -euo pipefail
umask 022

HERE=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# The tests install into a scratch folder.
ROOT=${SHAMBLER_ROOT:-}
APP=$ROOT/opt/shambler
SETTINGS=$ROOT/etc/shambler/settings.toml
GAMES=$ROOT/var/lib/shambler
# The games, the settings and the units as they were, for as long as an upgrade may still be taken back.
BEFORE=$GAMES.before-upgrade
COMMAND=$ROOT/usr/local/bin/shambler
UNIT_FOLDER=$ROOT/etc/systemd/system
BOOT_CONFIG=$ROOT/boot/firmware/config.txt
WIFI_CONFIG=$ROOT/etc/NetworkManager/conf.d/shambler.conf
FAST_BUS='dtparam=i2c_arm_baudrate=400000'
RULES=$ROOT/etc/polkit-1/rules.d/50-shambler.rules
ENABLED=(shambler.service shambler-poweroff.path)
UNITS=("${ENABLED[@]}" shambler-poweroff.service)

usage() {
    cat <<'END'
Usage: sudo systemd/install.sh [--hotspot | --uninstall]

Installs Shambler from this checkout, or upgrades it. Games and settings are kept.

  --hotspot    Turn the box's own Wi-Fi back on, if its settings have it off.
  --uninstall  Remove Shambler. Games and settings are kept.
END
}

fail() {
    echo "install.sh: $*" >&2
    exit 1
}

check_system() {
    local release
    release=$(sed -n 's/^VERSION_CODENAME=//p' "$ROOT/etc/os-release")
    [[ $release == bookworm || $release == trixie ]] ||
        fail "this system is '$release'. Flash Raspberry Pi OS Bookworm or Trixie."
    [[ $(dpkg --print-architecture) == arm64 ]] ||
        fail "this system is not 64-bit Arm. Flash the 64-bit Raspberry Pi OS."
    [[ -f $BOOT_CONFIG ]] ||
        fail "there is no $BOOT_CONFIG. For a laptop, see README.md."
}

install_packages() {
    # A Pi that has just booted is often still busy with apt.
    local apt=(apt-get -o DPkg::Lock::Timeout=300)
    "${apt[@]}" update
    DEBIAN_FRONTEND=noninteractive "${apt[@]}" install --yes --no-install-recommends \
        python3-picamera2 python3-lgpio python3-venv network-manager dnsmasq-base polkitd
}

# Builds beside the copy in use, so that a failed upgrade leaves that one running.
build() {
    local numpy
    rm -rf "$fresh"
    mkdir -p "$APP"
    python3 -m venv --system-site-packages "$fresh"
    # picamera2 is compiled against apt's numpy, and fails to import under any other.
    numpy=$("$fresh/bin/python" -I -c 'import numpy; print(numpy.__version__)')
    echo "numpy==$numpy" >"$fresh/constraints.txt"
    "$fresh/bin/python" -I -m pip install --no-cache-dir --prefer-binary \
        --constraint "$fresh/constraints.txt" "$HERE/.." ||
        fail "pip failed, and nothing has changed. Check the network and run this again."
    "$fresh/bin/python" -I -c 'import cv2, picamera2, firmware.cli' ||
        fail "the new copy does not load, and nothing has changed. Try: sudo apt full-upgrade"
}

check_settings() {
    [[ -e $SETTINGS ]] || install -D -m 640 "$HERE/settings.toml" "$SETTINGS"
    "$fresh/bin/python" -I -m firmware.installing check "$SETTINGS" ||
        fail "mend the settings, and run this again."
}

# Only root and the service may read them, as they may hold the hotspot's password.
update_settings() {
    "$fresh/bin/python" -I -m firmware.installing update "$SETTINGS" "$hotspot"
    chgrp shambler "$SETTINGS"
    chmod 640 "$SETTINGS"
}

sets_bus_speed() {
    grep -Eq '^dtparam=.*i2c(_arm)?_baudrate=' "$BOOT_CONFIG"
}

prepare_system() {
    local group
    for group in video gpio i2c; do
        groupadd --system --force "$group"
    done
    getent passwd shambler >/dev/null ||
        useradd --system --user-group --home-dir /var/lib/shambler --no-create-home \
            --shell /usr/sbin/nologin shambler

    sets_bus_speed || reboot=true
    # raspi-config rewrites every line that turns the bus on, so the speed has a line of its own.
    raspi-config nonint do_i2c 0
    sets_bus_speed || printf '\n[all]\n%s\n' "$FAST_BUS" >>"$BOOT_CONFIG"

    # Power saving adds up to seconds to every tap on a phone.
    mkdir -p "$(dirname "$WIFI_CONFIG")"
    printf '[connection]\nwifi.powersave=2\n' >"$WIFI_CONFIG"
    install -D -m 644 "$HERE/50-shambler.rules" "$RULES"
}

has_room_to_rewrite_the_games() {
    local free used
    free=$(df --output=avail -k "$GAMES" | sed 1d)
    read -r used _ < <(du -sk "$GAMES")
    ((free > used))
}

# The new copy may rewrite the games in a format that the old one cannot open.
keep_the_old() {
    rm -rf "$BEFORE"
    mkdir -p "$BEFORE/units"
    cp -a "$SETTINGS" "$BEFORE/settings.toml"
    cp -a "$UNIT_FOLDER"/shambler* "$BEFORE/units"
    systemctl stop shambler.service
    if ! { cp -a "$GAMES" "$BEFORE/games" && has_room_to_rewrite_the_games; }; then
        rm -rf "$BEFORE"
        systemctl start --no-block shambler.service
        fail "there is no room to upgrade the games, so the old copy stays in use. Free some space."
    fi
    sync
}

take_back() {
    systemctl stop shambler.service
    mv "$GAMES" "$BEFORE/rewritten"
    mv "$BEFORE/games" "$GAMES"
    cp -a "$BEFORE/units"/* "$UNIT_FOLDER"
    cp -a "$BEFORE/settings.toml" "$SETTINGS"
    ln -sfn "$(basename "$stale")" "$APP/current"
    sync
    rm -rf "$BEFORE" "$fresh"
    systemctl daemon-reload
    systemctl start --no-block shambler.service
    echo "The copy from before this upgrade is back in use, with its games as they were." >&2
}

switch_over() {
    local unit upgrading=false
    if [[ -d $stale && -d $GAMES ]]; then
        upgrading=true
        keep_the_old
    fi
    update_settings
    for unit in "${UNITS[@]}"; do
        install -D -m 644 "$HERE/$unit" "$UNIT_FOLDER/$unit"
    done
    # A pulled plug must not leave the link naming files that never reached the card.
    sync
    ln -sfn "$(basename "$fresh")" "$APP/current"
    mkdir -p "$(dirname "$COMMAND")"
    ln -sfn "$APP/current/bin/shambler" "$COMMAND"
    systemctl daemon-reload
    systemctl enable "${ENABLED[@]}"
    if ! systemctl restart shambler-poweroff.path shambler.service; then
        if $upgrading; then
            take_back
        fi
        fail "Shambler did not start. See why with: journalctl -u shambler"
    fi
    remove_old_hotspot_unit
    sync
    rm -rf "$stale" "$BEFORE"
}

# An earlier release installed it. The service opens the hotspot itself.
remove_old_hotspot_unit() {
    [[ -e $UNIT_FOLDER/shambler-hotspot.service ]] || return 0
    systemctl disable --now shambler-hotspot.service
    rm "$UNIT_FOLDER/shambler-hotspot.service"
    systemctl daemon-reload
}

uninstall() {
    local unit
    remove_old_hotspot_unit
    for unit in "${ENABLED[@]}"; do
        [[ ! -e $UNIT_FOLDER/$unit ]] || systemctl disable --now "$unit"
    done
    for unit in "${UNITS[@]}"; do
        rm -f "$UNIT_FOLDER/$unit"
    done
    systemctl daemon-reload
    nmcli connection delete shambler-hotspot >/dev/null 2>&1 || true
    rm -rf "$APP" "$COMMAND" "$WIFI_CONFIG" "$RULES"
    echo "Shambler is removed. Its user, its games ($GAMES) and its settings ($SETTINGS) are kept."
}

hotspot=false
remove=false
reboot=false
for option in "$@"; do
    case $option in
    --hotspot) hotspot=true ;;
    --uninstall) remove=true ;;
    -h | --help) usage && exit ;;
    *) usage >&2 && fail "there is no option $option." ;;
    esac
done
[[ $(id -u) == 0 ]] || fail "this needs root. Run: sudo $0 $*"

if $remove; then
    uninstall
    exit
fi

fresh=$APP/a stale=$APP/b
if [[ $(readlink "$APP/current") == a ]]; then
    fresh=$APP/b stale=$APP/a
fi
check_system
install_packages
build
check_settings
prepare_system
switch_over

echo "Shambler is running, and starts whenever the Pi does."
"$fresh/bin/python" -I -m firmware.installing welcome "$SETTINGS" "$GAMES"
echo "Settings: $SETTINGS. To check the parts: sudo shambler doctor"
if [[ -z $(raspi-config nonint get_wifi_country) ]]; then
    echo "The Wi-Fi needs its country. Set it under Localisation in: sudo raspi-config"
fi
if $reboot; then
    echo "Restart once to finish: sudo reboot"
fi
