/// Decibels that the meter shows, down from full scale.
const RANGE: f32 = 50.0;
const STEPS: f32 = 20.0;
/// Microphone frames for each reading.
const FRAMES: u32 = 6;

/// Turns loudness into a few readings a second, and none while nothing changes.
#[derive(Default)]
pub(super) struct Meter {
    peak: f32,
    frames: u32,
    shown: f32,
}

impl Meter {
    pub fn note(&mut self, peak: f32) {
        self.peak = self.peak.max(peak);
    }

    /// Call once for each frame.
    pub fn read(&mut self) -> Option<f32> {
        self.frames = (self.frames + 1) % FRAMES;
        if self.frames > 0 {
            return None;
        }
        let decibels = 20.0 * std::mem::take(&mut self.peak).log10();
        let level = ((1.0 + decibels / RANGE).clamp(0.0, 1.0) * STEPS).round() / STEPS;
        (std::mem::replace(&mut self.shown, level) != level).then_some(level)
    }
}
