//! What only iOS's own classes can do.
#![expect(
    unsafe_code,
    reason = "the bindings mark these calls as unsafe, and each is used as Apple documents it"
)]

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::SeqCst},
};

use objc2::{MainThreadMarker, MainThreadOnly, runtime::AnyObject};
use objc2_avf_audio::{
    AVAudioApplication, AVAudioApplicationRecordPermission, AVAudioSession,
    AVAudioSessionCategoryOptions as Options, AVAudioSessionCategoryPlayAndRecord,
    AVAudioSessionSetActiveOptions,
};
use objc2_foundation::{NSArray, NSURL};
use objc2_ui_kit::{UIActivityViewController, UIApplication};
use skippy_protocol::Result;
use tauri::{AppHandle, Wry, plugin::PluginApi};

use super::{microphone_denied, refused};

/// A call may begin while the last is still hanging up.
static SESSIONS: AtomicUsize = AtomicUsize::new(0);

pub fn register(_: &AppHandle, _: PluginApi<Wry, ()>) -> Result<(), Box<dyn Error>> {
    Ok(())
}

/// While it is active, the background mode in `Info.ios.plist` keeps a call alive behind the lock screen.
pub struct Session(());

impl Session {
    /// If the person has not yet been asked for the microphone, opening it asks them.
    pub async fn begin(_: &AppHandle) -> Result<Self> {
        let permission = unsafe { AVAudioApplication::sharedInstance().recordPermission() };
        if permission == AVAudioApplicationRecordPermission::Denied {
            return Err(microphone_denied());
        }
        let category = unsafe { AVAudioSessionCategoryPlayAndRecord };
        let category = category.ok_or_else(|| refused("start a call", "it cannot record"))?;
        let options =
            Options::DefaultToSpeaker | Options::AllowBluetoothHFP | Options::AllowBluetoothA2DP;
        let activated = unsafe {
            let session = AVAudioSession::sharedInstance();
            session
                .setCategory_withOptions_error(category, options)
                .and_then(|()| session.setActive_error(true))
        };
        activated.map_err(|cause| refused("start a call", cause))?;
        SESSIONS.fetch_add(1, SeqCst);
        Ok(Self(()))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if SESSIONS.fetch_sub(1, SeqCst) == 1 {
            // So that music which the call stopped goes on.
            let others = AVAudioSessionSetActiveOptions::NotifyOthersOnDeactivation;
            let _ = unsafe {
                AVAudioSession::sharedInstance().setActive_withOptions_error(false, others)
            };
        }
    }
}

pub async fn open(app: &AppHandle, file: PathBuf) -> Result<Option<String>> {
    let (sender, shown) = tokio::sync::oneshot::channel();
    let asked = app.run_on_main_thread(move || _ = sender.send(share(&file)));
    asked.map_err(|cause| refused("open the file", cause))?;
    shown
        .await
        .ok()
        .flatten()
        .map(|()| None)
        .ok_or_else(|| refused("open the file", "no window is in front"))
}

/// Shows the sheet from which a file is opened in another app, or saved.
fn share(file: &Path) -> Option<()> {
    let main = MainThreadMarker::new()?;
    #[expect(deprecated, reason = "the app has one window, and no scenes")]
    let screen = UIApplication::sharedApplication(main).keyWindow()?.rootViewController()?;
    let url = NSURL::from_file_path(file)?;
    let items = NSArray::<AnyObject>::from_slice(&[&url]);
    let sheet = UIActivityViewController::alloc(main);
    let sheet = unsafe {
        UIActivityViewController::initWithActivityItems_applicationActivities(sheet, &items, None)
    };
    // An iPad shows it as a popover, which must point at something.
    if let Some(popover) = sheet.popoverPresentationController() {
        popover.setSourceView(screen.view().as_deref());
    }
    screen.presentViewController_animated_completion(&sheet, true, None);
    Some(())
}
