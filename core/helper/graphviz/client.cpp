#include "core/helper/graphviz/client.h"

#include "core/helper/graphviz/plain_layout.h"
#include "core/helper/helper_program.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>

namespace pathfront::inline helper {
namespace {

constexpr int stopPollMilliseconds = 10;

LayoutOutcome runHelper(QProcess& process, const QString& command, const QByteArray& input, const std::stop_token& stop,
                        const GraphvizHelper& helper) {
    const QDeadlineTimer deadline(helper.timeout);
    process.setStandardErrorFile(QProcess::nullDevice());
    process.start(helper.program, {command});
    if (!process.waitForStarted()) {
        return LayoutOutcome::Missing;
    }
    process.write(input);
    process.closeWriteChannel();
    while (process.state() != QProcess::NotRunning) {
        if (stop.stop_requested() || deadline.hasExpired()) {
            process.kill();
            process.waitForFinished();
            return stop.stop_requested() ? LayoutOutcome::Cancelled : LayoutOutcome::TimedOut;
        }
        process.waitForFinished(stopPollMilliseconds);
    }
    const bool succeeded = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
    return succeeded ? LayoutOutcome::Done : LayoutOutcome::Failed;
}

QString explanation(LayoutOutcome outcome, const GraphvizHelper& helper) {
    switch (outcome) {
    case LayoutOutcome::Cancelled:
        return QCoreApplication::translate("Graphviz", "The layout was cancelled, so a plain one is shown.");
    case LayoutOutcome::TimedOut:
        return QCoreApplication::translate("Graphviz", "Graphviz took more than %1 s, so a plain layout is shown.")
            .arg(std::chrono::duration<double>(helper.timeout).count());
    case LayoutOutcome::Missing:
        return QCoreApplication::translate("Graphviz", "%1 could not be started, so a plain layout is shown.")
            .arg(QDir::toNativeSeparators(helper.program));
    default: return QCoreApplication::translate("Graphviz", "Graphviz failed, so a plain layout is shown.");
    }
}

} // namespace

QString graphvizHelperPath() {
    return helperProgramPath(QStringLiteral("pathfront-graphviz"));
}

DotGraph parseDot(const QByteArray& text) {
    const GraphvizHelper helper;
    QProcess process;
    const LayoutOutcome outcome = runHelper(process, QStringLiteral("parse"), text, {}, helper);
    if (auto graph = decodeDot(process.readAllStandardOutput())) {
        return std::move(*graph);
    }
    DotGraph failed;
    if (outcome == LayoutOutcome::Missing) {
        failed.error = QStringLiteral("%1, which reads DOT, could not be started").arg(helper.program);
    } else {
        failed.error = outcome == LayoutOutcome::TimedOut ? QStringLiteral("Graphviz took too long to read the graph")
                                                          : QStringLiteral("Graphviz failed to read the graph");
    }
    return failed;
}

LayoutAnswer layOutGraph(const GraphShape& graph, const std::stop_token& stop, const GraphvizHelper& helper) {
    QProcess process;
    LayoutOutcome outcome = runHelper(process, QStringLiteral("layout"), encode(graph), stop, helper);
    if (outcome == LayoutOutcome::Done) {
        if (auto layout = decodeLayout(process.readAllStandardOutput(), graph)) {
            return {outcome, std::move(*layout), {}};
        }
        outcome = LayoutOutcome::Failed;
    }
    return {outcome, plainLayout(graph), explanation(outcome, helper)};
}

} // namespace pathfront::inline helper
