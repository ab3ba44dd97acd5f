#!/bin/sh
# Double-click this to run Table Companion. It finds a Python that will do, and runs start.py.
start="$(cd "$(dirname "$0")" && pwd)/start.py"
PATH="$PATH:/opt/homebrew/bin:/usr/local/bin"
reason="Table Companion needs Python. Get 3.13 from https://www.python.org/downloads/release/python-3137/"

for name in python3.13 python3.12 python3.11 python3.14 python3; do
  python=$(command -v "$name") || continue
  # Apple's is too old, and running it may start a download of the developer tools.
  [ "$python" = /usr/bin/python3 ] && [ "$(uname)" = Darwin ] && continue
  if said=$("$python" "$start" check-python 2>&1); then
    exec "$python" "$start" "$@"
  fi
  case "$said" in "Table Companion"*) reason=$said ;; esac
done

echo "$reason"
echo "Then double-click this file again."
exit 1
