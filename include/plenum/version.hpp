#pragma once

// The release that these headers belong to. CMake reads its version from here.

/// The first number of the release.
#define PLENUM_VERSION_MAJOR 0
/// Rises when something is added.
#define PLENUM_VERSION_MINOR 1
/// Rises when something is only mended.
#define PLENUM_VERSION_PATCH 0

/// The three as one number for `#if`: release 1.2.3 is 10203.
#define PLENUM_VERSION \
  (PLENUM_VERSION_MAJOR * 10000 + PLENUM_VERSION_MINOR * 100 + PLENUM_VERSION_PATCH)
