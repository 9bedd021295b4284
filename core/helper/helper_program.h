#pragma once

#include <QString>

namespace pathfront::inline helper {

/// Where one of Pathfront's helper programs is, relative to the running program: in libexec once installed, under any
/// prefix, and beside it or one folder up in a build. Another project's program also looks in the installation that it
/// was built with.
QString helperProgramPath(const QString& name);

/// For a helper's main(): ends the process as soon as nobody reads its standard output, even if its parent was killed.
void exitWithParent();

} // namespace pathfront::inline helper
