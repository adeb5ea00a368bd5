//! Messages that show for a while.

use std::time::Duration;

use super::Session;

#[derive(Debug)]
pub struct Notice {
    pub text: String,
    pub is_error: bool,
    remaining: Duration,
}

impl Session {
    pub(super) fn inform(&mut self, text: impl AsRef<str>) {
        let text = crate::words::printable(text.as_ref());
        // Long enough to read.
        let remaining = Duration::from_millis(2000 + 50 * text.len().min(200) as u64);
        self.notice = Some(Notice { text, is_error: false, remaining });
    }

    pub(super) fn complain(&mut self, cause: impl ToString) {
        let text = crate::words::sentence(&cause.to_string());
        self.notice = Some(Notice { text, is_error: true, remaining: Duration::from_secs(12) });
    }

    /// Returns whether the notice has just gone.
    pub(super) fn age_notice(&mut self, elapsed: Duration) -> bool {
        let expired = self.notice.take_if(|notice| {
            notice.remaining = notice.remaining.saturating_sub(elapsed);
            notice.remaining.is_zero()
        });
        expired.is_some()
    }
}
