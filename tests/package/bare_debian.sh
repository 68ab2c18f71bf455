#!/usr/bin/env bash
# bare_debian.sh FILE.deb: tries the package as an ordinary user on a bare Debian, where no package of a development
# machine hides a missing one. It needs root and debootstrap. RELEASE is bookworm, which is Debian 12, unless it is set.
set -euo pipefail
package=$(realpath "${1:?name a package}")
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# inside USER SCRIPT. The mounts end with the namespace.
inside() {
  unshare --mount --mount-proc="$root/proc" chroot "$root" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
    sh -c 'mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts && exec "$@"' sh \
    runuser -l "$1" -w DEBIAN_FRONTEND -c "set -e; $2"
}

debootstrap --variant=minbase "${RELEASE:=bookworm}" "$root" >/dev/null
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/scratch"
inside root 'useradd --create-home --shell /bin/bash user'
cp "$(dirname "$0")/try_installed.sh" "$root/srv"
cp "$package" "$root/srv/wordlaws.deb"

inside root 'apt-get -qq update; apt-get -qq install -y --no-install-recommends /srv/wordlaws.deb' >/dev/null
inside user '/srv/try_installed.sh /usr'
inside root 'dpkg --purge wordlaws; test ! -e /usr/share/wordlaws'
echo "wordlaws works on a bare Debian $RELEASE."
