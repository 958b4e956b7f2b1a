"""Puts a folder on the user's PATH, or takes it off: user_path.py add|remove FOLDER.

The installer cannot do this itself, because NSIS cuts a string at 1,024 characters.
"""

import sys
import winreg

action, folder = sys.argv[1:]
with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
    try:
        path, _ = winreg.QueryValueEx(key, "Path")
    except FileNotFoundError:
        path = ""
    others = [entry for entry in path.split(";") if entry and entry.lower() != folder.lower()]
    winreg.SetValueEx(key, "Path", 0, winreg.REG_EXPAND_SZ, ";".join([*others, folder] if action == "add" else others))
