# One file to double-click, with the wheel inside it. scripts/package sources this.
cp pins.txt packaging/macos/slotlab.command "$work"
(
  cd "$work"
  tar --create --gzip pins.txt ./*.whl | base64 >>slotlab.command
  python -m zipfile --create "$OLDPWD/dist/$name.zip" slotlab.command  # a download keeps the right to run only in an archive
)
