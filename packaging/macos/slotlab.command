#!/bin/sh
# Double-click to start slotlab. The first time, it downloads Python and the libraries. slotlab itself follows `exec`.
set -eu
program="$HOME/Library/Application Support/slotlab-program"
PATH="$PATH:$program/uv"
stamp=$(cksum <"$0")

if [ "$stamp" != "$(cat "$program/stamp" 2>/dev/null)" ]; then
  echo "Installing slotlab. This needs the internet, once."
  rm -rf "$program/source" "$program/stamp"
  mkdir -p "$program/source"
  sed '1,/^exec /d' "$0" | base64 --decode | tar -xzf - -C "$program/source"
  (
    cd "$program"
    command -v uv >/dev/null || curl -LsSf https://astral.sh/uv/install.sh | UV_UNMANAGED_INSTALL="$program/uv" sh
    # Merely asking Apple's own python3 for its version offers to install the developer tools.
    export UV_PYTHON_PREFERENCE="${UV_PYTHON_PREFERENCE:-only-managed}" UV_PYTHON_INSTALL_DIR="$program/python"
    uv venv --clear --no-project --python '>=3.11,<3.13' venv
    uv pip install --python venv --compile-bytecode --only-binary :all: --constraint source/pins.txt source/*.whl
    echo "$stamp" >stamp
  )
fi
exec "$program/venv/bin/python" -P -m slotlab "$@"
