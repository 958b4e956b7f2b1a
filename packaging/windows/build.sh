# The Windows installer. scripts/package sources this.
PYTHON=$WINDOWS_PYTHON
files=$work/files
python=$files/python
site=$python/Lib/site-packages

conda_create win-64 "$python" python=$PYTHON

# slotlab.exe is made as pip makes its commands: a launcher, the line that it obeys, and a zipped program.
mkdir "$files/bin" "$work/program"
cp slotlab/__main__.py "$work/program"
python -m zipapp "$work/program" --python '<launcher_dir>\..\python\python.exe' --output "$work/program.zip"
mv "$(find "$python" -path '*/site-packages/pip/_vendor/distlib')" "$work"
cat "$work/distlib/t64.exe" "$work/program.zip" >"$files/bin/slotlab.exe"

rm -rf "$python/lib" "$site"  # pip and its kin
install_wheels x86_64-pc-windows-msvc "$site" "$work"/*.whl
trim_python "$python/Lib"
trim_qt "$site/PySide6"
(
  cd "$python"
  rm -rf !(DLLs|Lib|Library|conda-meta|*.dll|*.exe) api-ms-* vcamp* vccorlib* vcomp* DLLs/@(_test*|_tkinter*)
  rm DLLs/_wmi.pyd  # it aborts under Wine, and Python does without it
  rm -rf Library/!(bin) Library/bin/!(ffi*|lib*|sqlite3|zlib).dll Library/bin/!(*.dll)
  cd "$site/PySide6"
  rm -f ./*.exe vcamp* vccorlib* vcomp* opengl32sw.dll Qt6!($QT).dll
)
python packaging/notices.py "$python" "$site" "$files/licences.txt"
printf '\n\ndistlib, for the launcher in slotlab.exe\n\n' | cat - "$work/distlib/LICENSE.txt" >>"$files/licences.txt"
mv "$python"/Library/bin/* "$python/DLLs"  # where Windows looks for them, with no help from conda
rm -r "$python"/{Library,conda-meta}

# NSIS would take minutes to squeeze the libraries on every build. They seldom change, so xz does it, once.
tar --create --directory "$site" --file "$work/libraries.tar" --exclude './slotlab*' --exclude RECORD \
  --sort name --mtime 2025-01-01 --owner 0 --group 0 .
rm -r "$site"/!(slotlab*)
packed=${XDG_CACHE_HOME:-~/.cache}/slotlab-packaging/$(sha256sum <"$work/libraries.tar" | cut -c-16).tar.xz
if [ ! -f "$packed" ]; then
  xz --x86 --lzma2=preset=2 --threads 0 "$work/libraries.tar"
  install -D "$work/libraries.tar.xz" "$packed"
fi

# With this file, Python ignores any other Python's settings on the computer.
printf '%s\n' Lib DLLs 'Lib\site-packages' >"$python/python${PYTHON/./}._pth"
cp packaging/windows/user_path.py "$python"
python packaging/windows/artwork.py "$files/slotlab.ico" "$work/side.bmp"
makensis -V2 -WX -DVERSION="$version" -DWORK="$work" -DLIBRARIES="$packed" -DWARM_UP="$WARM_UP" \
  -DOUTPUT="$PWD/dist/$name-setup.exe" packaging/windows/installer.nsi
