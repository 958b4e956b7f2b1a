# Makes Debian 12's Wine 8 enough like Windows 10 to run the package. scripts/test-packages sources this.
export WINEPREFIX=$PWD/build/wine/prefix WINEARCH=win64 WINEDEBUG=-all LANG=C.UTF-8
# Wine's own ucrtbase lacks a function that NumPy calls, so the package's copy goes first.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=d;ucrtbase,mscms=n,b"

# stand_in DLL IMPORTER TARGET [OBJECT]: builds a DLL that sends each function that IMPORTER wants to TARGET.
# In TARGET, & is the function's own name.
stand_in() {
  objdump -p "$2" | sed -n "/DLL Name: $1/,/^\$/p" | awk 'NF == 3 && $1 ~ /^[0-9a-f]+$/ {print $3}' |
    sed -e "s/.*/& = $3/" -e "1i LIBRARY $1\nEXPORTS" >"$1.def"
  ld -m i386pep --shared --entry 0 -o "$1" "$1.def" "${@:4}"
  cp --remove-destination "$1" "$WINEPREFIX/drive_c/windows/system32"
}

make_wine_prefix() (
  qt=$PWD/build/wine/qt/PySide6
  install_wheels x86_64-pc-windows-msvc build/wine/qt PySide6-Essentials
  cd build/wine
  { wineboot --init; wine winecfg -v win10; wineserver --wait; } </dev/null >/dev/null 2>&1

  # Qt uses Windows' ICU, which is the usual one without the version in its names.
  conda_create win-64 "$PWD/icu" --no-deps icu=78
  cp icu/Library/bin/icu{uc,dt}78.dll "$WINEPREFIX/drive_c/windows/system32"
  stand_in icuuc.dll "$qt/Qt6Core.dll" 'icuuc78.&_78'

  # Wine aborts when asked for a screen's colour profile, so every such function returns false.
  printf '.globl no\nno: xor %%eax, %%eax\nret\n' | as -o no.o
  objcopy -O pe-x86-64 no.o
  stand_in mscms.dll "$qt/plugins/platforms/qwindows.dll" no no.o
  touch ready
)

[ -f build/wine/ready ] || make_wine_prefix
