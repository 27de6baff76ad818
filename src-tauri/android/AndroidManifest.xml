<?xml version="1.0" encoding="utf-8"?>
<!-- Gradle merges this into the manifest that Tauri generates. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <uses-permission android:name="android.permission.RECORD_AUDIO" />
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE" />
  <uses-permission android:name="android.permission.FOREGROUND_SERVICE_MICROPHONE" />
  <uses-permission android:name="android.permission.WAKE_LOCK" />

  <!-- Without this, "Take a photo" cannot find the camera. -->
  <queries>
    <intent><action android:name="android.media.action.IMAGE_CAPTURE" /></intent>
  </queries>

  <!-- A backup would carry this phone's token to another. -->
  <application android:allowBackup="false">
    <service
      android:name="family.skippy.phone.CallService"
      android:exported="false"
      android:foregroundServiceType="microphone"
      android:stopWithTask="true" />
  </application>
</manifest>
