# shellcheck shell=bash disable=SC2034
# Runs Equinox's p2 applications from the pinned bundles, on the Java that the workbench has.

ECLIPSE=$ROOT/build/eclipse
VERSION=$(sed -n 's,^  <version>\(.*\)</version>$,\1,p' "$ROOT/pom.xml")
JAVA_BIN=$TOOLS/workbench/lib/jvm/bin
"$ROOT/scripts/tool" workbench

# p2 APPLICATION ARGUMENT...: silent unless it fails.
p2() {
  local output
  output=$("$JAVA_BIN/java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Declipse.p2.mirrors=false \
    -Duser.home="$ECLIPSE/p2" -jar "$ECLIPSE/pinned/plugins/org.eclipse.equinox.launcher.jar" \
    -install "$ECLIPSE/p2" -configuration "$ECLIPSE/p2" -data @none -nosplash -consoleLog \
    -application "org.eclipse.equinox.p2.$1" "${@:2}" 2>&1) || die "p2's $1 failed:"$'\n'"$output"
}

# publish PUBLISHER REPOSITORY ARGUMENT...
publish() { p2 "publisher.$1" -metadataRepository "file:$2" -artifactRepository "file:$2" -append "${@:3}"; }

# install_unit REPOSITORY_URI UNIT WORKBENCH ARGUMENT...
install_unit() {
  p2 director -repository "$1" -installIU "$2" -destination "$3" -bundlepool "$3" -profile workbench \
    -p2.os linux -p2.ws gtk -p2.arch x86_64 "${@:4}"
}
