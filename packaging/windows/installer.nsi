; Installs slotlab for one user. build.sh defines VERSION, WORK, LIBRARIES, WARM_UP and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
Name "slotlab"
BrandingText "slotlab ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\slotlab"  ; saved games are elsewhere, in $LOCALAPPDATA\slotlab

!include MUI2.nsh
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\slotlab"
!define PYTHON "$INSTDIR\python\python.exe"
!define PYTHONW "$INSTDIR\python\pythonw.exe"

!define MUI_ICON "${WORK}/files/slotlab.ico"
!define MUI_UNICON "${WORK}/files/slotlab.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/side.bmp"
!define MUI_WELCOMEPAGE_TITLE "Install slotlab ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "slotlab is a game about exploring and exploiting.$\n$\n\
  It installs for you alone, and needs no administrator and no network.$\n$\n\
  It replaces any older slotlab, and keeps your saved games."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TITLE "slotlab is ready"
!define MUI_FINISHPAGE_TEXT "The Start menu now has slotlab, and slotlab booth for an exhibit.$\n$\n\
  In a new terminal, type slotlab --help."
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_TEXT "Play now"
!define MUI_FINISHPAGE_RUN_FUNCTION Play
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes slotlab. Your saved games stay in $LOCALAPPDATA\slotlab."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed PROGRAM
  ${DoWhile} ${FileExists} "${PROGRAM}"
    ClearErrors
    FileOpen $0 "${PROGRAM}" a
    FileClose $0
    ${IfNot} ${Errors}
      ${Break}
    ${EndIf}
    MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "slotlab is running. Close it, then choose Retry." /SD IDCANCEL IDRETRY +2
    Abort "slotlab is running, so nothing was changed."
  ${Loop}
!macroend

!macro UserPath ACTION
  nsExec::Exec '"${PYTHON}" "$INSTDIR\python\user_path.py" ${ACTION} "$INSTDIR\bin"'
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Section
  !insertmacro WaitUntilClosed "${PYTHON}"
  !insertmacro WaitUntilClosed "${PYTHONW}"
  ${If} ${FileExists} "$INSTDIR\slotlab.ico"
    RMDir /r "$INSTDIR\python"  ; an older version's modules must not linger
  ${EndIf}
  SetOutPath "$INSTDIR"
  File "${WORK}/files/slotlab.ico"  ; first, since it marks the folder as ours
  File /r /x slotlab.ico "${WORK}/files/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  InitPluginsDir  ; a temporary folder, which is removed at the end
  SetCompress off
  File "/oname=$PLUGINSDIR\libraries.tar.xz" "${LIBRARIES}"
  SetCompress auto
  DetailPrint "Unpacking the libraries. This can take a minute."
  nsExec::ExecToLog '"${PYTHON}" -m tarfile --extract "$PLUGINSDIR\libraries.tar.xz" "$INSTDIR\python\Lib\site-packages" --filter data'
  Pop $0
  ${If} $0 != 0
    Abort "The libraries could not be unpacked. Is the disk full?"
  ${EndIf}
  DetailPrint "Preparing the first start"
  nsExec::Exec '"${PYTHON}" -c "${WARM_UP}"'
  !insertmacro UserPath add

  SetOutPath "$DOCUMENTS"  ; where the shortcuts start
  CreateShortcut "$SMPROGRAMS\slotlab.lnk" "${PYTHONW}" "-m slotlab" "$INSTDIR\slotlab.ico"
  CreateShortcut "$SMPROGRAMS\slotlab booth.lnk" "${PYTHONW}" "-m slotlab booth" "$INSTDIR\slotlab.ico"

  WriteRegStr HKCU "${LISTING}" DisplayName "slotlab"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\slotlab.ico"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Function Play
  Exec '"${PYTHONW}" -m slotlab'
FunctionEnd

Section Uninstall
  !insertmacro WaitUntilClosed "${PYTHON}"
  !insertmacro WaitUntilClosed "${PYTHONW}"
  !insertmacro UserPath remove
  Delete "$SMPROGRAMS\slotlab.lnk"
  Delete "$SMPROGRAMS\slotlab booth.lnk"
  DeleteRegKey HKCU "${LISTING}"
  RMDir /r "$INSTDIR\python"
  Delete "$INSTDIR\bin\slotlab.exe"
  RMDir "$INSTDIR\bin"
  Delete "$INSTDIR\slotlab.ico"
  Delete "$INSTDIR\licences.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
