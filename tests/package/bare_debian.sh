#!/usr/bin/env bash
# Tries wordlaws as an ordinary user on a bare Debian, where no package of a development machine hides a missing
# one. It needs root and debootstrap. RELEASE is bookworm, which is Debian 12, unless it is set.
#   bare_debian.sh FILE.deb     installs the package
#   bare_debian.sh REPOSITORY   clones it, runs the README's two commands, installs, and deletes the clone
set -euo pipefail
subject=$(realpath "${1:?name a package or a git repository}")
root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
chmod 755 "$root"

# inside USER SCRIPT. The mounts end with the namespace.
inside() {
  unshare --mount --mount-proc="$root/proc" chroot "$root" env -i PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
    sh -c 'mount -t devpts -o newinstance,ptmxmode=666 devpts /dev/pts && exec "$@"' sh \
    runuser -l "$1" -w DEBIAN_FRONTEND -c "set -e; $2"
}
install_packages() { inside root "apt-get -qq update; apt-get -qq install -y --no-install-recommends $*" >/dev/null; }

debootstrap --variant=minbase "${RELEASE:=bookworm}" "$root" >/dev/null
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/scratch"
inside root 'useradd --create-home --shell /bin/bash user'
cp "$(dirname "$0")/try_installed.sh" "$root/srv"

if [[ -f $subject ]]; then
  cp "$subject" "$root/srv/wordlaws.deb"
  install_packages /srv/wordlaws.deb
  inside user '/srv/try_installed.sh /usr'
  inside root 'dpkg --purge wordlaws; test ! -e /usr/share/wordlaws'
else
  git clone --quiet --bare --no-hardlinks "$subject" "$root/srv/wordlaws.git"
  install_packages git make sudo
  inside root 'chown -R user /srv/wordlaws.git; echo "user ALL=(ALL) NOPASSWD: ALL" >/etc/sudoers.d/user'
  inside user 'git clone --quiet file:///srv/wordlaws.git && cd wordlaws
    make -f Makefile.wrapper demo
    make -f Makefile.wrapper test
    cmake --install build --prefix ~/.local
    cd && rm -rf wordlaws
    /srv/try_installed.sh ~/.local'
fi
echo "wordlaws works on a bare Debian $RELEASE."
