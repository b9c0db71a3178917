# shellcheck shell=bash
# Taking Python out of a conda prefix. Source libraries.sh first.

# trim_python PREFIX DIR: drops from DIR, a copy of PREFIX's Python, what a job has no use for.
trim_python() {
  rm -rf "$2"/lib/python3*/{config-*,ensurepip,idlelib,lib2to3,pydoc_data,tkinter,turtledemo,lib-dynload/_tkinter*}
  rm -rf "$2"/lib/python3*/site-packages/{pip,setuptools,wheel,packaging,_distutils_hack,distutils-precedence}*
  copy_licence "$1" bin/python3 "$2"
}

# compile_python PREFIX DIR PATH_IN_IMAGE
# By default, Python checks compiled files against the times of their sources, which a layer does not keep.
compile_python() {
  find "$2" -name __pycache__ -prune -exec rm -r {} +
  "$1/bin/python3" -B -m compileall -q --invalidation-mode unchecked-hash -s "$2" -p "$3" "$2/lib"
}
