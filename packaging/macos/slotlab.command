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
    # On 3.15 an Intel Mac has no numba, and macOS 13 (Darwin 22) has no Qt.
    case "$(uname -sm) $(uname -r)" in "Darwin x86_64 "* | "Darwin arm64 22."*) python=3.13 ;; *) python=3.15 ;; esac
    uv venv --clear --no-project --python $python venv
    uv pip install --python venv --compile-bytecode --only-binary :all: --constraint source/pins.txt source/*.whl
    echo "$stamp" >stamp
  )
fi
exec "$program/venv/bin/python" -P -m slotlab "$@"
