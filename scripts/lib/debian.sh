# shellcheck shell=bash
# Debian packages without root, from the sources that this machine is set up with.

# Prints this machine's release. Images use the same one, so that what is compiled here runs in them.
debian_release() {
  local release
  release=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  [[ $release =~ ^(bookworm|trixie)$ ]] || die "images are built on Debian 12 or 13, and this is '$release'"
  echo "$release"
}

APT_STATE=$TOOLS/.apt
APT_OPTIONS=()

# apt-get with package lists of its own. apt's sandbox user may be unable to read the checkout.
private_apt() {
  need apt-get "this part of the build runs on Debian 12 or 13"
  mkdir -p "$APT_STATE/lists/partial"
  flock "$APT_STATE" apt-get -qq -o Dir::State::Lists="$APT_STATE/lists" -o Dir::Cache="$APT_STATE" \
    -o APT::Sandbox::User="$(id -un)" -o Debug::NoLocking=true "${APT_OPTIONS[@]}" "$@"
}

# One broken third-party source fails the update, and yet the download may work.
update_package_lists() { private_apt update >&2 || true; }

# use_debian_release RELEASE: from here on, packages are that release's, from this machine's mirror.
use_debian_release() {
  local mirror=${DEBIAN_MIRROR:-}
  if [[ ! $mirror ]]; then
    update_package_lists
    # shellcheck disable=SC2016
    mirror=$(private_apt indextargets --format '$(REPO_URI)' 'Label: Debian' "Codename: $(debian_release)" | sed -n 1p)
    [[ $mirror ]] || die "apt knows no mirror of Debian; name one in DEBIAN_MIRROR"
  fi
  APT_STATE=$TOOLS/.apt-$1
  APT_OPTIONS=(-o Dir::Etc::SourceList="$APT_STATE/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::status=/dev/null)
  mkdir -p "$APT_STATE"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 main" >"$APT_STATE/sources.list"
}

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

# unpack_with_dependencies DIR PACKAGE...: the same, with those dependencies that this machine lacks.
unpack_with_dependencies() {
  local lacking
  update_package_lists
  mapfile -t lacking < <(private_apt --simulate --no-install-recommends install "${@:2}" | awk '$1 == "Inst" {print $2}')
  unpack_debian_packages "$@" "${lacking[@]}"
}

# packages_lacking LAYER PACKAGE...: prints these packages and their dependencies, but for those in the layer.
packages_lacking() {
  local status packages
  status=$(mktemp)
  tar -xOf "$1" ./var/lib/dpkg/status >"$status"
  update_package_lists
  packages=$(private_apt -o Dir::State::status="$status" -o Dir::Cache::pkgcache= \
    --simulate --no-install-recommends install "${@:2}" | awk '$1 == "Inst" {print $2}') || true
  rm "$status"
  [[ $packages ]] || die "apt cannot install ${*:2} on $1"
  echo "$packages"
}

# drop_documentation DIR: all but the licences.
drop_documentation() {
  rm -rf "$1"/usr/share/{info,locale,man}
  find "$1/usr/share/doc" -type f ! -name copyright -delete
}
