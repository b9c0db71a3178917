# shellcheck shell=bash
# A screen of its own for a workbench: Xvfb, a window manager, and GTK's settings.

DISPLAY_FILES=$TOOLS/display/usr
DISPLAY_PIDS=()
"$ROOT/scripts/tool" display

# display_program FOLDER NAME: a script in FOLDER runs the unpacked program with its libraries.
display_program() {
  printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
    "$DISPLAY_FILES/lib/x86_64-linux-gnu" "${3:-$DISPLAY_FILES/bin/$2}" >"$1/$2"
  chmod +x "$1/$2"
}

# start_display FOLDER: sets DISPLAY, and puts xdotool on PATH.
start_display() {
  local dir=$1 number program
  mkdir -p "$dir"
  # Xvfb looks for xkbcomp only in /usr/bin. With that name blanked, it searches PATH.
  LC_ALL=C sed 's,\x00/usr/bin\x00,\x00\x00usr/bin\x00,' "$DISPLAY_FILES/bin/Xvfb" >"$dir/Xvfb.bin"
  chmod +x "$dir/Xvfb.bin"
  display_program "$dir" Xvfb "$dir/Xvfb.bin"
  for program in xkbcomp jwm xdotool; do display_program "$dir" "$program"; done
  PATH=$dir:$PATH

  export XAUTHORITY=$dir/authority
  (umask 077 && { printf '\377\377\0\0\0\0\0\022MIT-MAGIC-COOKIE-1\0\020' && head -c 16 /dev/urandom; } >"$XAUTHORITY")
  mkfifo "$dir/number"
  # Only the abstract socket: a file in /tmp could be that of a server in another network namespace.
  Xvfb -displayfd 3 -screen 0 1280x860x24 -dpi 96 -auth "$XAUTHORITY" -nolisten tcp -nolisten unix -noreset \
    -xkbdir "$DISPLAY_FILES/share/X11/xkb" 3>"$dir/number" &>"$dir/log" &
  DISPLAY_PIDS+=($!)
  read -r -t 60 number <"$dir/number" || die "Xvfb did not start: $(<"$dir/log")"
  export DISPLAY=:$number
  jwm -f "$ROOT/ide-plugin/tests/jwmrc.xml" &>>"$dir/log" &
  DISPLAY_PIDS+=($!)
  xdotool mousemove 9999 9999 # In the corner, the pointer raises no tool tips.
}

stop_display() { ((${#DISPLAY_PIDS[@]} == 0)) || kill "${DISPLAY_PIDS[@]}" 2>/dev/null || true; }

# configure_gtk light|dark: in HOME, with only the fonts that the tools bring, so that pictures are alike everywhere.
configure_gtk() {
  unset "${!XDG_@}" "${!GTK_@}" "${!GDK_@}" WAYLAND_DISPLAY
  export GDK_BACKEND=x11 NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory DBUS_SESSION_BUS_ADDRESS=disabled:
  export XDG_DATA_DIRS=$TOOLS/workbench/share FONTCONFIG_FILE=$HOME/fonts.conf
  # The list that conda leaves lacks the SVG loader, and has paths that would be taken from Java's folder.
  export GDK_PIXBUF_MODULE_FILE=$HOME/loaders.cache
  "$TOOLS/workbench/bin/gdk-pixbuf-query-loaders" | sed "s,^\"lib/,\"$TOOLS/workbench/lib/," >"$GDK_PIXBUF_MODULE_FILE"
  mkdir -p "$HOME/.config/gtk-3.0"
  cat >"$HOME/.config/gtk-3.0/settings.ini" <<EOF
[Settings]
gtk-font-name=Ubuntu 10
gtk-enable-animations=false
gtk-cursor-blink=false
gtk-xft-hintstyle=hintslight
gtk-xft-rgba=none
gtk-application-prefer-dark-theme=$([[ $1 == dark ]] && echo true || echo false)
EOF
  cat >"$FONTCONFIG_FILE" <<EOF
<fontconfig>
  <dir>$TOOLS/workbench/fonts</dir>
  <cachedir>$ROOT/build/eclipse/fonts</cachedir>
  <alias binding="same"><family>monospace</family><prefer><family>Source Code Pro</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>Ubuntu</string></edit></match>
</fontconfig>
EOF
}
