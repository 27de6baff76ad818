//! Whatever a device sends, the call is given only sound and reports that make sense.

use serde_json::json;
use skippy_fuzzing::fuzz;
use skippy_protocol::Surface;
use tokio::sync::mpsc::unbounded_channel;

use super::*;

async fn reports(packets: Vec<Packet>) -> Vec<Report> {
    let dial = Dial {
        call_id: "a".into(),
        conversation_id: "b".into(),
        surface: Surface::App,
        codec: Codec::Pcm,
        rate: RATE,
        again: false,
    };
    let (sender, receiver) = unbounded_channel();
    packets.into_iter().for_each(|packet| sender.send(packet).unwrap());
    drop(sender);
    let caller = Caller { packets: receiver, ..Caller::new(&dial).unwrap().0 };
    let (mut endpoint, mut reports) = (caller.into_endpoint().unwrap(), Vec::new());
    while let Some(report) = endpoint.report().await {
        reports.push(report);
    }
    reports
}

fn sound(seconds: f64) -> Vec<u8> {
    [&seconds.to_le_bytes()[..], &[7; 2 * FRAME]].concat()
}

#[test]
fn a_devices_frames() {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let messages = json!([
        { "type": "played", "sound": 1, "from": 0.5, "to": 0.52, "at": 5.0, "peak": 0.3, "finished": false },
        { "type": "trouble", "error": { "code": "internal", "message": "No microphone." } },
        { "type": "inputEnded" },
    ]);
    let stamps = [5.01, 5.01, 5.01, 5.01, 0.0, -1e7, 1e300, f64::NAN, f64::NEG_INFINITY];
    fuzz(300, |case| {
        let stamp = *case.pick(&stamps);
        let mut packets =
            [sound(5.0), case.bytes(&[sound(stamp)], &[])].map(Packet::Binary).to_vec();
        let texts = case.framed(&messages, ["", "\n"], &["hangUp", "played", "control"]);
        packets.extend(String::from_utf8_lossy(&texts).lines().map(|it| Packet::Text(it.into())));
        let mut has_played = false;
        for report in runtime.block_on(reports(packets)) {
            match report {
                Report::Frame(frame) => assert!(frame.samples.iter().all(|it| it.abs() <= 1.0)),
                Report::Played(Played { span, .. }) => {
                    assert!(span.start <= span.end && span.end <= Duration::from_secs(3_600));
                    has_played = true;
                }
                Report::Failed(error) => assert_eq!(error.code, ErrorCode::Invalid),
                _ => {}
            }
        }
        has_played
    });
}
