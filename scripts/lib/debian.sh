# shellcheck shell=bash
# Debian packages without root, from the sources that this machine is set up with.

# Prints this machine's release. Images use the same one, so that what is compiled here runs in them.
debian_release() {
  local release
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  [[ $release =~ ^(bookworm|trixie)$ ]] || die "images are built on Debian 12 or 13, and this is '$release'"
  echo "$release"
}

# apt-get with package lists of its own. apt's sandbox user may be unable to read the checkout.
private_apt() {
  need apt-get "this part of the build runs on Debian 12 or 13"
  mkdir -p "$TOOLS/.apt/lists/partial"
  flock "$TOOLS/.apt" apt-get -qq -o Dir::State::Lists="$TOOLS/.apt/lists" -o Dir::Cache="$TOOLS/.apt" \
    -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=true "$@"
}

# One broken third-party source fails the update, and yet the download may work.
update_package_lists() { private_apt update >&2 || true; }

# unpack_debian_packages DIR PACKAGE...: their files, without dependencies or install scripts.
# Debian 12 has some in /bin, /sbin and /lib; these go below /usr, as on any installed system.
unpack_debian_packages() {
  local dir=$1 deb
  update_package_lists
  mkdir -p "$dir"
  (cd "$dir" && private_apt download "${@:2}" >&2)
  for deb in "$dir"/*.deb; do
    dpkg-deb --fsys-tarfile "$deb" |
      tar --extract --directory "$dir" --no-same-owner --transform 's,^\./\(s\?bin\|lib\)\(/\|$\),./usr/\1\2,S'
    rm "$deb"
  done
}
