# Sourced by the other scripts. `environment FILE ARGS…` makes .venv and runs `pip install ARGS…`,
# once for each version of FILE.
environment() {
  local wanted=$1 stamp=".venv/installed-$1" python
  shift
  if [ ! -x .venv/bin/pip ]; then
    for python in "${PYTHON:-python3}" python3.14 python3.13 python3.12 python3.11 ""; do
      "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
    done
    [ -n "$python" ] || { echo "The playground needs Python 3.11 or newer on PATH." >&2; exit 1; }
    "$python" -m venv .venv
  fi
  if ! cmp -s "$wanted" "$stamp"; then
    echo "Installing packages into .venv; this takes a minute or two, once."
    .venv/bin/python -m pip install --quiet --disable-pip-version-check "$@"
    cp "$wanted" "$stamp"
  fi
}
