# What the Windows and Linux packages share: a real Python, with the pinned wheels in it, less what slotlab never uses.
# A freezer would not do, because numba's cache and the child processes need real source files and a real interpreter.
shopt -s extglob

PYTHON=3.15
WINDOWS_PYTHON=3.14  # the newest that conda-forge has for Windows
QT="@(Core|Gui|Widgets|Svg|OpenGL|OpenGLWidgets|Test)"  # the modules that slotlab and pyqtgraph import
WARM_UP="import slotlab.ui.shell.app, slotlab.lab.engine.compiled, slotlab.classroom.server.server"  # leaves bytecode

# conda_create PLATFORM FOLDER PACKAGE…
conda_create() {
  command -v micromamba >/dev/null || { echo "This needs micromamba: see docs/install.md." >&2; exit 2; }
  micromamba create --quiet --yes --no-pyc --override-channels --channel conda-forge --platform "$1" --prefix "${@:2}"
}

# install_wheels PLATFORM FOLDER REQUIREMENT…
install_wheels() {
  uv pip install --quiet --python-version $PYTHON --only-binary :all: --constraint pins.txt \
    --python-platform "$1" --target "${@:2}"
}

# trim_python STANDARD_LIBRARY
trim_python() (
  cd "$1"
  rm -rf test idlelib tkinter turtledemo turtle.py ensurepip lib2to3 pydoc_data venv config-*
  cd site-packages
  rm -rf bin ./*.dist-info/sboms pyqtgraph/examples numpy/_core/include {PySide6,shiboken6}/{include,lib}
  find . \( -name tests -o -name __pycache__ -o -name '*.pyi' -o -name '*.lib' \) -prune -exec rm -rf {} +
  cd PySide6
  rm -rf doc glue scripts typesystems Qt!($QT).@(pyd|abi3.so) *pyside6qml*
)

# trim_qt FOLDER. Every language keeps Qt's own words, for its dialogs and buttons.
trim_qt() (
  cd "$1"
  rm -rf qml metatypes resources libexec translations/!(qtbase_*)
  cd plugins
  rm -rf !(platforms|platformthemes|platforminputcontexts|imageformats|iconengines|wayland-@(shell|decoration)-*)
  rm -f platforms/!(*windows*|*xcb*|*wayland*|*offscreen*) imageformats/!(*svg*|*jpeg*|*ico.*) ./*/*virtualkeyboard*
)
