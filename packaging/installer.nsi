; The Windows installer, for one user and with no administrator. windows.py compiles it.

Unicode true
; Where NSIS can, as on Debian, the installer has 64 bits too: Wine then needs no 32-bit half.
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define NAME "Succession Chess"
!define PROGRAM "SuccessionChess.exe"
!define GAME_TYPE "SuccessionChess.Game"
!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\SuccessionChess"

Name "${NAME}"
BrandingText "${NAME} ${VERSION}"
OutFile "..\dist\SuccessionChess-${VERSION}-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"

!include MUI2.nsh
!include FileFunc.nsh
!define MUI_ICON "..\build\succession\icon.ico"
!define MUI_UNICON "..\build\succession\icon.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language decides, and the first is for any other.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Spanish
!insertmacro MUI_LANGUAGE Russian
LangString Welcome ${LANG_ENGLISH} "This program turns chess games into video. Antonio Maravi Oyague designed its two games for the 10x10 board.$\n$\nIt is installed for you alone, and needs nothing else."
LangString Welcome ${LANG_SPANISH} "Este programa convierte partidas de ajedrez en vídeo. Antonio Maravi Oyague diseñó sus dos juegos de 10x10.$\n$\nSe instala solo para usted, y no necesita nada más."
LangString Welcome ${LANG_RUSSIAN} "Эта программа превращает шахматные партии в видео. Две её игры на доске 10x10 придумал Антонио Марави Ояге.$\n$\nОна ставится только для вас, и больше ничего не нужно."
LangString Game ${LANG_ENGLISH} "Chess game"
LangString Game ${LANG_SPANISH} "Partida de ajedrez"
LangString Game ${LANG_RUSSIAN} "Шахматная партия"
LangString CloseIt ${LANG_ENGLISH} "${NAME} is open. Close it, and try again."
LangString CloseIt ${LANG_SPANISH} "${NAME} está abierto. Ciérrelo e inténtelo de nuevo."
LangString CloseIt ${LANG_RUSSIAN} "${NAME} запущена. Закройте её и повторите."

!macro RemoveProgram FILE
  ${Do}
    Delete "$INSTDIR\${FILE}"
    ${IfNot} ${FileExists} "$INSTDIR\${FILE}"
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "$(CloseIt)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

; Only what we installed, whatever else the folder has come to hold.
!macro RemoveOurFiles
  !insertmacro RemoveProgram "${PROGRAM}"
  !insertmacro RemoveProgram "succession.exe"
  !insertmacro RemoveProgram "succession-uci.exe"
  RMDir /r "$INSTDIR\_internal"
!macroend

Section
  !insertmacro RemoveOurFiles
  SetOutPath "$INSTDIR"
  File /r "..\dist\SuccessionChess\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS"  ; where the shortcut starts it
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\${PROGRAM}"

  ; It is offered under "Open with", and takes PGN files from no other program.
  WriteRegStr HKCU "${CLASSES}\${GAME_TYPE}" "" "$(Game)"
  WriteRegStr HKCU "${CLASSES}\${GAME_TYPE}\DefaultIcon" "" "$INSTDIR\${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${GAME_TYPE}\shell\open" "FriendlyAppName" "${NAME}"
  WriteRegStr HKCU "${CLASSES}\${GAME_TYPE}\shell\open\command" "" '"$INSTDIR\${PROGRAM}" "%1"'
  WriteRegStr HKCU "${CLASSES}\.pgn\OpenWithProgids" "${GAME_TYPE}" ""
  ReadRegStr $0 HKCR ".pgn" ""
  ${If} $0 == ""
    WriteRegStr HKCU "${CLASSES}\.pgn" "" "${GAME_TYPE}"
  ${EndIf}
  ${RefreshShellIcons}

  WriteRegStr HKCU "${LISTING}" "DisplayName" "${NAME}"
  WriteRegStr HKCU "${LISTING}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${LISTING}" "DisplayIcon" "$INSTDIR\${PROGRAM}"
  WriteRegStr HKCU "${LISTING}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${LISTING}" "NoModify" 1
  WriteRegDWORD HKCU "${LISTING}" "NoRepair" 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${LISTING}" "EstimatedSize" $0
SectionEnd

; The user's settings, games and style stay, in $APPDATA.
Section Uninstall
  !insertmacro RemoveOurFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  RMDir /r "$LOCALAPPDATA\succession-chess"
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegKey HKCU "${LISTING}"
  DeleteRegKey HKCU "${CLASSES}\${GAME_TYPE}"
  DeleteRegValue HKCU "${CLASSES}\.pgn\OpenWithProgids" "${GAME_TYPE}"
  ReadRegStr $0 HKCU "${CLASSES}\.pgn" ""
  ${If} $0 == "${GAME_TYPE}"
    DeleteRegValue HKCU "${CLASSES}\.pgn" ""
  ${EndIf}
  ${RefreshShellIcons}
SectionEnd
