#pragma once

#include <QObject>
#include <QString>
#include <QTest>

#include <functional>
#include <memory>

// The tests of a folder share one program, which keeps builds short: `test_core_model parser_test [QtTest options]`
// runs one file's tests, and no argument runs them all.

namespace pathfront::testing {

bool registerSuite(const char* file, std::function<std::unique_ptr<QObject>()> make);

/// Runs the suites that the arguments ask for. Each test program's main() makes its application, then calls this.
int runSuites();

/// A file of the source tree, such as "models/vending.efsm".
QString sourcePath(const QString& relative);
std::string sourceText(const QString& relative);

} // namespace pathfront::testing

#define PATHFRONT_SUITE(Class)                                                                                         \
    [[maybe_unused]] const bool registered##Class =                                                                    \
        pathfront::testing::registerSuite(__FILE__, [] { return std::make_unique<Class>(); });
