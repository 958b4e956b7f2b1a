# The Linux folder, and an archive of it. scripts/package sources this.
files=$work/$name
python=$files/python
site=$python/lib/python$PYTHON/site-packages

# Qt needs these small X libraries, and many desktops lack them.
conda_create linux-64 "$python" python=$PYTHON xcb-util-cursor xcb-util-keysyms xcb-util-wm
rm -r "$site"
install_wheels x86_64-manylinux_2_34 "$site" "$work"/*.whl
trim_python "$python/lib/python$PYTHON"
trim_qt "$site/PySide6/Qt"
(
  cd "$python"
  strip bin/python$PYTHON -o python
  rm -rf !(python|lib|ssl|conda-meta) ssl/!(cacert.pem) lib/python$PYTHON/lib-dynload/@(_test|_tkinter|_curses|readline|nis|_crypt)*
  rm -rf lib/!(python$PYTHON|lib@(bz2|crypto|expat|ffi|lzma|sqlite3|ssl|uuid|z|xcb-@(cursor|icccm|image|keysyms|render-util|util)).so.*)
  mkdir bin
  mv python bin
  cd "$site/PySide6"
  rm -f assistant designer linguist lrelease lupdate qml* svgtoqml Qt/lib/libQt6!($QT|DBus|XcbQpa|WaylandClient|WlShellIntegration).so.6
)
python packaging/notices.py "$python" "$site" "$files/licences.txt"
mv "$python"/lib/libxcb-* "$site/PySide6/Qt/lib"
rm -r "$python/conda-meta"
cp packaging/linux/slotlab "$files"
"$python/bin/python" -I -c "$WARM_UP"

mv "$files" dist
tar --create --gzip --file "dist/$name.tar.gz" --directory dist --owner 0 --group 0 "$name"
