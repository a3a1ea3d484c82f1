//! Which flags each release accepts, and how it words a refusal.
