//! What each goal is planned as.
