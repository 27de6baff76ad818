//! The claim check and the assessment.
