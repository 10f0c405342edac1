appId: app.retake.desktop
productName: Retake
directories:
  output: release
files:
  - dist
  - assets/samples
icon: assets/icon.png
npmRebuild: false
publish: null

fileAssociations:
  - ext: demo
    name: ML-Agents demonstration
    mimeType: application/x-ml-agents-demo
    role: Viewer

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableCookieEncryption: true
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  # Flipping a fuse breaks the signature that Apple silicon demands even of an unsigned app.
  resetAdHocDarwinSignature: true

win:
  target: nsis
mac:
  target: dmg
  category: public.app-category.developer-tools
linux:
  target: AppImage
  executableName: retake
  category: Development
