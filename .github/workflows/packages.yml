name: Packages

on:
  workflow_dispatch:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A .deb needs the C library that it was built with, or a newer one. This one's is
          # older than Debian 12's, which the package asks for.
          - { kind: deb, runner: ubuntu-22.04 }
          - { kind: dmg, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: scripts/package ${{ matrix.kind }}
      - uses: actions/upload-artifact@v5
        with:
          name: skippy-${{ matrix.kind }}
          path: target/portable/release/bundle/${{ matrix.kind }}/*.${{ matrix.kind }}
          if-no-files-found: error

  android:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - run: NDK_HOME=$ANDROID_NDK_LATEST_HOME scripts/package android
      - name: Sign it
        env:
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE_BASE64 }}
          PASSWORD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          base64 --decode <<<"$KEYSTORE" >"$RUNNER_TEMP/keystore"
          signer=$(find "$ANDROID_HOME/build-tools" -name apksigner | sort --version-sort | tail -1)
          "$signer" sign --ks "$RUNNER_TEMP/keystore" --ks-pass env:PASSWORD --out skippy.apk \
            src-tauri/gen/android/app/build/outputs/apk/*/release/*.apk
      - uses: actions/upload-artifact@v5
        with:
          name: skippy-android
          path: skippy.apk
          if-no-files-found: error

  ios:
    runs-on: macos-15
    env:
      APPLE_DEVELOPMENT_TEAM: ${{ secrets.APPLE_DEVELOPMENT_TEAM }}
      IOS_CERTIFICATE: ${{ secrets.IOS_CERTIFICATE }}
      IOS_CERTIFICATE_PASSWORD: ${{ secrets.IOS_CERTIFICATE_PASSWORD }}
      IOS_MOBILE_PROVISION: ${{ secrets.IOS_MOBILE_PROVISION }}
    steps:
      - uses: actions/checkout@v5
      - run: scripts/package ios
      - uses: actions/upload-artifact@v5
        with:
          name: skippy-ios
          path: src-tauri/gen/apple/build/**/*.ipa
          if-no-files-found: error
