appId: org.foothold.editor
productName: Foothold
artifactName: foothold-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  output: dist
  buildResources: resources
files:
  - out/main
  - out/preload
  - out/renderer
  - out/player
  - resources
# Jobs, their threads and their WebAssembly are loaded from plain files, as they are in a checkout.
asar: false
npmRebuild: false
publish: null

electronFuses:
  # Jobs are forked as Node processes, which is the one path that both hosts share.
  runAsNode: true
  enableCookieEncryption: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  grantFileProtocolExtraPrivileges: false
  # Changing fuses breaks the signature that Apple silicon needs to run anything.
  resetAdHocDarwinSignature: true

# Windows and macOS go by a name's last dot alone, so claiming levels there would claim all JSON files.
fileAssociations:
  - ext: foothold
    name: FootholdPackage
    description: Foothold package
    mimeType: application/x-foothold-package
    role: Editor

linux:
  target: [AppImage, tar.gz]
  category: Graphics
  executableName: foothold
  # electron-builder leaves an ending with a dot in it out of an AppImage, so levels have a file of their own.
  mimeTypes: [application/x-foothold-level]
  extraFiles:
    - from: resources/level-mime-type.xml
      to: usr/share/mime/packages/foothold-level.xml

appImage:
  # The default is --no-sandbox.
  executableArgs: []

mac:
  target: [dmg]
  category: public.app-category.graphics-design
  fileAssociations:
    # Offered under Open With, and for dropping on the Dock icon, but never the default.
    - ext: json
      name: FootholdLevel
      role: Editor
      rank: Alternate

win:
  target: [nsis]

nsis:
  oneClick: false
  # electron-builder registers file associations only for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true
