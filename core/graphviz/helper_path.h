#pragma once

#include <QString>

namespace pathfront {

/// Where one of Pathfront's helper programs is, relative to the running program: in libexec once installed, under any
/// prefix, and beside it or one folder up in a build.
QString helperProgramPath(const QString& name);

} // namespace pathfront
