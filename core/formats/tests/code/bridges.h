#pragma once

#include "core/formats/tests/export.h"

// A bridge is a small program around a driver, through which the adapter of exported tests also serves `run`.
// It passes values on as the protocol has them, and sends whatever the system prints to standard error.

namespace pathfront::inline formats::exporting {

ExportedFile pythonBridge(const std::string& stem);
ExportedFile cppBridge(const std::string& stem);
ExportedFile javaBridge(const std::string& stem);

} // namespace pathfront::inline formats::exporting
