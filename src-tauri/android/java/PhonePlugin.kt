package family.skippy.phone

import android.Manifest
import android.app.Activity
import android.content.Intent
import android.webkit.MimeTypeMap
import androidx.core.content.FileProvider
import app.tauri.PermissionState
import app.tauri.annotation.Command
import app.tauri.annotation.InvokeArg
import app.tauri.annotation.Permission
import app.tauri.annotation.PermissionCallback
import app.tauri.annotation.TauriPlugin
import app.tauri.plugin.Invoke
import app.tauri.plugin.JSObject
import app.tauri.plugin.Plugin
import java.io.File

private const val MICROPHONE = "microphone"

@InvokeArg
class Opening {
    lateinit var path: String
}

/** The other side is `src/phone/android.rs`. */
@TauriPlugin(permissions = [Permission(strings = [Manifest.permission.RECORD_AUDIO], alias = MICROPHONE)])
class PhonePlugin(private val activity: Activity) : Plugin(activity) {
    /** A call may begin while the last is still hanging up. */
    private var calls = 0

    private val service get() = Intent(activity, CallService::class.java)
    private val mayListen get() = getPermissionState(MICROPHONE) == PermissionState.GRANTED

    @Command
    fun beginCall(invoke: Invoke) {
        if (mayListen) answered(invoke) else requestPermissionForAlias(MICROPHONE, invoke, "answered")
    }

    @PermissionCallback
    fun answered(invoke: Invoke) {
        if (mayListen) {
            // It puts itself in the foreground. Had that been promised, a call that fails at once would crash.
            activity.startService(service)
            calls += 1
        }
        invoke.resolve(JSObject().put("allowed", mayListen))
    }

    @Command
    fun endCall(invoke: Invoke) {
        calls -= 1
        if (calls == 0) activity.stopService(service)
        invoke.resolve(JSObject())
    }

    @Command
    fun openFile(invoke: Invoke) {
        val file = File(invoke.parseArgs(Opening::class.java).path)
        val uri = FileProvider.getUriForFile(activity, "${activity.packageName}.fileprovider", file)
        val type = MimeTypeMap.getSingleton().getMimeTypeFromExtension(file.extension.lowercase())
        val view = Intent(Intent.ACTION_VIEW)
            .setDataAndType(uri, type ?: "*/*")
            .addFlags(Intent.FLAG_GRANT_READ_URI_PERMISSION)
        activity.startActivity(Intent.createChooser(view, file.name))
        invoke.resolve(JSObject())
    }
}
