# shellcheck shell=bash
# Taking programs out of a conda prefix together with the shared libraries that they need.

need readelf "install Debian's binutils"
use_tools jq patchelf

GLIBC_LIBRARIES='^(ld-linux.*|lib(c|dl|m|pthread|resolv|rt|util)\.so\.[0-9]+)$'

# elf_files DIR
elf_files() {
  local file magic
  while IFS= read -r file; do
    LC_ALL=C read -r -n 4 -d '' magic <"$file" || true
    if [[ $magic == $'\x7fELF' ]]; then echo "$file"; fi
  done < <(find "$1" -type f \( -name '*.so*' -o -perm -u+x \) | sort)
}

# missing_libraries DIR: what the programs in DIR need that neither DIR nor glibc has.
missing_libraries() {
  local needed name
  needed=$(elf_files "$1" | xargs -rd '\n' readelf --dynamic | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' | sort -u)
  for name in $needed; do
    [[ $name =~ $GLIBC_LIBRARIES || $(find "$1" -name "$name") ]] || echo "$name"
  done
}

# copy_licence PREFIX FILE DIR: the licence of the package that owns PREFIX/FILE goes into DIR/legal.
copy_licence() {
  local record legal text
  record=$(grep -lF "\"$2\"" "$1"/conda-meta/*.json | head -n 1) || die "no package in $1 owns $2"
  legal=$3/legal/$(jq -r .name "$record")
  mkdir -p "$legal"
  jq -r '"\(.name) \(.version), build \(.build) of conda-forge: \(.license)"' "$record" >"$legal/PACKAGE"
  [[ ! -d ${record%.json}.licenses ]] || cp -rT "${record%.json}.licenses" "$legal"
  # GCC's libraries install their exception to the GPL instead, and not the GPL itself.
  for text in $(jq -r '.files[] | select(startswith("share/licenses/"))' "$record"); do cp "$1/$text" "$legal"; done
  if grep -q GCC-exception "$legal/PACKAGE"; then cp /usr/share/common-licenses/GPL-3 "$legal"; fi
}

# bundle_libraries PREFIX DIR: copies libraries into DIR/lib until DIR needs nothing but glibc.
bundle_libraries() {
  local prefix=$1 dir=$2 missing name
  while true; do
    missing=$(missing_libraries "$dir")
    [[ $missing ]] || return 0
    for name in $missing; do
      [[ -f $prefix/lib/$name ]] || die "$dir needs $name, which $prefix does not have"
      cp --dereference "$prefix/lib/$name" "$dir/lib/$name"
      copy_licence "$prefix" "lib/$name" "$dir"
    done
  done
}

strip_programs() { elf_files "$1" | xargs -rd '\n' strip --strip-unneeded; }

# seal_library_path DIR: everything in DIR looks in DIR/lib, wherever DIR is moved. It is an RPATH
# and not a RUNPATH, so that it wins over the LD_LIBRARY_PATH of a user's image.
seal_library_path() {
  local file
  while IFS= read -r file; do
    patchelf --force-rpath --set-rpath "\$ORIGIN/$(realpath --relative-to="${file%/*}" "$1/lib")" "$file"
  done < <(elf_files "$1")
}
