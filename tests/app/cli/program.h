#pragma once

#include <QJsonDocument>
#include <QStringList>

class QProcess;

namespace pathfront::testing {

struct Outcome {
    int status = -1; ///< -1 if it crashed or hung
    QString out;
    QString err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out.toUtf8()); }
};

/// Waits for its end.
Outcome outcomeOf(QProcess& process);
/// Runs the real pathfront-cli.
Outcome runCli(const QStringList& arguments);
/// The same, with 1 GiB of address space and 20 s of processor time.
Outcome runCappedCli(const QStringList& arguments);
/// The same as runCli, but presses Ctrl-C once it has worked for a while.
Outcome interruptCli(const QStringList& arguments);

/// A path in a folder that lasts as long as the test program.
QString scratchPath(const QString& name);
/// Writes a model there, after the line `efsm 1`.
QString scratchModel(const QString& name, const std::string& declarations);
QString vendingPath();

} // namespace pathfront::testing
