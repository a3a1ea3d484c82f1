//! Why a collection happened, and what it did.
