//! How the code that javac generates differs between releases.
