"""A QEMU guest that reaches nothing. One port on loopback leads to its port 80."""

import json
import socket
import subprocess

from tests.beds.system import image

PATIENCE = 3600
"""Seconds for any one thing. Emulation on a busy machine is that slow."""

UNUSED_UNITS = (
    *(f"modprobe@{module}.service" for module in ("drm", "efi_pstore", "fuse")),
    *(f"{name}.mount" for name in ("dev-hugepages", "sys-kernel-debug", "sys-kernel-tracing")),
    "systemd-binfmt.service",
)
KERNEL = " ".join(
    [
        "root=/dev/vda console=ttyS0 quiet mitigations=off init_on_alloc=0 cryptomgr.notests",
        # With libraries at fixed addresses, QEMU translates each once, and not for each process.
        "norandmaps",
        "modprobe.blacklist=ata_generic,ata_piix,floppy,i2c_piix4,joydev,pcspkr,psmouse",
        *(f"systemd.mask={unit}" for unit in UNUSED_UNITS),
    ]
)


class Guest:
    """`disk` is a qcow2 file, and `given` a tar file that the guest sees as /dev/vdb."""

    def __init__(self, disk, given):
        self.disk, self.given = disk, given
        self.console = disk.with_name("console.log")
        self.process = None

    def boot(self, radios=False):
        """With `radios`, it has those and no cable."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        cable = f"user,model=virtio,restrict=on,ipv6=off,hostfwd=tcp:127.0.0.1:{self.port}-:80"
        boot = image.debian() / "boot"
        ours, theirs = socket.socketpair()
        command = [
            *("qemu-system-x86_64", "-nodefaults", "-display", "none", "-no-reboot"),
            *("-accel", "tcg", "-cpu", "Nehalem", "-m", "1024"),
            # An instruction is a nanosecond on its clock, so a busy host trips no watchdog.
            *("-icount", "shift=0"),
            *("-kernel", next(boot.glob("vmlinuz-*")), "-initrd", next(boot.glob("initrd.img-*"))),
            *("-append", f"{KERNEL} bed.radios" if radios else KERNEL),
            *("-drive", f"file={self.disk},if=virtio"),
            *("-drive", f"file={self.given},if=virtio,format=raw,readonly=on"),
            *("-nic", "none" if radios else cable, "-device", "virtio-rng-pci"),
            *("-serial", f"file:{self.console}", "-device", "virtio-serial"),
            *("-chardev", f"socket,id=agent,fd={theirs.fileno()}"),
            *("-device", "virtserialport,chardev=agent,name=agent"),
        ]
        with ours, theirs:
            self.process = subprocess.Popen(command, pass_fds=[theirs.fileno()])
            ours.settimeout(PATIENCE)
            self._agent = ours.makefile("rw")
        self._reply()

    def attempt(self, script):
        """The status of this bash script, run as root, and all that it printed."""
        self._agent.write(json.dumps(script) + "\n")
        self._agent.flush()
        return self._reply()

    def sh(self, script):
        status, said = self.attempt(script)
        assert status == 0, f"In the guest, `{script}` ended with status {status}:\n{said}"
        return said.strip()

    def until(self, script, seconds=120):
        """Waits for a script to succeed. The seconds are the guest's."""
        return self.sh(f"until {script}; do (( SECONDS < {seconds} )); sleep 1; done")

    def _reply(self):
        line = self._agent.readline()
        assert line, f"The guest has stopped. See {self.console}"
        return json.loads(line)

    def await_power_off(self):
        self.process.wait(PATIENCE)
        self.cut_power()

    def shut_down(self):
        self.sh("systemd-run --quiet --on-active=1 --timer-property=AccuracySec=1ms poweroff")
        self.await_power_off()

    def cut_power(self):
        """Whatever the guest had not yet sent to its disk is lost."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self._agent.close()
            self.process = None
